// CodeMirror counts from the start of the text, and the language server by lines. Both count UTF-16.

export function positionOf(doc, offset) {
  const line = doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

export function offsetOf(doc, { line, character }) {
  if (line >= doc.lines) return doc.length;
  const { from, to } = doc.line(Math.max(line, 0) + 1);
  return Math.min(from + character, to);
}
