"""Pictures of what the student's own answer does. The expected answer is never looked at."""

import math
from collections.abc import Callable

from proofcheck.answers.values import approximate, interval_ends
from proofcheck.course.answer_key import AnswerKey
from proofcheck.course.problems import Plot
from proofcheck.render.chart import Series, figure

_STEPS = 14


def _iterates(step: Callable[[float], float], start: float, count: int = _STEPS) -> list[float]:
    values = [start]
    while len(values) <= count:
        values.append(step(values[-1]))
    return values


def _descent(eta: float, curvature: float, start: float) -> list[float]:
    return _iterates(lambda x: x - eta * curvature * x, start)


def _over_time(label: str, values: list[float]) -> Series:
    return Series(label, list(enumerate(values)))


def _step_limits(plot: Plot, key: AnswerKey, answer: str) -> str:
    if key.type == "interval":
        ends = interval_ends(key, answer)
        if not ends:
            return ""
        low, high = min(ends), max(ends)
        steps = {"lower end": low, "upper end": high, "just inside": low + 0.9 * (high - low)}
    elif (value := approximate(key, answer)) is not None:
        steps = {"your step": value}
    else:
        return ""
    (curvature,) = plot.curvatures
    runs = [
        _over_time(f"{name}, η = {eta:.4g}", _descent(eta, curvature, 1))
        for name, eta in steps.items()
    ]
    caption = f"Gradient descent from 1 on curvature {curvature:g}, with the steps of your answer."
    return figure(caption, "step", (0, _STEPS), (-1.6, 1.6), runs)


def _valley(plot: Plot, key: AnswerKey, answer: str) -> str:
    if (eta := approximate(key, answer)) is None:
        return ""
    flat, steep = plot.curvatures
    squeeze = math.sqrt(flat / steep)
    angles = [math.tau * n / 72 for n in range(73)]
    levels = [
        Series("", [(r * math.cos(a), r * squeeze * math.sin(a)) for a in angles], guide=True)
        for r in (1, 2, 3, 4, 5)
    ]
    path = list(zip(_descent(eta, flat, 4), _descent(eta, steep, 3 * squeeze), strict=True))
    caption = f"{_STEPS} steps of your size down a valley with curvatures {flat:g} and {steep:g}."
    span = (-5.2 * squeeze, 5.2 * squeeze)
    return figure(
        caption, "flat direction", (-5.2, 5.2), span, [*levels, Series(f"η = {eta:.4g}", path)]
    )


def _momentum(_: Plot, key: AnswerKey, answer: str) -> str:
    beta = 0.75
    if (limit := approximate(key, answer, {"g": 1, "beta": beta})) is None:
        return ""
    series = [
        _over_time("the velocity", _iterates(lambda v: beta * v + 1, 0)),
        Series(f"your limit, {limit:.4g}", [(0, limit), (_STEPS, limit)]),
    ]
    caption = f"Heavy-ball velocity under the constant gradient g = 1, with β = {beta}."
    return figure(caption, "step", (0, _STEPS), (-0.5, 6.5), series)


def _bias(_: Plot, key: AnswerKey, answer: str) -> str:
    beta, count = 0.8, 12
    claimed = [
        (t, value)
        for t in range(1, count + 1)
        if (value := approximate(key, answer, {"g": 1, "beta1": beta, "t": t})) is not None
    ]
    if not claimed:
        return ""
    series = [
        Series("the gradient", [(0, 1), (count, 1)], guide=True),
        _over_time("the recurrence", _iterates(lambda m: beta * m + (1 - beta), 0, count)),
        Series("your formula", claimed),
    ]
    caption = f"Adam's first moment when every gradient is g = 1, with β₁ = {beta}."
    return figure(caption, "step", (0, count), (-0.1, 1.25), series)


_DRAWERS = {"step-limits": _step_limits, "valley": _valley, "momentum": _momentum, "bias": _bias}


def draw(plot: Plot, key: AnswerKey, answer: str) -> str:
    """Empty if the answer has no real value to draw."""
    return _DRAWERS[plot.kind](plot, key, answer)
