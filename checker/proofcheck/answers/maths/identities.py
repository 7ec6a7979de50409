"""Prove that an expression is zero wherever it is defined, by the cheapest means that works."""

from contextlib import suppress

from proofcheck.answers.maths.core import negated
from proofcheck.answers.maths.definedness import is_never_zero
from proofcheck.answers.maths.faults import Unsure
from proofcheck.answers.maths.lazy import symbolic
from proofcheck.answers.maths.normal_form import expanded, numerator
from proofcheck.answers.maths.spans import Scope, is_whole, span_of
from proofcheck.answers.tree import (
    MINUS_ONE,
    ONE,
    ZERO,
    Node,
    call,
    multiply,
    number,
    uses,
    walk,
)

_MOST_CASE_SPLITS = 4


def vanishes(tree: Node, scope: Scope, given: Node = ONE) -> bool:
    """`given` is an expression that is taken to be defined."""
    if _vanishes_plainly(tree, scope):
        return True
    tree = _close_sums(settled(tree, scope), scope, given)
    if _vanishes_by_sympy(tree, scope):
        return True
    cases = _cases(tree, scope)
    return bool(cases) and all(_vanishes_by_sympy(case, scope) for case in cases)


def settled(tree: Node, scope: Scope) -> Node:
    """Resolve each Abs, sign and floor that the ranges decide: |1 - beta| is 1 - beta."""
    if tree.op == "Sum":
        return tree
    tree = tree.map(lambda arg: settled(arg, scope))
    if tree.op not in ("Abs", "sign", "floor"):
        return tree
    (inside,) = tree.args
    if tree.op == "floor" and is_whole(inside, scope):
        return inside
    for form in (inside, expanded(inside)):
        if tree.op == "floor":
            span = span_of(call("floor", form), scope)
            if span and span.low.at == span.high.at:
                return number(int(span.low.at))
            continue
        for sign, signed in ((ONE, form), (MINUS_ONE, negated(form))):
            span = span_of(signed, scope)
            if span and (span.is_nonnegative if tree.op == "Abs" else span.is_positive):
                return multiply(sign, inside) if tree.op == "Abs" else sign
    return tree


def _vanishes_plainly(tree: Node, scope: Scope, splits: int = _MOST_CASE_SPLITS) -> bool:
    tree = settled(tree, scope)
    if numerator(tree) == ZERO:
        return True
    cases = _cases(tree, scope) if splits else []
    return bool(cases) and all(_vanishes_plainly(case, scope, splits - 1) for case in cases)


def _vanishes_by_sympy(tree: Node, scope: Scope) -> bool:
    split = settled(symbolic().with_products_split(tree, scope), scope)
    if _vanishes_plainly(split, scope):
        return True
    return any(symbolic().simplifies_to_zero(form, scope) for form in dict.fromkeys((split, tree)))


def _cases(tree: Node, scope: Scope) -> list[Node]:
    """The tree for each sign of what is inside its first Abs or sign."""
    kinks = (part.args[0] for part in walk(tree) if part.op in ("Abs", "sign"))
    inside = None if uses(tree, "Sum") else next((x for x in kinks if span_of(x, scope)), None)
    if inside is None:
        return []
    size, sign = call("Abs", inside), call("sign", inside)
    cases = [{size: multiply(side, inside), sign: side} for side in (ONE, MINUS_ONE)]
    if sign in walk(tree):
        cases.append({size: ZERO, sign: ZERO, inside: ZERO})
    return [_replaced(tree, case) for case in cases]


def _replaced(tree: Node, parts: dict[Node, Node]) -> Node:
    return parts[tree] if tree in parts else tree.map(lambda arg: _replaced(arg, parts))


def _close_sums(tree: Node, scope: Scope, given: Node) -> Node:
    if tree.op != "Sum":
        return tree.map(lambda arg: _close_sums(arg, scope, given))
    with suppress(Unsure):
        return close_sum(tree, scope, given)
    return tree


def close_sum(total: Node, scope: Scope, given: Node = ONE) -> Node:
    closed: Node = symbolic().closed_form(total, scope, lambda x: is_never_zero(x, scope, given))
    return closed
