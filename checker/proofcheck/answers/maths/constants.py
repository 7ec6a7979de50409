"""Exact questions about expressions with no variable in them."""

import math
from contextlib import suppress
from fractions import Fraction

from proofcheck.answers.maths.core import minus, to_core
from proofcheck.answers.maths.definedness import is_defined
from proofcheck.answers.maths.evaluate import (
    FINE,
    FULL,
    Value,
    evaluate,
    is_nonzero,
    real_ends,
)
from proofcheck.answers.maths.faults import TooLarge, TooManyTerms, Undefined, Unsure
from proofcheck.answers.maths.identities import close_sum, vanishes
from proofcheck.answers.maths.lazy import enclosures
from proofcheck.answers.maths.normal_form import expanded, numerator
from proofcheck.answers.maths.spans import Scope
from proofcheck.answers.tree import INFINITY, ZERO, Node, call, free_names, is_infinite, number

_NO_VARIABLES = Scope()


def prepare(tree: Node, scope: Scope) -> Node:
    """A core tree whose constant parts are all defined, and are plain numbers where rational."""
    return tree if is_infinite(tree) else fold(to_core(tree), scope, typed=True)


def fold(tree: Node, scope: Scope, typed: bool = False) -> Node:
    """A 0^0 that was `typed` is undefined; one that comes of x^k at a point is 1."""
    if tree.op == "Sum":
        return _fold_sum(tree, scope)
    tree = tree.map(lambda arg: fold(arg, scope, typed))
    if typed and tree == call("pow", ZERO, ZERO):
        raise Undefined("0^0")
    return tree if tree.op == "num" or free_names(tree) else _fold_constant(tree)


def _fold_sum(tree: Node, scope: Scope) -> Node:
    summand, first, last = tree.args
    last = last if last == INFINITY else fold(last, scope)
    tree = tree._replace(args=(fold(summand, scope), fold(first, scope), last))
    names = free_names(tree)
    if not names:
        with suppress(TooManyTerms):
            return _as_number(tree, evaluate(tree, FULL))
    elif last != INFINITY:
        return tree
    if names - scope.spans.keys() or not is_defined(tree, scope):
        raise Unsure("Not every term of the sum was shown to have a value")
    return fold(close_sum(tree, scope), scope)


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
    low, high = enclosures().ends(value)
    candidate = number(math.ceil(low))
    return candidate if candidate.value <= high and is_zero(minus(tree, candidate)) else tree


def is_zero(tree: Node) -> bool:
    """Raises Unsure when neither is shown."""
    with suppress(Unsure, TooLarge):
        value = evaluate(tree, FULL)
        if isinstance(value, Fraction) or is_nonzero(value):
            return not is_nonzero(value)
    # Expanding cancels the large parts, behind which a tiny difference can hide.
    rest = numerator(tree)
    if rest == ZERO:
        return True
    with suppress(Unsure, TooLarge):
        if is_nonzero(evaluate(rest, FINE)):
            return False
    if vanishes(tree, _NO_VARIABLES):
        return True
    raise Unsure


def sign_of(tree: Node) -> int:
    """Of a real constant. Raises Unsure when it is not shown."""
    for effort in (FULL, FINE):
        with suppress(Unsure, TooLarge):
            bounds = real_ends(evaluate(tree if effort is FULL else expanded(tree), effort))
            if bounds and (bounds[0] > 0 or bounds[1] < 0):
                return 1 if bounds[0] > 0 else -1
    if is_zero(tree):
        return 0
    raise Unsure
