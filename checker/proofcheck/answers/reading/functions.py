"""The functions a student may call. Most that `ol` lacks are spelt out in those that it has."""

from collections.abc import Callable
from functools import partial

from proofcheck.answers.tree import ONE, TWO, Node, add, call, divide, number, subtract


def _extreme(combine: Callable[[Node, Node], Node], *values: Node) -> Node:
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    left, right = _extreme(combine, *values[:half]), _extreme(combine, *values[half:])
    return divide(combine(add(left, right), call("Abs", subtract(left, right))), TWO)


def _exponentials(combine: Callable[[Node, Node], Node], x: Node) -> Node:
    return combine(call("exp", x), call("exp", call("neg", x)))


def _root(radicand: Node, index: Node) -> Node:
    # A root sign with an odd index means the real root; a fractional power is the principal one.
    if radicand.op == "neg" and index.op == "num" and index.value % 2 == 1:
        return call("neg", _root(radicand.args[0], index))
    return call("pow", radicand, divide(ONE, index))


def _sign(x: Node) -> Node:
    size = x.args[0] if x.op == "neg" else x
    return divide(x, call("Abs", x)) if size.op == "num" and size.value else call("sign", x)


_UNARY = "sqrt exp sin cos tan asin acos atan floor ceiling factorial"
_ONE, _TWO, _MANY = range(1, 2), range(2, 3), range(2, 65)

# The numbers of arguments that each takes, and how to build its tree.
FUNCTIONS: dict[str, tuple[range, Callable[..., Node]]] = {
    **{name: (_ONE, partial(call, name)) for name in _UNARY.split()},
    "abs": (_ONE, partial(call, "Abs")),
    "sign": (_ONE, _sign),
    "log": (range(1, 3), partial(call, "log")),
    "ln": (_ONE, partial(call, "log")),
    "log2": (_ONE, lambda x: call("log", x, TWO)),
    "log10": (_ONE, lambda x: call("log", x, number(10))),
    "binomial": (_TWO, partial(call, "binomial")),
    "pow": (_TWO, partial(call, "pow")),
    "frac": (_TWO, divide),
    "root": (_TWO, _root),
    "cbrt": (_ONE, lambda x: _root(x, number(3))),
    "fourthroot": (_ONE, lambda x: _root(x, number(4))),
    "max": (_MANY, partial(_extreme, add)),
    "min": (_MANY, partial(_extreme, subtract)),
    "sec": (_ONE, lambda x: divide(ONE, call("cos", x))),
    "csc": (_ONE, lambda x: divide(ONE, call("sin", x))),
    "cot": (_ONE, lambda x: divide(call("cos", x), call("sin", x))),
    "sinh": (_ONE, lambda x: divide(_exponentials(subtract, x), TWO)),
    "cosh": (_ONE, lambda x: divide(_exponentials(add, x), TWO)),
    "tanh": (_ONE, lambda x: divide(_exponentials(subtract, x), _exponentials(add, x))),
}

_SYNONYMS = {
    "ceil": "ceiling", "sgn": "sign", "fabs": "abs", "arcsin": "asin", "arccos": "acos",
    "arctan": "atan", "binom": "binomial", "comb": "binomial", "choose": "binomial",
    "ncr": "binomial", "rational": "frac", "fraction": "frac", "sum": "sum", "summation": "sum",
}  # fmt: skip


def function_named(word: str) -> str | None:
    """The function that a word stands for, in any letter case."""
    word = word.lower()
    return word if word in FUNCTIONS else _SYNONYMS.get(word)
