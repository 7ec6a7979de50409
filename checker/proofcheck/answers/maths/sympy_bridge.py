"""Core trees to SymPy and back, object by object: SymPy is never given text to parse."""

from fractions import Fraction
from typing import Any, TypeAlias

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from proofcheck.answers.maths.core import to_core
from proofcheck.answers.maths.faults import Unsure
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import Node, call, number, variable

Expression: TypeAlias = Any

GAVE_UP = (Unsure, NotImplementedError, BasePolynomialError, TypeError, ValueError)

_CONSTANTS = {"pi": sympy.pi, "E": sympy.E, "I": sympy.I, "oo": sympy.oo}
_NAMESAKES = "exp log sin cos tan asin acos atan Abs sign floor ceiling factorial binomial sqrt"
_OPERATIONS = {
    "add": sympy.Add,
    "mul": sympy.Mul,
    "pow": sympy.Pow,
    "root": sympy.Function("root"),  # SymPy's own is not real for a negative radicand
    **{name: getattr(sympy, name) for name in _NAMESAKES.split()},
}
_NAMES = {meaning: name for name, meaning in (_CONSTANTS | _OPERATIONS).items()}


def symbol(name: str, scope: Scope) -> Expression:
    if name not in scope.spans:  # the index of a sum
        return sympy.Symbol(name, integer=True)
    span = scope.spans[name]
    if span is None:
        return sympy.Symbol(name, complex=True)
    known = {
        "real": True,
        "integer": name in scope.whole,
        "nonnegative": span.is_nonnegative,
        "nonpositive": span.high.at <= 0,
        "positive": span.is_positive,
        "nonzero": not span.holds(0),
    }
    return sympy.Symbol(name, **{quality: True for quality, holds in known.items() if holds})


def to_sympy(tree: Node, scope: Scope) -> Expression:
    args = [to_sympy(arg, scope) for arg in tree.args]
    match tree.op:
        case "num":
            return sympy.Rational(*tree.value.as_integer_ratio())
        case "var":
            return symbol(tree.label, scope)
        case "Sum":
            return sympy.Sum(args[0], (symbol(tree.label, scope), *args[1:]))
        case "series":
            return args[0]
    return _OPERATIONS[tree.op](*args) if args else _CONSTANTS[tree.op]


def from_sympy(expression: Expression) -> Node:
    """Raises Unsure on what our trees cannot hold."""
    return to_core(_tree(expression))


def _tree(expression: Expression) -> Node:
    if expression.is_Rational:
        return number(Fraction(int(expression.p), int(expression.q)))
    if expression.is_Symbol:
        return variable(expression.name)
    name = _NAMES.get(expression.func if expression.args else expression)
    if name is None or name == "oo":
        raise Unsure
    return call(name, *map(_tree, expression.args))
