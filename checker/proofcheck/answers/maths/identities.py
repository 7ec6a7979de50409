"""Prove that an expression is zero wherever it is defined, by the cheapest means that works."""

from collections.abc import Sequence
from contextlib import suppress

from proofcheck.answers.maths.core import is_whole_power, minus, negated
from proofcheck.answers.maths.definedness import is_shown
from proofcheck.answers.maths.evaluate import QUICK, Point, evaluate, real_ends
from proofcheck.answers.maths.facts import (
    CONNECTIVES,
    FALSE,
    conditions,
    is_real,
    nonnegative,
    positive,
    zero,
)
from proofcheck.answers.maths.faults import NO_VALUE, Unsure
from proofcheck.answers.maths.normal_form import cancels, factored
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.maths.settling import settled
from proofcheck.answers.tree import (
    ONE,
    TWO,
    ZERO,
    Node,
    call,
    free_names,
    multiply,
    replaced,
    uses,
    walk,
)

_MOST_CASE_SPLITS = 4
_KINKS = ("Abs", "sign", "root")


def vanishes(tree: Node, scope: Scope, points: Sequence[Point] = ({},)) -> bool:
    """At `points` the tree has a value. They only suggest which of its parts may be equal."""
    if cancels(tree):
        return True
    scope = scope.assuming(*conditions(tree, scope))
    tree = _close_sums(tree, scope)
    tree = _with_equal_parts_merged(tree, scope, points)
    if cancels(tree) or _logarithms_cancel(tree, scope):
        return True
    if uses(tree, "floor", *_KINKS) and is_shown(zero(tree), scope):
        return True
    return _vanishes_by_cases(tree, scope, _MOST_CASE_SPLITS) or _vanishes_by_sympy(tree, scope)


def follows(claim: Node, scope: Scope, points: Sequence[Point]) -> bool:
    """As `is_shown`, and also when a known fact says the same of an equal expression."""
    if claim not in scope.facts and claim.op not in CONNECTIVES:
        (x,) = claim.args
        values = _rough_values(x, scope, points)
        for known in (fact.args[0] for fact in scope.facts if values and fact.op == claim.op):
            is_alike = (
                free_names(known) <= points[0].keys()
                and _rough_values(known, scope, points) == values
            )
            if is_alike and vanishes(minus(x, known), scope, points):
                return True
    return is_shown(claim, scope)


def _with_equal_parts_merged(tree: Node, scope: Scope, points: Sequence[Point]) -> Node:
    """f(u) - f(v) is zero if u - v is, whatever f may be."""
    seen: dict[tuple[str, ...], Node] = {}

    def merged(part: Node) -> Node:
        if part.op == "Sum":
            return part
        part = part.map(merged)
        if part.op in ("add", "mul") or is_whole_power(part):
            return part
        return part.map(first_equal)

    def first_equal(part: Node) -> Node:
        values = _rough_values(part, scope, points)
        earlier = seen.setdefault(values, part) if values else part
        is_equal = earlier != part and vanishes(minus(part, earlier), scope, points)
        return earlier if is_equal else part

    return merged(tree)


def _rough_values(tree: Node, scope: Scope, points: Sequence[Point]) -> tuple[str, ...]:
    """Empty unless the tree is real at some of the points."""
    values = []
    for point in points:
        with suppress(*NO_VALUE, OverflowError):
            bounds = real_ends(evaluate(tree, QUICK, point, scope.real))
            values.append(f"{float(bounds[0]) + 1e-30:.12g}" if bounds else "")
    return tuple(values) if any(values) else ()


def _vanishes_by_cases(tree: Node, scope: Scope, splits: int) -> bool:
    tree = settled(tree, scope)
    if cancels(tree):
        return True
    if splits and (cases := _cases(tree, scope)):
        return all(
            is_shown(FALSE, inner) or _vanishes_by_cases(case, inner, splits - 1)
            for case, inner in cases
        )
    factors = [factor for factor, power in factored(tree) if power > 0 and factor.args]
    return any(_factor_vanishes(factor, scope) for factor in factors)


def _cases(tree: Node, scope: Scope) -> list[tuple[Node, Scope]]:
    """The tree and the scope for each sign of what is inside its innermost kink."""
    insides = [] if uses(tree, "Sum") else [p.args[0] for p in walk(tree) if p.op in _KINKS]
    for inside in reversed(insides):
        sides = inside, negated(inside)
        if not (scope.real or is_shown(is_real(inside), scope)):
            continue
        if not uses(tree, "sign"):
            return [(tree, scope.assuming(nonnegative(side))) for side in sides]
        at_kink = replaced(tree, dict.fromkeys((call("sign", inside), inside), ZERO))
        strict = [(tree, scope.assuming(positive(side), nonnegative(side))) for side in sides]
        return [*strict, (at_kink, scope.assuming(zero(inside)))]
    return []


def _factor_vanishes(factor: Node, scope: Scope) -> bool:
    if _logarithms_cancel(factor, scope) or is_shown(zero(factor), scope):
        return True
    # A sum of angles is zero if its cosine is 1, and it is less than a full turn.
    margin = minus(multiply(TWO, Node("pi")), call("Abs", factor))
    if _is_sum_of_angles(factor) and is_shown(positive(margin), scope):
        from proofcheck.answers.maths.symbolic import with_angles_expanded

        rest = with_angles_expanded(minus(call("cos", factor), ONE), scope)
        return not uses(rest, "asin", "atan") and _vanishes_by_cases(rest, scope, _MOST_CASE_SPLITS)
    return False


def _logarithms_cancel(tree: Node, scope: Scope) -> bool:
    """A real number is zero if its exponential is 1. Squaring clears halves, and signs."""
    has_logs = scope.real and uses(tree, "log")
    return has_logs and cancels(minus(call("exp", multiply(TWO, tree)), ONE))


def _is_sum_of_angles(tree: Node) -> bool:
    angles = (term.args[-1] if term.op == "mul" else term for term in tree.args)
    is_sum = tree.op == "add" and uses(tree, "asin", "atan")
    return is_sum and all(angle.op in ("asin", "atan", "pi") for angle in angles)


def _vanishes_by_sympy(tree: Node, scope: Scope) -> bool:
    from proofcheck.answers.maths import symbolic

    plain = settled(tree, scope)
    rewritten = symbolic.with_angles_expanded(plain, scope)
    if rewritten != plain and _vanishes_by_cases(rewritten, scope, _MOST_CASE_SPLITS):
        return True
    if any(symbolic.simplifies_to_zero(form, scope) for form in dict.fromkeys((plain, tree))):
        return True
    cases = _cases(plain, scope)
    return bool(cases) and all(
        symbolic.simplifies_to_zero(settled(case, inner), inner) for case, inner in cases
    )


def _close_sums(tree: Node, scope: Scope) -> Node:
    if tree.op != "Sum":
        return tree.map(lambda arg: _close_sums(arg, scope))
    from proofcheck.answers.maths.series import closed_form

    with suppress(Unsure):
        return closed_form(tree, scope)
    return tree
