"""The error that is let pass: what the key allows, and the rounding of typed decimals."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from proofcheck.answers.maths.constants import prepare
from proofcheck.answers.maths.core import HALF, minus
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import (
    ZERO,
    Node,
    add,
    call,
    free_names,
    is_infinite,
    multiply,
    number,
    replaced,
    walk,
)


class Precision(NamedTuple):
    """Which decimals are taken to be rounded, and how far off that may put a value."""

    least_digits: int
    most_error: Fraction  # as a share of the expected value


FORGIVEN = Precision(9, Fraction(1, 10**9))
RECOGNISED = Precision(2, Fraction(1, 20))  # as a rounding of the right value, though no pass
ANNOUNCED = Precision(1, Fraction(1, 2))  # by `≈`

_FLOAT_DIGITS = range(15, 18)
_FLOAT_NOISE = Fraction(1, 10**13)
_ALL_BUT = Fraction(999_999, 1_000_000)
_SAMPLING_NOISE = Fraction(1, 10**50)


class Rounding(NamedTuple):
    errors: Mapping[Node, Node | None] = {}  # for each typed value, how far off it may be
    share: Fraction = Fraction(0)  # the same, relatively, for a value worked out from those
    most_error: Fraction = Fraction(0)


class Tolerance(NamedTuple):
    relative: Fraction = Fraction(0)
    absolute: Fraction = Fraction(0)
    rounding: Rounding = Rounding()
    near_zero: Fraction = Fraction(0)  # how far from an expected 0 a decimal may be
    decimals: frozenset[Node] = frozenset()  # the values that were typed with a decimal

    def allowed(self, answer: Node, expected: Node, by_sampling: bool = False) -> Node | None:
        """None when the two must be equal."""
        relative = max(self.relative, _SAMPLING_NOISE) if by_sampling else self.relative
        terms = [number(self.absolute)] if self.absolute else []
        if relative:
            terms.append(multiply(number(relative), call("Abs", expected)))
        if by_sampling or not free_names(add(answer, expected)):
            terms += self._for_rounding(answer, expected)
        return add(*terms) if terms else None

    def _for_rounding(self, answer: Node, expected: Node) -> list[Node]:
        errors, share, most_error = self.rounding
        is_worked_out = bool(share) and answer not in errors
        if expected == ZERO:
            is_decimal = answer in self.decimals or is_worked_out
            return [number(self.near_zero)] if is_decimal and self.near_zero else []
        # Near a root of x - 1/3, the error is small beside the terms, but not beside their sum.
        terms = expected.args if expected.op == "add" and free_names(expected) else (expected,)
        size = add(*(call("Abs", term) for term in terms))
        if is_worked_out:
            return [multiply(number(min(share, most_error)), size)]
        own = [error for value in (answer, expected) if (error := errors.get(value))]
        return [_smaller(reduce(_larger, own), multiply(number(most_error), size))] if own else []


def rounding_in(typed: Iterable[Node], precision: Precision, scope: Scope) -> Rounding:
    """Moves each rounded decimal by its last place, to see how far that moves its value."""
    errors: dict[Node, Node | None] = {}
    share = Fraction(0)
    for tree in (tree for tree in typed if not is_infinite(tree)):
        value, moves = prepare(tree, scope), []
        for decimal in _decimals(tree):
            if error := _rounding_error(decimal, precision):
                share = max(share, 2 * error / decimal.value)
                with suppress(*NO_VALUE):
                    moved = replaced(tree, {decimal: number(decimal.value + error)})
                    moves.append(call("Abs", minus(prepare(moved, scope), value)))
        errors[value] = add(*moves) if moves else errors.get(value)
    return Rounding(errors, share, precision.most_error)


def has_rounding(tree: Node, precision: Precision) -> bool:
    return any(_rounding_error(decimal, precision) for decimal in _decimals(tree))


def _decimals(tree: Node) -> Iterable[Node]:
    return dict.fromkeys(part for part in walk(tree) if part.op == "num" and part.label)


def _rounding_error(decimal: Node, precision: Precision) -> Fraction:
    _, digits, exponent = Decimal(decimal.label).as_tuple()
    significant = len("".join(map(str, digits)).strip("0"))
    if significant < precision.least_digits:
        return Fraction(0)
    # A longer decimal may have been cut off, which puts it less than one place out.
    error = Fraction(10) ** int(exponent) * (_ALL_BUT if significant > 2 else HALF.value)
    if significant in _FLOAT_DIGITS and decimal.value.denominator > 1:
        return max(error, decimal.value * _FLOAT_NOISE)
    return error


def _larger(left: Node, right: Node) -> Node:
    return minus(add(left, right), _smaller(left, right))


def _smaller(left: Node, right: Node) -> Node:
    return multiply(HALF, minus(add(left, right), call("Abs", minus(left, right))))
