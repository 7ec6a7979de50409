"""Rewrite what the ranges of the variables decide: |1 - beta| is 1 - beta, if beta < 1."""

import math
from collections.abc import Iterator

from proofcheck.answers.maths.core import minus, negated, reciprocal
from proofcheck.answers.maths.definedness import is_shown
from proofcheck.answers.maths.facts import nonnegative, nonzero, odd, own_conditions, positive
from proofcheck.answers.maths.normal_form import expanded, factored
from proofcheck.answers.maths.scope import Scope, is_whole
from proofcheck.answers.tree import MINUS_ONE, ONE, ZERO, Node, add, call, multiply, number

_E = call("exp", ONE)


def settled(tree: Node, scope: Scope) -> Node:
    """The same value, wherever in the scope the tree has one."""
    if tree.op == "Sum":
        return tree
    tree = tree.map(lambda arg: settled(arg, scope))
    match tree.op, tree.args:
        case "Abs", (x,):
            return _size(x, scope)
        case "sign", (x,):
            signs = (s for s in (ONE, MINUS_ONE) if is_shown(positive(multiply(s, x)), scope))
            return next(signs, tree)
        case "floor", (x,):
            return _floor(expanded(x), scope)
        case "root", (x, index):
            return _root(x, index, scope)
        case "log", (x,) if scope.real:
            return add(*(multiply(power, _log(size)) for size, power in _sizes(x, scope)))
        case "pow", (base, exponent) if not is_whole(exponent, scope) or exponent.op != "num":
            return _power(base, exponent, scope)
    return tree


def _size(x: Node, scope: Scope) -> Node:
    if x.op == "num":
        return number(abs(x.value))
    sizes = (size for size in (x, negated(x)) if is_shown(nonnegative(size), scope))
    return next(sizes, call("Abs", x))


def _floor(x: Node, scope: Scope) -> Node:
    terms = x.args if x.op == "add" else (x,)
    rest = [term for term in terms if not is_whole(term, scope)]
    outside = [term for term in terms if term not in rest]
    inside = add(*rest)
    if inside.op == "num":
        return add(*outside, number(math.floor(inside.value)))
    for step in (ZERO, MINUS_ONE):  # as for 1/n or -1/n
        between = call(
            "all", nonnegative(minus(inside, step)), positive(minus(add(step, ONE), inside))
        )
        if is_shown(between, scope):
            return add(*outside, step)
    return add(*outside, call("floor", inside))


def _root(x: Node, index: Node, scope: Scope) -> Node:
    exponent = expanded(reciprocal(index))
    as_power = own_conditions(call("pow", x, exponent), scope) if scope.real else [nonnegative(x)]
    if all(is_shown(fact, scope) for fact in as_power):
        return _power(x, exponent, scope)
    if is_shown(nonnegative(negated(x)), scope) and is_shown(odd(index), scope):
        return negated(_power(negated(x), exponent, scope))
    return call("root", x, index)


def _power(base: Node, exponent: Node, scope: Scope) -> Node:
    is_real_root = scope.real and exponent.op == "num" and not is_whole(exponent, scope)
    if not (is_real_root or is_shown(nonnegative(base), scope)):
        return call("pow", base, exponent)
    factors = []
    for size, power in _sizes(base, scope):
        total = expanded(multiply(power, exponent))
        if size == _E or (total.op != "num" and is_shown(nonzero(size), scope)):
            factors.append(call("exp", multiply(total, _log(size))))
        else:
            factors.append(call("pow", size, total))
    return multiply(*factors)


def _log(size: Node) -> Node:
    return ONE if size == _E else call("log", size)


def _sizes(tree: Node, scope: Scope) -> Iterator[tuple[Node, Node]]:
    """Bases that are not negative, with powers, whose product is the size of a real tree."""
    for factor, power in factored(tree):
        if factor.op == "exp":
            inner = [(_E, factor.args[0])]
        elif factor.op == "Abs" and scope.real:
            inner = list(_sizes(factor.args[0], scope))
        elif factor.op == "pow" and _is_plain_power(factor, scope):
            base, exponent = factor.args
            inner = [(size, multiply(k, exponent)) for size, k in _sizes(base, scope)]
        else:
            inner = [(_size(factor, scope), ONE)]
        yield from ((size, multiply(number(power), k)) for size, k in inner if size != ONE)


def _is_plain_power(factor: Node, scope: Scope) -> bool:
    """Not 0^x, which has no logarithm at x = 0 although it is not zero there."""
    base, exponent = factor.args
    return scope.real and (exponent.op == "num" or is_shown(nonzero(base), scope))
