"""Bounds on an expression over whole ranges of its variables, open ends included.

A bound holds wherever the expression is defined. Whether it is defined is asked elsewhere.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from proofcheck.answers.maths.evaluate import QUICK, combine, evaluate, real_ends
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.maths.lazy import enclosures
from proofcheck.answers.tree import Node, free_names

_LONGEST_EXACT_POWER = 64
_WIDEST_ANGLE = 100


class End(NamedTuple):
    at: Fraction | float  # a float only when infinite
    reached: bool = False


class Span(NamedTuple):
    low: End = End(-math.inf)
    high: End = End(math.inf)

    def holds(self, value: Fraction | float) -> bool:
        above = value > self.low.at or (value == self.low.at and self.low.reached)
        return above and (value < self.high.at or (value == self.high.at and self.high.reached))

    @property
    def is_nonnegative(self) -> bool:
        return self.low.at >= 0

    @property
    def is_positive(self) -> bool:
        return self.is_nonnegative and not self.holds(0)


def closed(low: Fraction | float, high: Fraction | float) -> Span:
    return Span(*(End(x) if _is_infinite(x) else End(Fraction(x), True) for x in (low, high)))


@dataclass(frozen=True)
class Scope:
    """What the variables may be."""

    spans: Mapping[str, Span | None] = field(default_factory=dict)  # None: a complex variable
    whole: frozenset[str] = frozenset()
    real: bool = False  # roots and logarithms of negative numbers are undefined

    def with_index(self, name: str, span: Span) -> Scope:
        return replace(self, spans={**self.spans, name: span}, whole=self.whole | {name})


def is_whole(tree: Node, scope: Scope) -> bool:
    """True when the value is certainly an integer."""
    match tree.op:
        case "num":
            return tree.value.denominator == 1
        case "var":
            return tree.label in scope.whole
        case "add" | "mul" | "Abs" | "factorial" | "binomial":
            return all(is_whole(arg, scope) for arg in tree.args)
        case "pow":
            exponent = span_of(tree.args[1], scope)
            natural = exponent is not None and exponent.is_nonnegative
            return natural and all(is_whole(arg, scope) for arg in tree.args)
    return tree.op in ("floor", "sign")


def span_of(tree: Node, scope: Scope) -> Span | None:
    """None when the value may not be real."""
    if tree.op == "var":
        return scope.spans[tree.label]
    if not free_names(tree):
        try:
            bounds = real_ends(evaluate(tree, QUICK))
        except NO_VALUE:
            return None
        return bounds and closed(*bounds)
    anything = Span() if scope.real else None
    if tree.op == "Sum":
        return anything
    spans = [span for arg in tree.args if (span := span_of(arg, scope))]
    if len(spans) < len(tree.args):
        return closed(0, math.inf) if tree.op == "Abs" else None
    match tree.op, spans:
        case "add", _:
            return reduce(_add, spans)
        case "mul", _:
            return reduce(_multiply, spans)
        case "pow", [base, exponent]:
            if tree.args[1].op == "num" and is_whole(tree.args[1], scope):
                return _whole_power(base, int(tree.args[1].value))
            if is_whole(tree.args[1], scope) and not base.is_nonnegative:
                size = _power(_absolute(base), exponent).high
                return Span(End(-size.at, size.reached), size)
            is_root = scope.real and tree.args[1].op == "num"
            return _power(base, exponent) if base.is_nonnegative or is_root else anything
        case "log", [x]:
            return _increasing("log", x) if x.is_nonnegative or scope.real else None
        case "exp" | "atan", [x]:
            return _increasing(tree.op, x)
        case "Abs", [x]:
            return _absolute(x)
        case "floor", [x]:
            return _floor(x)
        case "sin" | "cos", [x] if x.low.at >= -_WIDEST_ANGLE and x.high.at <= _WIDEST_ANGLE:
            return closed(*enclosures().wave_ends(tree.op, x.low.at, x.high.at))
        case "sin" | "cos" | "sign", _:
            return closed(-1, 1)
        case "factorial", [x] if x.low.at > -1:
            return Span(End(Fraction(0)))
        case "series", [total, _]:
            return total
    return anything


def _is_infinite(at: Fraction | float) -> bool:
    return isinstance(at, float) and math.isinf(at)


def _hull(ends: Iterable[End]) -> Span:
    ends = list(ends)
    return Span(min(ends, key=lambda end: (end.at, not end.reached)), max(ends))


def _add(left: Span, right: Span) -> Span:
    def total(a: End, b: End) -> End:
        infinite = [end for end in (a, b) if _is_infinite(end.at)]
        return infinite[0] if infinite else End(a.at + b.at, a.reached and b.reached)

    return Span(*map(total, left, right))


def _multiply(left: Span, right: Span) -> Span:
    def product(a: End, b: End) -> End:
        if a.at == 0 or b.at == 0:
            return End(Fraction(0), any(end.at == 0 and end.reached for end in (a, b)))
        if _is_infinite(a.at) or _is_infinite(b.at):
            return End(math.inf if (a.at > 0) == (b.at > 0) else -math.inf)
        return End(a.at * b.at, a.reached and b.reached)

    return _hull(product(a, b) for a in left for b in right)


def _absolute(span: Span) -> Span:
    zero = [End(Fraction(0), True)] if span.holds(0) else []
    return _hull([*(End(max(end.at, -end.at), end.reached) for end in span), *zero])


def _floor(span: Span) -> Span:
    low, high = (end.at if _is_infinite(end.at) else math.floor(end.at) for end in span)
    stops_short = high == span.high.at and not span.high.reached
    return closed(low, high - 1 if stops_short else high)


def _whole_power(base: Span, exponent: int) -> Span:
    if exponent < 0:
        return _reciprocal(_whole_power(base, -exponent))
    if exponent == 0:
        return closed(1, 1)
    if exponent % 2 == 0:
        base = _absolute(base)
    if exponent <= _LONGEST_EXACT_POWER:
        return Span(*(End(end.at**exponent, end.reached) for end in base))
    return _power(base, closed(exponent, exponent)) if base.is_nonnegative else Span()


def _reciprocal(span: Span) -> Span:
    if span.low.at < 0 < span.high.at or span.low.at == span.high.at == 0:
        return Span()
    pole = End(math.inf if span.is_nonnegative else -math.inf)
    return _hull(
        End(Fraction(0)) if _is_infinite(at) else End(1 / at, reached) if at else pole
        for at, reached in span
    )


def _power(base: Span, exponent: Span) -> Span:
    """Over the part of the base that is not negative."""
    if base.high.at <= 0:
        return closed(0, 1)
    span = _increasing("exp", _multiply(exponent, _increasing("log", base)))
    if not base.holds(0):
        return span
    at_zero = (0, 1) if exponent.holds(0) else (0,)
    return _hull([*span, *(End(Fraction(value), True) for value in at_zero)])


def _increasing(op: str, span: Span) -> Span:
    """The image under an increasing function, rounded outwards."""
    widest = Span(End(Fraction(0))) if op == "exp" else Span()

    def image(side: int) -> End:
        at, reached = span[side]
        if _is_infinite(at):
            return widest[side]
        try:
            bounds = real_ends(combine(op, [at], QUICK, real=True))
        except NO_VALUE:
            bounds = None
        return End(bounds[side], reached) if bounds else widest[side]

    return Span(image(0), image(1))
