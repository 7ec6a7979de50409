"""Look for a point at which an answer certainly differs from the expected expression."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

from proofcheck.answers.echo import echo
from proofcheck.answers.maths.constants import fold, is_zero, sign_of
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.evaluate import (
    QUICK,
    Effort,
    Evaluation,
    Point,
    evaluate,
    is_nonzero,
    real_ends,
)
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.maths.facts import conditions, zero
from proofcheck.answers.maths.faults import NO_VALUE, TooLarge, Undefined, Unsure
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import Node, call, free_names, shared, substitute, walk
from proofcheck.answers.verdict import Unreadable, Wrong

_LONGEST_SHOWN_BITS = 210
_SIGNS_ALLOWED = {"positive": (1,), "nonnegative": (0, 1), "zero": (0,), "nonzero": (-1, 1)}


def slack_of(answer: Node, expected: Node, allowed: Node) -> Node:
    """Negative exactly when the answer is too far off."""
    return minus(allowed, call("Abs", minus(answer, expected)))


def solvers_point(claim: Node, scope: Scope, sampler: Sampler) -> Point | None:
    """A point in the ranges at which the solver suspects the claim."""
    from proofcheck.answers.maths.solver import counterexample

    found = counterexample(claim, scope) or {}
    point = {name: found.get(name, value) for name, value in sampler.typical(0).items()}
    is_allowed = all(sampler.allows(name, found[name]) for name in found.keys() & point.keys())
    return point if found and is_allowed and sampler.meets_facts(point) else None


def has_value(tree: Node, point: Point, real: bool, effort: Effort = QUICK) -> bool:
    try:
        evaluate(tree, effort, point, real)
    except NO_VALUE:
        return False
    return True


def require_some_value(answer: Node, points: list[Point]) -> None:
    """An answer such as 1/(x - x) is unreadable, not wrong."""
    faults: list[Unreadable] = []
    for point in points:
        try:
            with suppress(Unsure):
                evaluate(answer, QUICK, point)
                return
        except (Undefined, TooLarge) as fault:
            faults.append(fault)
    if faults:
        raise faults[0]


class Search(NamedTuple):
    """Its methods raise Wrong at a counterexample."""

    answer: Node
    expected: Node
    scope: Scope
    allowed: Node | None  # the error that is let pass

    def at(self, points: list[Point], gap: Node, effort: Effort = QUICK) -> float:
        """`gap` is zero where the two agree. Returns the share of points within tolerance."""
        measure = (
            gap if self.allowed is None else slack_of(self.answer, self.expected, self.allowed)
        )
        seen: dict[Node, Node] = {}
        expected, answer, measure = (shared(t, seen) for t in (self.expected, self.answer, measure))
        close = []
        for point in points:
            evaluation = Evaluation(effort, point, self.scope.real)
            with suppress(*NO_VALUE):
                evaluation.value(expected)
                close.append(self._is_close(answer, measure, evaluation))
        return sum(close) / max(len(close), 1)

    def at_solvers_point(self, sampler: Sampler) -> None:
        gap = minus(self.answer, self.expected)
        if point := solvers_point(
            zero(gap), self.scope.assuming(*conditions(gap, self.scope)), sampler
        ):
            self.at([point], gap)

    def at_exact_roots(self, sampler: Sampler) -> None:
        """The hole in (x^2 - 2)/(x^2 - 2) is at no fraction, nor is the end of [1, sqrt(2)]."""
        for point in self._roots(sampler):
            with suppress(*NO_VALUE):
                if all(self._meets(fact, point) for fact in sampler.facts):
                    self._at_exactly(point)

    def _exactly(self, tree: Node, point: Point) -> Node:
        return fold(substitute(tree, point), self.scope)

    def _meets(self, fact: Node, point: Point) -> bool:
        return sign_of(self._exactly(fact.args[0], point)) in _SIGNS_ALLOWED[fact.op]

    def _at_exactly(self, point: Point) -> None:
        expected = self._exactly(self.expected, point)
        if not has_value(expected, {}, self.scope.real):
            return
        try:
            answer = self._exactly(self.answer, point)
        except Undefined as fault:
            raise _has_hole(point, fault) from None
        if self.allowed is None and not is_zero(minus(answer, expected)):
            raise _differs(point)

    def _is_close(self, answer: Node, measure: Node, evaluation: Evaluation) -> bool:
        evaluation.terms_left = evaluation.effort.sum_terms
        try:
            evaluation.value(answer)
        except Undefined as fault:
            raise _has_hole(evaluation.point, fault) from None
        except (TooLarge, Unsure):
            return False
        with suppress(*NO_VALUE):
            value = evaluation.value(measure)
            bounds = None if self.allowed is None else real_ends(value)
            if is_nonzero(value) if self.allowed is None else bounds and bounds[1] < 0:
                raise _differs(evaluation.point)
            return bounds is not None and bounds[0] >= 0
        return False

    def _roots(self, sampler: Sampler) -> Iterator[Point]:
        from proofcheck.answers.maths import symbolic

        base = sampler.typical(0)
        parts = [part for part in walk(self.answer) if part.op in ("add", "cos")]
        for part in dict.fromkeys((*(fact.args[0] for fact in sampler.facts), *parts)):
            names = free_names(part)
            for name in sorted(names) if names <= base.keys() else ():
                others = {other: value for other, value in base.items() if other != name}
                roots = symbolic.roots(substitute(part, others), name, self.scope)
                yield from ({**base, name: root} for root in roots if sampler.allows(name, root))


def _differs(point: Point) -> Wrong:
    return Wrong(f"The answer has the wrong value at {shown(point)}.")


def _has_hole(point: Point, fault: Undefined) -> Wrong:
    return Wrong(f"At {shown(point)} the answer has {fault.cause}.")


def shown(point: Point) -> str:
    return ", ".join(f"{name} = {_shown_value(value)}" for name, value in point.items())


def _shown_value(value: Node) -> str:
    if value.op == "between":
        value = value.args[0]
    elif bits(value.value) <= _LONGEST_SHOWN_BITS:
        return echo(value)
    return f"about {Decimal(value.value.numerator) / value.value.denominator:.6g}"
