"""One question of a result at a time, as lines for a screen of a given size."""

import re
from dataclasses import replace
from textwrap import wrap

from rich.cells import chop_cells

from proofcheck.engine.result import Note, NoteKind, Outcome, Result, Status
from proofcheck.render import terminal, text
from proofcheck.render.text import printable

# How many lines of hypotheses a goal keeps, as room gets scarcer. At last it gives way to advice.
_HYPOTHESES = (8, 4, 2, 0, None)


def wrapped(words: str, width: int) -> list[str]:
    """Printable lines. What runs over stays within the margin of its line."""
    lines = []
    for line in printable(words.expandtabs(4)).split("\n"):
        margin = " " * min(len(line) - len(line.lstrip()), width // 2)
        parts = wrap(line, width, subsequent_indent=margin, break_on_hyphens=False)
        # A character can be two cells wide.
        lines += [piece for part in parts for piece in chop_cells(part, width)] or [""]
    return lines


def _shortened(note: Note, kept: int | None) -> Note:
    def shorten(goal: str) -> str:
        before, *after = re.split(r"^(?=⊢)", goal, maxsplit=1, flags=re.M)
        lines = before.splitlines(keepends=True)
        if not after or len(lines) <= (kept or 0) + 1:
            return goal
        return "".join(["⋯ (Tab shows all)\n", *lines[len(lines) - (kept or 0) :], *after])

    if note.kind is NoteKind.GOAL:
        return replace(note, text=shorten(note.text))
    if kept is None and note.goal and note.advice:
        return replace(note, goal="⋯ (Tab shows the goal)")
    return replace(note, goal=shorten(note.goal))


def _fitted(outcome: Outcome, width: int, room: int) -> Outcome:
    """With as many hypotheses as leave the first fault, its goal and its advice in view."""
    faults = (n for n, note in enumerate(outcome.notes) if note.kind is not NoteKind.OUTPUT)
    count, fitted = next(faults, 0) + 1, outcome
    for kept in _HYPOTHESES:
        if len(wrapped(text.explain(replace(fitted, notes=fitted.notes[:count])), width)) <= room:
            break
        fitted = replace(outcome, notes=tuple(_shortened(note, kept) for note in outcome.notes))
    return fitted


def verdict(result: Result, qid: str, width: int, room: int | None, *, is_part: bool) -> list[str]:
    """It can be longer than `room`, but what matters most comes within that."""
    outcome, blocks = outcome_of(result, qid), [result.error.message if result.error else ""]
    if outcome:
        if not (result.error or terminal.is_left(result, outcome)):
            has_more = any(terminal.is_left(result, other) for other in result.outcomes)
            blocks.append("Press n to go on." if has_more else terminal.next_step(result, is_part))
        blocks.append(text.explain(_fitted(outcome, width, room) if room else outcome))
        if outcome.status is Status.MISSING and outcome.place and not outcome.notes:
            blocks.append(f"Write it in {outcome.place}, and save.")
    blocks += (f"warning: {warning}" for warning in result.warnings)
    return wrapped("\n".join(filter(None, blocks)), width)


def outcome_of(result: Result | None, qid: str) -> Outcome | None:
    return next((one for one in result.outcomes if one.qid == qid), None) if result else None


def follow(before: Result | None, after: Result, qid: str) -> str:
    """The question to show after a save: the one that was worked on, which is `qid` if it can be.
    At first it is one that fails, or else the first that is left."""
    if not (before and before.outcomes):
        return first.qid if (first := terminal.first_left(after)) else qid
    pairs = [(old, new) for new in after.outcomes if (old := outcome_of(before, new.qid))]
    edited = [(old, new) for old, new in pairs if old.text != new.text]
    # Questions that share a file are all edited at once, and those below an edit all move.
    changed = [new.qid for old, new in edited if _gist(old) != _gist(new)]
    candidates = changed or [new.qid for _, new in edited] or [qid]
    return qid if qid in candidates else candidates[0]


def _gist(outcome: Outcome) -> object:
    typed = outcome.text if outcome.prompt.is_typed else ""
    return outcome.status, outcome.proved, typed, [(one.text, one.goal) for one in outcome.notes]
