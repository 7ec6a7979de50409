// The goal at the cursor: finding it, and drawing it.

import { element, words } from "../dom.js";
import { code } from "../editor/highlighting.js";
import { offsetOf, positionOf } from "../editor/positions.js";

/** After a `sorry` or a step that failed, Lean says that nothing is left. The goal before is
 * the one to show. */
export async function goalsAtCursor({ doc, selection }, messages, ask) {
  const position = positionOf(doc, selection.main.head);
  const found = await ask("goals", { position });
  const line = doc.lineAt(selection.main.head).text;
  const gap = line.search(/\bsorry\b/);
  const hasFailed = ({ severity, range }) =>
    severity === "error" && range.start.line === position.line;
  if (found?.length || !(gap >= 0 || messages.some(hasFailed))) return found;
  const character = gap >= 0 ? gap : line.match(/^[\s·]*/)[0].length;
  const before = await ask("goals", { position: { ...position, character } });
  // Text that Lean cannot read is no step at all.
  const above = doc.sliceString(0, offsetOf(doc, { ...position, character })).trimEnd().length;
  return before ?? ask("goals", { position: positionOf(doc, above) });
}

function goalCard(goal) {
  const [facts, target] = `\n${goal}`.split(/\n⊢ /);
  const [, name, hypotheses] = facts.match(/^(?:\ncase (.*))?\n?(.*)$/s);
  return element(
    ".goal",
    {},
    name && element("span.case", {}, `case ${name}`),
    hypotheses && code("pre.facts", hypotheses),
    target && code("pre.target", `⊢ ${target}`),
  );
}

export function drawGoals(goals, fault, isBusy, isSetUp) {
  const title = element("h2", {}, goals?.length > 1 ? `${goals.length} goals` : "Goal");
  if (!isSetUp) return [title, element("p.faint", {}, "It is shown here once Lean is set up.")];
  if (fault) return [title, element("p.message", {}, words(fault))];
  if (goals?.length) return [title, goals.map(goalCard)];
  const idle = goals
    ? "No goal is left at the cursor."
    : "Put the cursor in a proof to see its goal.";
  return [title, element("p.faint", {}, !goals && isBusy ? "Lean is reading the file…" : idle)];
}
