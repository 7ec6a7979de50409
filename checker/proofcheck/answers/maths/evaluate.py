"""The value of a core tree: an exact fraction where there is one, else an enclosure."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from typing import Any, TypeAlias

from proofcheck.answers.limits import MAX_DIGITS, MAX_SUM_TERMS
from proofcheck.answers.maths.exact import apply_exactly, bits
from proofcheck.answers.maths.faults import TooManyTerms, Undefined, Unsure
from proofcheck.answers.maths.lazy import enclosures
from proofcheck.answers.tree import INFINITY, Node, number

Value: TypeAlias = Fraction | Any
Point: TypeAlias = Mapping[str, Node]


@dataclass(frozen=True)
class Effort:
    precision: int  # bits of an enclosure
    exact_bits: int  # a longer fraction is enclosed instead
    sum_terms: int


QUICK = Effort(256, 4_000, 200)
FULL = Effort(256, MAX_DIGITS * 10 // 3, MAX_SUM_TERMS)
FINE = Effort(4_096, FULL.exact_bits, MAX_SUM_TERMS)


def evaluate(tree: Node, effort: Effort, point: Point | None = None, real: bool = False) -> Value:
    """Raises one of NO_VALUE. With `real`, a root or logarithm of a negative is undefined."""
    return _Evaluation(effort, real).value(tree, point or {})


def is_nonzero(value: Value) -> bool:
    """True only when that is certain."""
    return bool(value if isinstance(value, Fraction) else enclosures().excludes_zero(value))


def real_ends(value: Value) -> tuple[Fraction, Fraction] | None:
    """Bounds on a value that is certainly real."""
    if isinstance(value, Fraction):
        return value, value
    return enclosures().ends(value) if enclosures().is_real(value) else None


def combine(op: str, args: list[Value], effort: Effort, real: bool = False) -> Value:
    if all(isinstance(arg, Fraction) and bits(arg) <= effort.exact_bits for arg in args):
        result = apply_exactly(op, args, effort.exact_bits)
        if result is not None and bits(result) <= effort.exact_bits:
            return result
    return enclosures().apply_enclosed(op, args, effort.precision, real)


class _Evaluation:
    def __init__(self, effort: Effort, real: bool) -> None:
        self.effort, self.real = effort, real
        self.terms_left = effort.sum_terms

    def value(self, tree: Node, point: Point) -> Value:
        match tree.op:
            case "num":
                return tree.value
            case "var":
                return self.value(point[tree.label], {})
            case "oo":
                raise Undefined("arithmetic with infinity")
            case "Sum":
                return self._sum(tree, point)
            case "series":
                return self._series(tree, point)
        args = [self.value(arg, point) for arg in tree.args]
        if tree.op in ("add", "mul"):
            return self._chain(tree.op, args)
        return combine(tree.op, args, self.effort, self.real)

    def _chain(self, op: str, values: list[Value]) -> Value:
        return reduce(lambda left, right: combine(op, [left, right], self.effort), values)

    def _sum(self, tree: Node, point: Point) -> Value:
        summand, *limits = tree.args
        if limits[1] == INFINITY:
            raise TooManyTerms
        first, last = (self.value(limit, point) for limit in limits)
        if not (isinstance(first, Fraction) and isinstance(last, Fraction)):
            raise Unsure
        if first.denominator > 1 or last.denominator > 1:
            raise Undefined("a sum whose limits are not whole numbers")
        self.terms_left -= max(int(last - first) + 1, 0)
        if self.terms_left < 0:
            raise TooManyTerms
        indices = range(int(first), int(last) + 1)
        terms = [self.value(summand, {**point, tree.label: number(k)}) for k in indices]
        return self._chain("add", [Fraction(0), *terms])

    def _series(self, tree: Node, point: Point) -> Value:
        """The total of an infinite sum, which converges where its margin is positive."""
        total, margin = tree.args
        bounds = real_ends(self.value(margin, point))
        if bounds and bounds[1] <= 0:
            raise Undefined("a sum that does not converge")
        if not (bounds and bounds[0] > 0):
            raise Unsure
        return self.value(total, point)
