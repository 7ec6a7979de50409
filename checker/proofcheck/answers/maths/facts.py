"""Statements about real expressions, as trees, and those that give an expression a value.

A fact is `positive`, `nonnegative`, `zero`, `nonzero` or `whole` of one expression, or `all`, `any`
or `not` of other facts.
"""

from collections.abc import Iterator
from fractions import Fraction

from proofcheck.answers.maths.core import HALF, minus, negated, reciprocal
from proofcheck.answers.maths.evaluate import QUICK, Point, evaluate, is_nonzero, real_ends
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.maths.scope import Scope, is_whole
from proofcheck.answers.tree import ONE, Node, add, call, free_names, multiply

CONNECTIVES = ("all", "any", "not")
FALSE = call("any")


def positive(x: Node) -> Node:
    return call("positive", x)


def nonnegative(x: Node) -> Node:
    return call("nonnegative", x)


def zero(x: Node) -> Node:
    return call("zero", x)


def nonzero(x: Node) -> Node:
    return call("nonzero", x)


def whole(x: Node) -> Node:
    return call("whole", x)


def odd(x: Node) -> Node:
    return whole(multiply(HALF, add(x, ONE)))


def is_real(x: Node) -> Node:
    return call("any", nonnegative(x), nonnegative(negated(x)))


def holds_at(fact: Node, point: Point) -> bool:
    """True only when that is certain. The fact is a comparison with zero."""
    try:
        value = evaluate(fact.args[0], QUICK, point, real=True)
    except NO_VALUE:
        return False
    if fact.op in ("zero", "nonzero"):
        return is_nonzero(value) if fact.op == "nonzero" else value == Fraction(0)
    bounds = real_ends(value)
    return bounds is not None and (bounds[0] > 0 if fact.op == "positive" else bounds[0] >= 0)


def conditions(tree: Node, scope: Scope) -> Iterator[Node]:
    """Facts that hold wherever the tree has a value. Constants and sums are not looked into."""
    if tree.op != "Sum" and free_names(tree):
        for arg in tree.args:
            yield from conditions(arg, scope)
        yield from own_conditions(tree, scope)


def own_conditions(tree: Node, scope: Scope) -> list[Node]:
    """What the outermost operation needs of its arguments."""
    match tree.op, tree.args:
        case "pow", (base, exponent):
            return _power_conditions(base, exponent, scope)
        case "root", (radicand, index):
            as_power = _power_conditions(radicand, reciprocal(index), scope)
            if index.op == "num" and index.value > 0 and index.value % 2 == 1:
                return []
            is_odd_root = call("all", odd(index), nonzero(radicand))
            return [nonzero(index), *(call("any", fact, is_odd_root) for fact in as_power)]
        case "log", (x,):
            return [nonzero(x), positive(x)] if scope.real else [nonzero(x)]
        case "series", (_, margin):
            return [positive(margin)]
        case "asin", (x,):
            return [nonnegative(add(ONE, x)), nonnegative(minus(ONE, x))]
        case "factorial", (x,):
            return [call("any", positive(add(x, ONE)), call("not", whole(x)))]
    return []


def _power_conditions(base: Node, exponent: Node, scope: Scope) -> list[Node]:
    needs_sign = scope.real and not is_whole(exponent, scope)
    if base.op == "num" and base.value > 0:
        return []
    if exponent.op == "num":
        return [nonzero(base)] * (exponent.value < 0) + [nonnegative(base)] * needs_sign
    no_pole = call("any", nonzero(base), nonnegative(exponent))
    return [no_pole] + [call("any", nonnegative(base), whole(exponent))] * needs_sign
