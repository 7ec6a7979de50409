"""Look for a point at which an answer certainly differs from the expected expression."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from proofcheck.answers.echo import echo
from proofcheck.answers.maths.constants import fold, is_zero
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.evaluate import QUICK, Effort, Point, evaluate, is_nonzero, real_ends
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.maths.faults import NO_VALUE, TooLarge, Undefined, Unsure
from proofcheck.answers.maths.lazy import symbolic
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.spans import Scope
from proofcheck.answers.tree import Node, add, call, free_names, multiply, substitute, walk
from proofcheck.answers.verdict import Unreadable, Wrong

_LONGEST_SHOWN_BITS = 210


class Tolerance(NamedTuple):
    relative: Node
    absolute: Node

    def slack(self, answer: Node, expected: Node) -> Node:
        """Negative exactly when the answer is too far off."""
        allowed = add(self.absolute, multiply(self.relative, call("Abs", expected)))
        return minus(allowed, call("Abs", minus(answer, expected)))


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


@dataclass(frozen=True)
class Search:
    """Its methods raise Wrong at a counterexample."""

    answer: Node
    expected: Node
    scope: Scope
    tolerance: Tolerance | None

    def at(self, points: list[Point], gap: Node, effort: Effort = QUICK) -> float:
        """`gap` is zero where the two agree. Returns the share of points within tolerance."""
        telling = (p for p in points if has_value(self.expected, p, self.scope.real, effort))
        close = [self._is_close(point, gap, effort) for point in telling]
        return sum(close) / max(len(close), 1)

    def at_exact_roots(self, sampler: Sampler) -> None:
        """The hole in (x^2 - 2)/(x^2 - 2) is at no fraction."""
        for point in self._roots(sampler):
            if not has_value(self.expected, point, self.scope.real):
                continue
            try:
                gap = fold(substitute(minus(self.answer, self.expected), point), self.scope)
                if not self.tolerance and not is_zero(gap):
                    raise _differs(point)
            except Undefined as fault:
                raise _has_hole(point, fault) from None
            except (TooLarge, Unsure):
                continue

    def _is_close(self, point: Point, gap: Node, effort: Effort) -> bool:
        real = self.scope.real
        try:
            evaluate(self.answer, effort, point, real)
        except Undefined as fault:
            raise _has_hole(point, fault) from None
        except (TooLarge, Unsure):
            return False
        with suppress(*NO_VALUE):
            if self.tolerance is None:
                if is_nonzero(evaluate(gap, effort, point, real)):
                    raise _differs(point)
                return False
            slack = self.tolerance.slack(self.answer, self.expected)
            bounds = real_ends(evaluate(slack, effort, point, real))
            if bounds and bounds[1] < 0:
                raise _differs(point)
            return bounds is not None and bounds[0] >= 0
        return False

    def _roots(self, sampler: Sampler) -> Iterator[Point]:
        base = sampler.typical(0)
        for part in dict.fromkeys(part for part in walk(self.answer) if part.op in ("add", "cos")):
            names = free_names(part)
            for name in sorted(names) if names <= base.keys() else ():
                others = {other: value for other, value in base.items() if other != name}
                roots = symbolic().roots(substitute(part, others), name, self.scope)
                yield from ({**base, name: root} for root in roots if sampler.allows(name, root))


def _differs(point: Point) -> Wrong:
    return Wrong(f"The answer has the wrong value at {_shown(point)}.")


def _has_hole(point: Point, fault: Undefined) -> Wrong:
    return Wrong(f"At {_shown(point)} the answer has {fault.cause}.")


def _shown(point: Point) -> str:
    return ", ".join(f"{name} = {_shown_value(value)}" for name, value in point.items())


def _shown_value(value: Node) -> str:
    if bits(value.value) <= _LONGEST_SHOWN_BITS:
        return echo(value)
    return f"about {Decimal(value.value.numerator) / value.value.denominator:.6g}"
