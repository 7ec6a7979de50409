"""A course's own help for Lean's errors, which can name its lemmas."""

import re
from dataclasses import dataclass

from proofcheck.course.answer_key import KeyFault
from proofcheck.course.fields import Table, allow_only, text_in


@dataclass(frozen=True)
class Advice:
    # It is for starters that rest on a module whose name starts so.
    module: str
    # Regular expressions, for Lean's message and for the student's line.
    error: str
    line: str
    say: str


def read_advice(table: Table) -> Advice:
    names = ("module", "error", "line", "say")
    allow_only(table, names)
    advice = Advice(*(text_in(table, name) for name in names))
    if not advice.say:
        raise KeyFault("each `advice` needs something to `say`")
    for pattern in (advice.error, advice.line):
        try:
            re.compile(pattern)
        except re.error as error:
            raise KeyFault(f"{pattern!r} is not a regular expression: {error}") from None
    return advice
