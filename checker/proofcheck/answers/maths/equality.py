"""Decide whether an answer equals the expected expression: by a proof, or by a counterexample."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from proofcheck.answers.echo import echo
from proofcheck.answers.maths.constants import is_zero, sign_of
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.definedness import is_defined
from proofcheck.answers.maths.evaluate import QUICK, Point, Value, evaluate, is_nonzero, real_ends
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.maths.faults import NO_VALUE, TooLarge, Undefined, Unsure
from proofcheck.answers.maths.identities import settled, symbolic, vanishes
from proofcheck.answers.maths.normal_form import numerator
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.spans import Scope, span_of
from proofcheck.answers.tree import ZERO, Node, add, call, free_names, is_infinite, multiply, walk
from proofcheck.answers.verdict import Refusal, Undecided, Wrong

_NOT_THE_VALUE = "That is not the right value."
_LONGEST_SHOWN_BITS = 110


class Tolerance(NamedTuple):
    relative: Node
    absolute: Node

    def slack(self, answer: Node, expected: Node) -> Node:
        """Negative exactly when the answer is too far off."""
        allowed = add(self.absolute, multiply(self.relative, call("Abs", expected)))
        return minus(allowed, call("Abs", minus(answer, expected)))


@dataclass(frozen=True)
class Comparer:
    """Compares prepared trees."""

    scope: Scope
    tolerance: Tolerance | None = None
    by_sampling: bool = False  # the key lets agreement at sample points pass an answer
    samples: int = 32
    seed: int = 0

    def equal(self, answer: Node, expected: Node) -> bool:
        try:
            self.require_equal(answer, expected)
        except Wrong:
            return False
        return True

    def require_equal(self, answer: Node, expected: Node) -> None:
        """Returns only if they are shown equal; raises a Refusal otherwise."""
        if answer == expected:
            return
        if is_infinite(answer) or is_infinite(expected):
            raise Wrong(_NOT_THE_VALUE)
        if free_names(answer) or free_names(expected):
            real = self.scope.real and all(map(self._has_real_constants, (answer, expected)))
            replace(self, scope=replace(self.scope, real=real))._compare_functions(answer, expected)
        elif self.tolerance:
            if sign_of(self.tolerance.slack(answer, expected)) < 0:
                raise Wrong("That is not the right value, or is not close enough to it.")
        elif not is_zero(minus(answer, expected)):
            raise Wrong(_NOT_THE_VALUE)

    def sampler(self, *trees: Node) -> Sampler:
        return Sampler(free_names(add(*trees)), self.scope, self.samples, self.seed)

    def _has_real_constants(self, tree: Node) -> bool:
        if tree.op == "oo" or not free_names(tree):
            return tree.op in ("num", "oo") or span_of(tree, self.scope) is not None
        return all(map(self._has_real_constants, tree.args))

    def _value(self, tree: Node, point: Point) -> Value:
        return evaluate(tree, QUICK, point, self.scope.real)

    def _compare_functions(self, answer: Node, expected: Node) -> None:
        sampler = self.sampler(answer, expected)
        points = list(sampler.points(answer))
        self._require_some_value(answer, points)
        difference = minus(answer, expected)
        agreed, tried = self._search(answer, expected, difference, points)
        if self.by_sampling and agreed and 4 * agreed >= 3 * tried:
            return
        # Expanding cancels the large parts, behind which a tiny difference can hide.
        rest = numerator(settled(difference, self.scope))
        if rest != ZERO:
            self._search(answer, expected, rest, points)
        is_total = is_defined(answer, self.scope, given=expected)
        if is_total and (rest == ZERO or vanishes(difference, self.scope, given=expected)):
            return
        # The secant method misses the roots of most polynomials, which factoring lays bare.
        parts = [part for part in dict.fromkeys(walk(answer)) if part.op == "add"]
        factors = add(*(symbolic().factored(part, self.scope) for part in parts))
        self._search(answer, expected, rest, sampler.points(factors))
        if is_total:
            raise Undecided
        raise Undecided("It was not shown to have a value for all values of the variables")

    def _require_some_value(self, answer: Node, points: list[Point]) -> None:
        faults: list[Refusal] = []
        for point in points:
            try:
                evaluate(answer, QUICK, point)
                return
            except (Undefined, TooLarge) as fault:
                faults.append(fault)
            except Unsure:
                return
        raise faults[0]

    def _search(
        self, answer: Node, expected: Node, difference: Node, points: Iterable[Point]
    ) -> tuple[int, int]:
        """Raises Wrong at a counterexample. Else: the points that agreed, and those tried."""
        agreed = tried = 0
        for point in points:
            try:
                self._value(expected, point)
            except NO_VALUE:
                continue
            try:
                self._value(answer, point)
            except Undefined as fault:
                raise Wrong(f"At {_shown(point)} the answer has {fault.cause}.") from None
            except (TooLarge, Unsure):
                tried += 1
                continue
            tried += 1
            with suppress(*NO_VALUE):
                if self.tolerance:
                    slack = real_ends(self._value(self.tolerance.slack(answer, expected), point))
                    differs = slack is not None and slack[1] < 0
                    agreed += slack is not None and slack[0] >= 0
                else:
                    differs = is_nonzero(self._value(difference, point))
                if differs:
                    raise Wrong(f"The answer has the wrong value at {_shown(point)}.")
        return agreed, tried


def _shown(point: Point) -> str:
    return ", ".join(f"{name} = {_shown_value(value)}" for name, value in point.items())


def _shown_value(value: Node) -> str:
    exact: Fraction = value.value
    if bits(exact) <= _LONGEST_SHOWN_BITS:
        return echo(value)
    return f"about {Decimal(exact.numerator) / exact.denominator:.6g}"
