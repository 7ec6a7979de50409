"""An answer as floating-point numbers, for drawing it. No verdict rests on these."""

import math
from collections.abc import Mapping
from fractions import Fraction

from proofcheck.answers.judging.intervals import ends_of
from proofcheck.answers.maths.core import to_core
from proofcheck.answers.maths.evaluate import real_bounds
from proofcheck.answers.reading.reader import read_answer
from proofcheck.answers.tree import Node, free_names, number
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey


def approximate(key: AnswerKey, text: str, at: Mapping[str, float] | None = None) -> float | None:
    """A number, or an expression at a point. None if unreadable, too large or not real."""
    tree = _tree(key, text) if key.type in ("number", "expr") else None
    return None if tree is None else _as_float(tree, at or {})


def interval_ends(key: AnswerKey, text: str) -> list[float]:
    """The finite ends of an interval answer, in rising order."""
    tree = _tree(key, text) if key.type == "interval" else None
    ends = {_as_float(end, {}) for end in ends_of(tree)} if tree else set()
    return sorted(end for end in ends if end is not None)


def _tree(key: AnswerKey, text: str) -> Node | None:
    try:
        return read_answer(key, text).tree
    except Unreadable:
        return None


def _as_float(tree: Node, at: Mapping[str, float]) -> float | None:
    point = {name: number(Fraction(x)) for name, x in at.items() if math.isfinite(x)}
    if not free_names(tree) <= point.keys():
        return None
    try:
        bounds = real_bounds(to_core(tree), point)
        return None if bounds is None else float(sum(bounds) / 2)
    except OverflowError:
        return None
