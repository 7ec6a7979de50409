"""Pictures of what the student's own answer does. The expected answer is never looked at."""

import re
from collections.abc import Mapping
from dataclasses import replace

from proofcheck.answers.values import approximate, interval_ends
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import AnswerKey, Variable
from proofcheck.course.plots import Curve, Plot
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.result import Figure, Outcome, Result, Series

_OF_THE_ANSWER = re.compile(r"\b(answer|low|high)\b")


def illustrated(result: Result, problem_set: ProblemSet) -> Result:
    def with_figure(outcome: Outcome) -> Outcome:
        question = problem_set.question(outcome.qid)
        has_value = outcome.reason in (None, Reason.WRONG, Reason.INEXACT, Reason.SEALED)
        if question.plot and question.key and has_value:
            return replace(outcome, figure=_figure(question.plot, question.key, outcome.text))
        return outcome

    return replace(result, outcomes=tuple(map(with_figure, result.outcomes)))


def _value(formula: str, at: Mapping[str, float]) -> float | None:
    if set(_OF_THE_ANSWER.findall(formula)) - at.keys():
        return None
    variables = (Variable(name, "natural" if name == "t" else "real") for name in at)
    return approximate(AnswerKey("expr", "", tuple(variables)), formula, at)


def _filled(words: str, at: Mapping[str, float]) -> str:
    def shown(formula: re.Match[str]) -> str:
        return "?" if (value := _value(formula[1], at)) is None else f"{value:.4g}"

    return re.sub(r"\{([^{}]+)\}", shown, words)


def _figure(plot: Plot, key: AnswerKey, answer: str) -> Figure | None:
    """None if the answer has no real value to draw."""
    ends = interval_ends(key, answer)
    fixed = {**plot.values, **({"low": ends[0], "high": ends[-1]} if ends else {})}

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
