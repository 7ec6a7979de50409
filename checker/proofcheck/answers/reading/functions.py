"""The functions a student may call. Most that `ol` lacks are spelt out in those that it has."""

from collections.abc import Callable
from functools import partial

from proofcheck.answers.tree import ONE, TWO, Node, add, call, divide, multiply, number, subtract


def _extreme(combine: Callable[[Node, Node], Node], *values: Node) -> Node:
    if len(values) == 1:
        return values[0]
    half = len(values) // 2
    left, right = _extreme(combine, *values[:half]), _extreme(combine, *values[half:])
    return divide(combine(add(left, right), call("Abs", subtract(left, right))), TWO)


def _exponentials(combine: Callable[[Node, Node], Node], x: Node) -> Node:
    return combine(call("exp", x), call("exp", call("neg", x)))


def _root(radicand: Node, index: Node) -> Node:
    """A power where that means the same, since `ol` has no `root`."""
    is_literal = index.op == "num"
    if _is_positive_constant(radicand) or (is_literal and index.value % 2 != 1):
        return call("pow", radicand, divide(ONE, index))
    if is_literal and radicand.op == "neg":
        return call("neg", _root(radicand.args[0], index))
    return call("root", radicand, index)


def _is_positive_constant(tree: Node) -> bool:
    if tree.op in ("add", "mul", "inv", "sqrt"):
        return all(map(_is_positive_constant, tree.args))
    return tree.op in ("pi", "E") or tree.value > 0


def _asinh(x: Node) -> Node:
    return call("log", add(x, call("sqrt", add(call("pow", x, TWO), ONE))))


def _acosh(x: Node) -> Node:
    return call("log", add(x, multiply(call("sqrt", subtract(x, ONE)), call("sqrt", add(x, ONE)))))


def _atanh(x: Node) -> Node:
    return divide(subtract(call("log", add(ONE, x)), call("log", subtract(ONE, x))), TWO)


def _of_reciprocal(function: Callable[[Node], Node], x: Node) -> Node:
    return function(divide(ONE, x))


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
    "csch": (_ONE, lambda x: divide(TWO, _exponentials(subtract, x))),
    "sech": (_ONE, lambda x: divide(TWO, _exponentials(add, x))),
    "coth": (_ONE, lambda x: divide(_exponentials(add, x), _exponentials(subtract, x))),
    "asinh": (_ONE, _asinh),
    "acosh": (_ONE, _acosh),
    "atanh": (_ONE, _atanh),
    "acsch": (_ONE, partial(_of_reciprocal, _asinh)),
    "asech": (_ONE, partial(_of_reciprocal, _acosh)),
    "acoth": (_ONE, partial(_of_reciprocal, _atanh)),
    "acsc": (_ONE, partial(_of_reciprocal, partial(call, "asin"))),
    "asec": (_ONE, partial(_of_reciprocal, partial(call, "acos"))),
    "acot": (_ONE, partial(_of_reciprocal, partial(call, "atan"))),
}

_CIRCULAR = {name: name for name in ("sin", "cos", "tan", "sec", "csc", "cot")}
_CIRCULAR |= {"cosec": "csc", "cotan": "cot"}
_HYPERBOLIC = {f"{spelling}h": f"{name}h" for spelling, name in _CIRCULAR.items()}
_ARCS = ("a", "arc", "ar")
_SYNONYMS = {
    "ceil": "ceiling", "sgn": "sign", "signum": "sign", "fabs": "abs", "binom": "binomial",
    "comb": "binomial", "choose": "binomial", "ncr": "binomial", "rational": "frac",
    "fraction": "frac", "sum": "sum", "summation": "sum", **_CIRCULAR, **_HYPERBOLIC,
    **{arc + spelling: f"a{name}" for arc in _ARCS[:2] for spelling, name in _CIRCULAR.items()},
    **{arc + spelling: f"a{name}" for arc in _ARCS for spelling, name in _HYPERBOLIC.items()},
}  # fmt: skip


def function_named(word: str) -> str | None:
    """The function that a word stands for, in any letter case."""
    word = word.lower()
    return word if word in FUNCTIONS else _SYNONYMS.get(word)
