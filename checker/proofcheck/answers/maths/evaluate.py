"""The value of a core tree: an exact fraction where there is one, else an enclosure.

FLINT is imported where it is first needed, which for most answers is never.
"""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, reduce
from typing import Any, NamedTuple, TypeAlias

from proofcheck.answers.limits import MAX_DIGITS, MAX_SUM_TERMS
from proofcheck.answers.maths.exact import apply_exactly, bits
from proofcheck.answers.maths.faults import NO_VALUE, TooManyTerms, Undefined, Unsure
from proofcheck.answers.tree import INFINITY, Node, number

Value: TypeAlias = Fraction | Any
Point: TypeAlias = Mapping[str, Node]


class Effort(NamedTuple):
    precision: int  # bits of an enclosure
    exact_bits: int  # a longer fraction is enclosed instead
    sum_terms: int


QUICK = Effort(256, 4_000, 200)
FULL = Effort(256, MAX_DIGITS * 10 // 3, MAX_SUM_TERMS)
FINE = Effort(4_096, FULL.exact_bits, MAX_SUM_TERMS)


def evaluate(tree: Node, effort: Effort, point: Point | None = None, real: bool = False) -> Value:
    """Raises one of NO_VALUE. With `real`, a root or logarithm of a negative is undefined."""
    return Evaluation(effort, point or {}, real).value(tree)


def is_nonzero(value: Value) -> bool:
    """True only when that is certain."""
    return bool(value if isinstance(value, Fraction) else value.abs_lower() > 0)


def real_ends(value: Value) -> tuple[Fraction, Fraction] | None:
    """Bounds on a value that is certainly real."""
    if isinstance(value, Fraction):
        return value, value
    from proofcheck.answers.maths import enclosures

    return enclosures.ends(value) if enclosures.is_real(value) else None


def real_bounds(tree: Node, point: Point | None = None) -> tuple[Fraction, Fraction] | None:
    """Bounds on a tree that certainly has a real value."""
    try:
        return real_ends(evaluate(tree, QUICK, point))
    except NO_VALUE:
        return None


def combine(op: str, args: list[Value], effort: Effort, real: bool = False) -> Value:
    if all(isinstance(arg, Fraction) and bits(arg) <= effort.exact_bits for arg in args):
        result = apply_exactly(op, args, effort.exact_bits)
        if result is not None and bits(result) <= effort.exact_bits:
            return result
    return _ball_arithmetic()(op, args, effort.precision, real)


@cache
def _ball_arithmetic() -> Callable[[str, list[Value], int, bool], Value]:
    from proofcheck.answers.maths.enclosures import apply_enclosed

    return apply_enclosed


class Evaluation:
    """Values at one point. A part that is the same object in several places is worked out once."""

    def __init__(self, effort: Effort, point: Point, real: bool) -> None:
        self.effort, self.point, self.real = effort, point, real
        self.terms_left = effort.sum_terms
        self._known: dict[int, tuple[Node, Value]] = {}  # The node is held, to keep its id its own.

    def value(self, tree: Node) -> Value:
        if tree.op == "num":
            return tree.value
        if id(tree) not in self._known:
            self._known[id(tree)] = tree, self._worked_out(tree)
        return self._known[id(tree)][1]

    def _worked_out(self, tree: Node) -> Value:
        match tree.op:
            case "var":
                return self.value(self.point[tree.label])
            case "oo":
                raise Undefined("arithmetic with infinity")
            case "Sum":
                return self._sum(tree)
            case "series":
                return self._series(tree)
        args = [self.value(arg) for arg in tree.args]
        if tree.op in ("add", "mul"):
            return self._chain(tree.op, args)
        if tree.op == "root":
            return self._root(*args)
        return combine(tree.op, args, self.effort, self.real)

    def _root(self, radicand: Value, index: Value) -> Value:
        """An odd root of a real number is real."""
        exponent = combine("pow", [index, Fraction(-1)], self.effort)
        bounds = real_ends(radicand)
        if bounds and bounds[1] < 0 and isinstance(index, Fraction) and index % 2 == 1:
            size = combine("Abs", [radicand], self.effort)
            return self._chain("mul", [Fraction(-1), combine("pow", [size, exponent], self.effort)])
        return combine("pow", [radicand, exponent], self.effort, self.real)

    def _chain(self, op: str, values: list[Value]) -> Value:
        return reduce(lambda left, right: combine(op, [left, right], self.effort), values)

    def _sum(self, tree: Node) -> Value:
        summand, *limits = tree.args
        if limits[1] == INFINITY:
            raise TooManyTerms
        first, last = (self.value(limit) for limit in limits)
        if not (isinstance(first, Fraction) and isinstance(last, Fraction)):
            raise Unsure
        if first.denominator > 1 or last.denominator > 1:
            raise Undefined("a sum whose limits are not whole numbers")
        self.terms_left -= max(int(last - first) + 1, 0)
        if self.terms_left < 0:
            raise TooManyTerms
        total: Value = Fraction(0)
        for index in range(int(first), int(last) + 1):
            term = Evaluation(self.effort, {**self.point, tree.label: number(index)}, self.real)
            term.terms_left = self.terms_left
            total = combine("add", [total, term.value(summand)], self.effort)
            self.terms_left = term.terms_left
        return total

    def _series(self, tree: Node) -> Value:
        """The total of an infinite sum, which converges where its margin is positive."""
        total, margin = tree.args
        bounds = real_ends(self.value(margin))
        if bounds and bounds[1] <= 0:
            raise Undefined("a sum that does not converge")
        if not (bounds and bounds[0] > 0):
            raise Unsure
        return self.value(total)
