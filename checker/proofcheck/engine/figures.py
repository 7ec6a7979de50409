"""Pictures of what the student's own answer does. The expected answer is never looked at."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from proofcheck.answers.judging.intervals import ends_of
from proofcheck.answers.reading.reader import read_answer
from proofcheck.answers.tree import INFINITY, MINUS_INFINITY, SET_OPERATIONS, uses
from proofcheck.answers.values import approximate, interval_ends
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import AnswerKey, Variable
from proofcheck.course.plots import Curve
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine.result import Figure, Outcome, Result, Series

_OF_THE_ANSWER = re.compile(r"\b(answer|low|high)\b")


@dataclass(frozen=True)
class Slider:
    label: str
    low: float
    high: float
    start: float


def illustrated(result: Result, problem_set: ProblemSet) -> Result:
    def with_figure(outcome: Outcome) -> Outcome:
        if outcome.reason not in (None, Reason.WRONG, Reason.INEXACT, Reason.SEALED):
            return outcome
        return replace(outcome, figure=figure_of(problem_set.question(outcome.qid), outcome.text))

    return replace(result, outcomes=tuple(map(with_figure, result.outcomes)))


def _value(formula: str, at: Mapping[str, float]) -> float | None:
    if set(_OF_THE_ANSWER.findall(formula)) - at.keys():
        return None
    return _evaluated(formula, tuple((name, at[name]) for name in at if name in formula))


# Most of a picture stays the same while its slider moves.
@lru_cache(maxsize=4096)
def _evaluated(formula: str, at: tuple[tuple[str, float], ...]) -> float | None:
    variables = (Variable(name, "natural" if name == "t" else "real") for name, _ in at)
    return approximate(AnswerKey("expr", "", tuple(variables)), formula, dict(at))


def _filled(words: str, at: Mapping[str, float]) -> str:
    def shown(formula: re.Match[str]) -> str:
        return "?" if (value := _value(formula[1], at)) is None else f"{value:.4g}"

    return re.sub(r"\{([^{}]+)\}", shown, words)


def _ends(key: AnswerKey, answer: str) -> dict[str, float]:
    """`low` and `high`, on the sides where an interval has an end."""
    if not (finite := interval_ends(key, answer)):
        return {}
    tree = read_answer(key, answer).tree
    # `x > 0, x < 1` is read as two half-lines, but has both ends.
    written = [] if len(finite) > 1 and uses(tree, *SET_OPERATIONS) else ends_of(tree)
    sides = (("low", finite[0], MINUS_INFINITY), ("high", finite[-1], INFINITY))
    return {name: end for name, end, beyond in sides if beyond not in written}


def slider_of(question: Question, answer: str) -> Slider | None:
    """It starts at the plot's own value, or else at the answer or in the middle of its ends."""
    plot, key = question.plot, question.key
    if not (plot and key and (knob := plot.slider)):
        return None
    low, high = (_value(formula, plot.values) or 0 for formula in knob.range)
    ends = {"low": low, "high": high} | _ends(key, answer)
    starts = (plot.values.get(knob.name), approximate(key, answer), sum(ends.values()) / 2)
    start = next(value for value in starts if value is not None)
    return Slider(knob.label, low, high, min(max(start, low), high)) if low < high else None


def figure_of(question: Question, answer: str, slid: float | None = None) -> Figure | None:
    """`slid` is where the slider has been moved to. None if the answer has no value to draw."""
    plot, key = question.plot, question.key
    if not (plot and key):
        return None
    moved = {plot.slider.name: slid} if plot.slider and slid is not None else {}
    fixed = {**plot.values, **_ends(key, answer), **moved}

    @cache
    def values(t: int) -> dict[str, float]:
        at = fixed | {"t": t}
        return at if (value := approximate(key, answer, at)) is None else at | {"answer": value}

    def series(curve: Curve) -> Series:
        places = [values(t) for t in range(curve.steps[0], curve.steps[1] + 1)]
        pairs = ((_value(curve.x, at), _value(curve.y, at)) for at in places)
        points = [(x, y) for x, y in pairs if x is not None and y is not None]
        return Series(_filled(curve.label, places[-1]), points, curve.guide)

    drawn = [(curve, line) for curve in plot.curves if (line := series(curve)).points]
    left, right, bottom, top = (_value(formula, fixed) or 0 for formula in plot.window)
    shows_answer = any(_OF_THE_ANSWER.search(f"{curve.x} {curve.y}") for curve, _ in drawn)
    if not (shows_answer and left < right and bottom < top):
        return None
    lines = [line for _, line in drawn]
    return Figure(_filled(plot.caption, fixed), plot.x_name, (left, right), (bottom, top), lines)
