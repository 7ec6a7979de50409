"""Exact questions about expressions with no variable in them."""

import math
from contextlib import suppress
from fractions import Fraction

from proofcheck.answers.maths.core import minus, reciprocal, to_core
from proofcheck.answers.maths.definedness import is_defined
from proofcheck.answers.maths.evaluate import (
    FINE,
    FULL,
    Effort,
    Value,
    evaluate,
    is_nonzero,
    real_bounds,
    real_ends,
)
from proofcheck.answers.maths.faults import TooLarge, TooManyTerms, Undefined, Unsure
from proofcheck.answers.maths.scope import Scope, is_plainly_nonnegative
from proofcheck.answers.tree import (
    INFINITY,
    ZERO,
    Node,
    call,
    free_names,
    is_infinite,
    number,
    walk,
)


def prepare(tree: Node, scope: Scope) -> Node:
    """A core tree whose constant parts are all defined, and are plain numbers where rational."""
    return tree if is_infinite(tree) else fold(to_core(tree), scope, typed=True)


def fold(tree: Node, scope: Scope, typed: bool = False) -> Node:
    """A 0^0 that was `typed` is undefined; one that comes of x^k at a point is 1."""
    if tree.op == "Sum":
        return _fold_sum(tree, scope, typed)
    tree = tree.map(lambda arg: fold(arg, scope, typed))
    if typed and tree == call("pow", ZERO, ZERO):
        raise Undefined("0^0")
    if typed and tree.op == "pow" and scope.real:
        tree = _with_real_root(tree, scope)
    elif tree.op == "root" and is_plainly_nonnegative(tree.args[0], scope):
        tree = call("pow", tree.args[0], fold(reciprocal(tree.args[1]), scope))
    return tree if tree.op == "num" or free_names(tree) else _fold_constant(tree)


def _with_real_root(power: Node, scope: Scope) -> Node:
    """Among real numbers, x^(2/3) is the square of the real cube root."""
    base, exponent = power.args
    top, bottom = exponent.value.as_integer_ratio()
    if bottom == 1 or bottom % 2 == 0 or is_plainly_nonnegative(base, scope):
        return power
    root = call("root", base, number(bottom))
    return root if top == 1 else call("pow", root, number(top))


def _fold_sum(tree: Node, scope: Scope, typed: bool) -> Node:
    summand, first, last = tree.args
    last = last if last == INFINITY else fold(last, scope)
    tree = tree._replace(args=(fold(summand, scope, typed), fold(first, scope), last))
    names = free_names(tree)
    if not names:
        with suppress(TooManyTerms):
            return _as_number(tree, evaluate(tree, FULL))
    elif last != INFINITY:
        return tree
    if names - scope.spans.keys() or not is_defined(tree, scope):
        raise Unsure("Not every term of the sum was shown to have a value")
    from proofcheck.answers.maths.series import closed_form

    return fold(closed_form(tree, scope), scope)


def _as_number(tree: Node, value: Value) -> Node:
    return number(value) if isinstance(value, Fraction) else tree


def _fold_constant(tree: Node) -> Node:
    with suppress(Unsure):
        return _as_number(tree, evaluate(tree, FULL))
    # No precision settles floor(log(8)/log(2)) or 1/sin(pi): the argument is exactly whole.
    tree = tree.map(_whole_if_shown)
    return _as_number(tree, evaluate(tree, FINE))


def _whole_if_shown(tree: Node) -> Node:
    value = evaluate(tree, FINE)
    if isinstance(value, Fraction):
        return number(value)
    low, high = real_ends(value.real) or (0, -1)
    candidate = number(math.ceil(low))
    return candidate if candidate.value <= high and is_zero(minus(tree, candidate)) else tree


def is_zero(tree: Node) -> bool:
    """Raises Unsure when neither is shown."""
    with suppress(Unsure, TooLarge):
        value = evaluate(tree, FULL)
        if isinstance(value, Fraction) or is_nonzero(value):
            return not is_nonzero(value)
    from proofcheck.answers.maths.identities import vanishes
    from proofcheck.answers.maths.normal_form import numerator

    # Expanding cancels the large parts, behind which a tiny difference can hide.
    rest = numerator(tree)
    if rest == ZERO:
        return True
    with suppress(Unsure, TooLarge):
        if is_nonzero(evaluate(rest, FINE)):
            return False
    is_real = all(real_bounds(part) for part in walk(tree) if not free_names(part))
    if vanishes(tree, Scope(real=is_real)):
        return True
    raise Unsure


def sign_of(tree: Node) -> int:
    """Of a real constant. Raises Unsure when it is not shown."""
    if sign := _certain_sign(tree, FULL):
        return sign
    if is_zero(tree):
        return 0
    from proofcheck.answers.maths.normal_form import expanded

    if sign := _certain_sign(expanded(tree), FINE):
        return sign
    raise Unsure


def _certain_sign(tree: Node, effort: Effort) -> int:
    with suppress(Unsure, TooLarge):
        if bounds := real_ends(evaluate(tree, effort)):
            return (bounds[0] > 0) - (bounds[1] < 0)
    return 0
