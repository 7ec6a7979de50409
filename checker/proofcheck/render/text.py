"""The plain words for an outcome, which every format shares."""

from textwrap import indent

from proofcheck.engine.result import Note, NoteKind, Outcome, Result, Status


def printable(text: str) -> str:
    """Spells out whatever a terminal, or a reader of XML, would act on instead of showing."""
    if text.replace("\n", "").isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def _note(note: Note, file: str | None) -> list[str]:
    gutter = f"{note.line} | "
    lines = [f"{file}:{note.line}", gutter + note.source.expandtabs(1)]
    if note.column is not None and 0 <= note.column <= len(note.source):
        lines.append(" " * (len(gutter) + note.column) + "^")
    between = "\n\n" if "\n" in note.text else "\n"
    if said := between.join(filter(None, (note.text, note.goal))):
        lines.append(indent(said, "  "))
    return [*lines, f"advice: {note.advice}"] if note.advice else lines


def explain(outcome: Outcome) -> str:
    """All that there is to say about an outcome, other than its status."""
    told = [note for note in outcome.notes if note.kind is not NoteKind.OUTPUT]
    noted = {text for note in told for text in (note.text, note.advice)}
    lines = [outcome.message] if outcome.message and outcome.message not in noted else []
    if outcome.proved and outcome.proved != outcome.theorems:
        earned = f"{outcome.earned:.4g} of {outcome.points:g} points"
        lines.append(f"Done: {', '.join(outcome.proved)} ({earned}).")
    for note in told:
        lines += _note(note, outcome.file)
    if outcome.advice and outcome.advice not in noted:
        lines.append(f"advice: {outcome.advice}")
    if outcome.status is Status.FAIL and outcome.place and not (told or outcome.is_waiting):
        lines.append(f"at {outcome.place}")
    for number, note in enumerate(printed := outcome.printed):
        is_more = number > 0 and printed[number - 1].line == note.line
        lines += _note(note, outcome.file)[2 * is_more :]
    return printable("\n".join(lines))


def headline(outcome: Outcome) -> str:
    """How the answer was read, or what became of the proof."""
    if outcome.read_as:
        return printable(f"read as {outcome.read_as}")
    if outcome.status is Status.PASS and outcome.track:
        return f"proved on the {outcome.track} track, checked by Lean {outcome.lean}"
    if outcome.is_waiting:
        return printable(f"proved from {', '.join(outcome.assumes)}")
    return str(outcome.reason) if outcome.status is Status.FAIL else ""


def describe(outcome: Outcome) -> str:
    return "\n".join(filter(None, (headline(outcome), explain(outcome))))


def score(result: Result) -> str:
    own = sum(outcome.earned for outcome in result.outcomes if outcome.status is Status.SELF)
    done = sum(outcome.status in (Status.PASS, Status.SELF) for outcome in result.outcomes)
    return (
        f"{done} of {len(result.outcomes)} done: {result.score:g} of {result.possible:g} points"
        + (f" ({own:g} self-graded)." if own else ".")
    )
