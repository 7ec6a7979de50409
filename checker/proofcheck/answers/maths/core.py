"""Rewrite a tree in the few operations that the rest of this package knows.

Gone afterwards: neg, inv, E, sqrt, tan, acos, ceiling and the base of a logarithm.
"""

from fractions import Fraction

from proofcheck.answers.tree import (
    MINUS_ONE,
    ONE,
    Node,
    add,
    call,
    multiply,
    number,
    substitute,
    variable,
)

HALF = number(Fraction(1, 2))
_LONGEST_BINOMIAL_PRODUCT = 12


def negated(tree: Node) -> Node:
    return multiply(MINUS_ONE, tree)


def minus(left: Node, right: Node) -> Node:
    return add(left, negated(right))


def reciprocal(tree: Node) -> Node:
    return call("pow", tree, MINUS_ONE)


def over(top: Node, bottom: Node) -> Node:
    return multiply(top, reciprocal(bottom))


def in_exponentials(tree: Node) -> Node:
    """Sines and cosines by Euler's formula, but for those inside another function."""
    if tree.op not in ("sin", "cos"):
        is_polynomial = tree.op in ("add", "mul") or is_whole_power(tree)
        return tree.map(in_exponentials) if is_polynomial else tree
    angle = multiply(Node("I"), *tree.args)
    forwards, backwards = call("exp", angle), call("exp", negated(angle))
    if tree.op == "cos":
        return multiply(HALF, add(forwards, backwards))
    return multiply(HALF, Node("I"), minus(backwards, forwards))


def is_whole_power(tree: Node) -> bool:
    return tree.op == "pow" and tree.args[1].op == "num" and tree.args[1].value.denominator == 1


def to_core(tree: Node, sums_around: int = 0) -> Node:
    if tree.op == "Sum":
        # Indices get names that no variable has, so that equal sums are equal trees.
        index = f"#{sums_around}"
        summand = substitute(tree.args[0], {tree.label: variable(index)})
        parts = (to_core(part, sums_around + 1) for part in (summand, *tree.args[1:]))
        return Node("Sum", tuple(parts), index)
    tree = tree.map(lambda arg: to_core(arg, sums_around))
    match tree.op, tree.args:
        case "num", _:
            return number(tree.value)
        case "E", _:
            return call("exp", ONE)
        case "neg", (x,):
            return negated(x)
        case "inv", (x,):
            return reciprocal(x)
        case "sqrt", (x,):
            return call("pow", x, HALF)
        case "pow", (base, exponent) if base == call("exp", ONE):
            return call("exp", exponent)
        case "log", (x, base):
            return over(call("log", x), call("log", base))
        case "tan", (x,):
            return over(call("sin", x), call("cos", x))
        case "acos", (x,):
            return minus(multiply(HALF, Node("pi")), call("asin", x))
        case "ceiling", (x,):
            return negated(call("floor", negated(x)))
        case "binomial", (n, k) if k.op == "num" and k.value in range(1, _LONGEST_BINOMIAL_PRODUCT):
            steps = range(int(k.value))
            return multiply(*(over(add(n, number(-i)), number(i + 1)) for i in steps))
    return tree
