"""Compare equations: they are the same if they have the same solutions in the ranges."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise

from proofcheck.answers.judging.linear import is_constant_multiple
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.counterexamples import has_value, shown, solvers_point
from proofcheck.answers.maths.definedness import is_defined, is_shown
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.evaluate import QUICK, Point, evaluate, is_nonzero, real_ends
from proofcheck.answers.maths.facts import conditions, nonzero, zero
from proofcheck.answers.maths.faults import NO_VALUE, Undefined
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import ONE, Node, call, free_names, number, uses
from proofcheck.answers.verdict import Undecided, Wrong

_HALVINGS = 40
_LINES_SEARCHED = 3


def require_same_equation(answer: Node, expected: Node, comparer: Comparer) -> None:
    if answer == expected:
        return
    given, wanted = minus(*answer.args), minus(*expected.args)
    try:
        if is_constant_multiple([given], [wanted], comparer):
            return
    except Undecided:
        if comparer.tolerance.relative or comparer.tolerance.absolute:
            raise  # It may be within the tolerance, which exact solutions would not respect.
    sampler = comparer.sampler(given, wanted)
    points = [*sampler.points(given), *sampler.points(wanted)]
    scope = comparer.scope_for(given, wanted, points)
    _refute_at(points, given, wanted, scope)
    for gap in (given, wanted):
        for crossing in _crossings(gap, sampler, scope):
            _refute_at([crossing], given, wanted, scope, solved=gap)
    _require_same_solutions(given, wanted, scope, sampler, points)


def _require_same_solutions(
    given: Node, wanted: Node, scope: Scope, sampler: Sampler, points: list[Point]
) -> None:
    mine, theirs = (_without_logarithms(gap, scope) for gap in (given, wanted))
    factors = _factors(mine, scope)
    is_the_same = bool(factors) and factors == _factors(theirs, scope)
    if is_the_same and is_defined(given, scope.assuming(zero(theirs)), wanted):
        return
    known = scope.assuming(*conditions(wanted, scope))
    holds = call("all", zero(mine), *conditions(given, scope))
    both, neither = (
        call("all", holds, zero(theirs)),
        call("all", call("not", holds), nonzero(theirs)),
    )
    if uses(given, "Sum") or not is_shown(call("any", both, neither), known):
        if point := solvers_point(call("any", both, neither), known, sampler):
            _refute_at([point], given, wanted, scope)
        raise Undecided("It was not shown to have the same solutions as the right equation")
    # Equal solutions are not enough for r^2 + 1 = 0 and r^2 + 2 = 0, or for x^3 = 8 and x = 2.
    names = free_names(wanted)
    is_curve = len(names) > 1 and {-1, 1} <= {_sign_at(wanted, point, scope) for point in points}
    repeats = [sorted(k for _, k in _factors(gap, scope) if k > 1) for gap in (mine, theirs)]
    if not (is_curve and free_names(given) == names and repeats[0] == repeats[1]):
        raise Undecided("It has the right real solutions, but is not a rearrangement")


def _refute_at(
    points: list[Point], given: Node, wanted: Node, scope: Scope, solved: Node | None = None
) -> None:
    """Raises Wrong where just one equation holds. The gap `solved` is zero within each point."""
    for point in points:
        mine, theirs = (
            True if gap == solved else _holds(gap, point, scope) for gap in (given, wanted)
        )
        if mine is True and theirs is False and has_value(wanted, point, scope.real):
            where = f" at {shown(point)}" if point else ""
            raise Wrong(f"That equation holds{where}, but the right one does not.")
        if mine is False and theirs is True:  # The point would give away a solution.
            raise Wrong("That equation leaves out a solution of the right one.")


def _holds(gap: Node, point: Point, scope: Scope) -> bool | None:
    """None when that is not certain."""
    try:
        value = evaluate(gap, QUICK, point, scope.real)
    except Undefined:
        return False
    except NO_VALUE:
        return None
    return False if is_nonzero(value) else True if isinstance(value, Fraction) else None


def _sign_at(gap: Node, point: Point, scope: Scope) -> int:
    """0 unless it is certain."""
    with suppress(*NO_VALUE):
        if bounds := real_ends(evaluate(gap, QUICK, point, scope.real)):
            return (bounds[0] > 0) - (bounds[1] < 0)
    return 0


def _crossings(gap: Node, sampler: Sampler, scope: Scope) -> Iterator[Point]:
    """Short stretches on which the gap is continuous and changes sign, so that it is zero there."""
    names = sorted(free_names(gap) - scope.whole) if scope.real else []
    for base in map(sampler.typical, range(_LINES_SEARCHED)):
        for name in names:
            signs = [
                (x, sign)
                for x in sorted(sampler.values[name])
                if (sign := _sign_at(gap, {**base, name: number(x)}, scope))
            ]
            for (low, sign), (high, other) in pairwise(signs):
                for _ in range(_HALVINGS if sign != other else 0):
                    middle = (low + high) / 2
                    here = _sign_at(gap, {**base, name: number(middle)}, scope)
                    low = middle if here == sign else low
                    high = middle if here == other else high
                point = {**base, name: call("between", number(low), number(high))}
                # An enclosure over a stretch exists only if there is no pole or jump in it.
                if sign != other and has_value(gap, point, True) and sampler.meets_facts(point):
                    yield point


def _without_logarithms(gap: Node, scope: Scope) -> Node:
    """A gap with the same zeros: x*y - 2 for ln(x) + ln(y) - ln(2)."""
    from proofcheck.answers.maths.normal_form import expanded

    if not (scope.real and uses(gap, "log")):
        return gap
    raised = expanded(minus(call("exp", gap), ONE))
    return gap if uses(raised, "log") else raised


def _factors(gap: Node, scope: Scope) -> set[tuple[Node, int]]:
    """With denominators cleared, and variables that cannot be zero divided out."""
    from proofcheck.answers.maths.normal_form import factored

    return {
        (factor, power)
        for factor, power in factored(gap)
        if power > 0 and factor.op != "num"
        if not (factor.op == "var" and is_shown(nonzero(factor), scope))
    }
