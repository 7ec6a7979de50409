"""Decide whether an answer equals the expected expression: by a proof, or by a counterexample."""

from functools import partial
from itertools import islice
from typing import NamedTuple

from proofcheck.answers.maths.constants import is_zero, sign_of
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.counterexamples import Search, has_value, require_some_value, slack_of
from proofcheck.answers.maths.definedness import is_defined, is_shown
from proofcheck.answers.maths.evaluate import FULL, Point, real_bounds
from proofcheck.answers.maths.facts import FALSE, conditions
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.maths.tolerance import Tolerance
from proofcheck.answers.tree import ZERO, Node, add, free_names, is_infinite, uses
from proofcheck.answers.verdict import Undecided, Wrong

_NOT_THE_VALUE = "That is not the right value."
_POINTS_COMPARED = 6
_LEAST_AGREEMENT = 0.75  # the other points may only be out of reach; none may differ


class Comparer(NamedTuple):
    """Compares prepared trees."""

    scope: Scope
    tolerance: Tolerance = Tolerance()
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
            self._compare_functions(answer, expected)
        elif allowed := self.tolerance.allowed(answer, expected):
            if sign_of(slack_of(answer, expected, allowed)) < 0:
                raise Wrong("That is not the right value, or is not close enough to it.")
        elif not is_zero(minus(answer, expected)):
            raise Wrong(_NOT_THE_VALUE)

    def sampler(self, *trees: Node) -> Sampler:
        return Sampler(free_names(add(*trees)), self.scope, self.samples, self.seed)

    def scope_for(self, answer: Node, expected: Node, points: list[Point]) -> Scope:
        """Real, unless one of the two needs complex numbers."""
        real = self.scope.real and _is_real_question(answer, expected, points)
        return self.scope._replace(real=real)

    def _compare_functions(self, answer: Node, expected: Node) -> None:
        sampler = self.sampler(answer, expected)
        points = list(sampler.points(answer))
        require_some_value(answer, points)
        scope = self.scope_for(answer, expected, points)
        allowed = self.tolerance.allowed(answer, expected, self.by_sampling)
        search = Search(answer, expected, scope, allowed)
        agreement = search.at(points, minus(answer, expected))
        if not (self.by_sampling and agreement >= _LEAST_AGREEMENT):
            _prove_or_refute(search, sampler, points)


def _prove_or_refute(search: Search, sampler: Sampler, points: list[Point]) -> None:
    # Imported here: most wrong answers have been refuted by now, without FLINT.
    from proofcheck.answers.maths.identities import follows, vanishes
    from proofcheck.answers.maths.normal_form import numerator

    answer, expected, scope = search.answer, search.expected, search.scope
    difference = minus(answer, expected)
    # Expanding cancels the large parts, behind which a tiny difference can hide.
    rest = numerator(difference)
    if rest not in (ZERO, difference) and search.allowed is None:
        search.at(points, rest)
    if uses(difference, "Sum"):
        search.at(points[:2], difference, FULL)
    if rest != ZERO and uses(difference, "Abs", "sign", "floor"):
        search.at_solvers_point(sampler)
    telling = (point for point in points if has_value(difference, point, scope.real))
    compared = list(islice(telling, _POINTS_COMPARED))
    if not compared and is_shown(FALSE, scope.assuming(*conditions(expected, scope))):
        raise Undecided("What it is compared with has no value anywhere")  # Anything would follow.
    is_total = is_defined(answer, scope, expected, partial(follows, points=compared))
    if is_total and (rest == ZERO or vanishes(difference, scope, compared)):
        return
    search.at_solvers_point(sampler)
    search.at_exact_roots(sampler)
    if is_total:
        raise Undecided
    raise Undecided("It was not shown to have a value for all values of the variables")


def _is_real_question(answer: Node, expected: Node, points: list[Point]) -> bool:
    """If so, sqrt(x)^2 is not x: it has no value at a negative x."""
    has_real_value = any(has_value(expected, point, real=True) for point in points)
    return has_real_value and _has_real_constants(answer) and _has_real_constants(expected)


def _has_real_constants(tree: Node) -> bool:
    if free_names(tree):
        return all(map(_has_real_constants, tree.args))
    return real_bounds(tree) is not None
