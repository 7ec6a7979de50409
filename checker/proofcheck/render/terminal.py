"""The result for a terminal or a pipe. Plain ANSI, as loading Rich would double a quick check."""

import os
from textwrap import fill, indent
from typing import TextIO

from proofcheck.basics.reasons import Reason
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import text
from proofcheck.render.text import printable

_BOLD, _DIM, _RED, _GREEN, _YELLOW = 1, 2, 31, 32, 33
_LABELS = {
    Status.PASS: ("pass", _GREEN),
    Status.FAIL: ("FAIL", _RED),
    Status.SELF: ("self", _YELLOW),
    Status.SELF_SKIPPED: ("ungraded", _YELLOW),
    Status.MISSING: ("to do", _DIM),
}
_WAITING = ("waiting", _YELLOW)
_MARGIN = " " * 11


def status_word(outcome: Outcome) -> str:
    return (_WAITING if outcome.is_waiting else _LABELS[outcome.status])[0]


def wants_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def render(result: Result, colour: bool, *, brief: bool = False, is_part: bool = False) -> str:
    """`brief` folds the passes into a few lines, so that what is left fits on the screen. `is_part`
    says that the set may have more questions than `result`."""
    if not result.outcomes:
        return ""

    def paint(words: str, code: int) -> str:
        return f"\x1b[{code}m{words}\x1b[0m" if colour else words

    def label(status: Status, is_waiting: bool = False) -> str:
        word, code = _WAITING if is_waiting else _LABELS[status]
        return paint(f"  {word:<9}", code)

    def is_folded(outcome: Outcome) -> bool:
        untouched = (
            outcome.status is Status.MISSING and outcome.reason is not Reason.THEOREM_MISSING
        )
        is_dull = untouched or (brief and outcome.status is Status.PASS)
        return len(result.outcomes) > 1 and is_dull and not outcome.printed

    def folded(status: Status) -> list[str]:
        qids = " ".join(o.qid for o in result.outcomes if o.status is status and is_folded(o))
        return [label(status) + fill(qids, 80).replace("\n", f"\n{_MARGIN}")] if qids else []

    width = max(len(outcome.qid) for outcome in result.outcomes)
    lines = [paint(printable(f"{result.id}  {result.title}".strip()), _BOLD), *folded(Status.PASS)]
    for outcome in result.outcomes:
        if not is_folded(outcome):
            heading = f"{outcome.qid:<{width}}  {text.headline(outcome)}".rstrip()
            lines.append(label(outcome.status, outcome.is_waiting) + heading)
            if explanation := text.explain(outcome):
                lines.append(indent(explanation, _MARGIN))
    lines += folded(Status.MISSING)
    lines += [paint(printable(f"warning: {warning}"), _YELLOW) for warning in result.warnings]
    if not result.error:
        lines += ["", paint(text.score(result), _BOLD), printable(next_step(result, is_part))]
    return "\n".join(lines) + "\n"


def is_left(result: Result, outcome: Outcome) -> bool:
    """Whether there is more that the student can do about it here."""
    return not result.is_done(outcome) and outcome.reason is not Reason.SEALED


def first_left(result: Result) -> Outcome | None:
    left = (outcome for outcome in result.outcomes if is_left(result, outcome))
    return min(left, key=lambda one: (one.is_waiting, one.status is not Status.FAIL), default=None)


def next_step(result: Result, is_part: bool) -> str:
    if not (first := first_left(result)):
        if is_part:
            return f"For the rest of the set, see `proofcheck check {result.id}`."
        if any(outcome.status is Status.SELF_SKIPPED for outcome in result.outcomes):
            return "Nothing is left that can be checked here. What is ungraded is marked later."
        return "Nothing is left to do."
    if first.status is Status.SELF_SKIPPED:
        return f"Next: grade {first.qid} against its rubric, with `proofcheck check {result.id}`."
    verb, aid = ("mend", "hint") if first.status is Status.FAIL else ("do", "show")
    command = f"proofcheck {aid} {result.id} {first.qid}"
    return f"Next: {verb} {first.qid} in {first.place}. See `{command}`."
