"""Write a tree as plain ASCII that reads back as the same answer, here and in `ol`."""

from proofcheck.answers.tree import Node

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_SET_SIGNS = {"union": " U ", "intersection": " intersect ", "without": " \\ ", "conditions": ", "}


def echo(tree: Node) -> str:
    return _written(tree)[0]


def _within(tree: Node, tightness: int) -> str:
    text, own = _written(tree)
    return text if own >= tightness else f"({text})"


def _listed(trees: tuple[Node, ...]) -> str:
    return ", ".join(map(echo, trees))


def _written(tree: Node) -> tuple[str, int]:
    """The text of a tree, and how tightly it holds together."""
    match tree.op, tree.args:
        case "num", _:
            text = tree.label or str(tree.value)
            return text, _SUM if tree.value < 0 else _PRODUCT if "/" in text else _ATOM
        case "var" | "word", _:
            return tree.label, _ATOM
        case "pi" | "E" | "I" | "oo", _:
            return tree.op, _ATOM
        case "neg", (operand,):
            return "-" + _within(operand, _PRODUCT), _SUM
        case "inv", (operand,):
            return "1/" + _within(operand, _POWER), _PRODUCT
        case "add", (first, *rest):
            return echo(first) + "".join(map(_next_term, rest)), _SUM
        case "mul", (first, *rest):
            signed = first.op == "neg"
            text = echo(first) if signed else _within(first, _PRODUCT)
            return text + "".join(map(_next_factor, rest)), _SUM if signed else _PRODUCT
        case "pow", (base, exponent):
            return f"{_within(base, _ATOM)}^{_within(exponent, _ATOM)}", _POWER
        case "Sum", (summand, *_):
            return f"Sum({echo(summand)}, ({tree.label}, {_listed(tree.args[1:])}))", _ATOM
    return _collection(tree)


def _collection(tree: Node) -> tuple[str, int]:
    if tree.op == "equation":
        return " = ".join(map(echo, tree.args)), _SUM
    if tree.op in _SET_SIGNS:
        return _SET_SIGNS[tree.op].join(_within(arg, _ATOM) for arg in tree.args), _SUM
    if tree.op == "matrix" and tree.label == "flat":
        return f"[{_listed(tuple(row.args[0] for row in tree.args))}]", _ATOM
    brackets = {"interval": tree.label, "set": "{}", "matrix": "[]", "row": "[]"}
    opening, closing = tuple(brackets[tree.op]) if tree.op in brackets else (f"{tree.op}(", ")")
    return opening + _listed(tree.args) + closing, _ATOM


def _next_term(term: Node) -> str:
    if term.op == "neg":
        return " - " + _within(term.args[0], _PRODUCT)
    return " + " + _within(term, _PRODUCT)


def _next_factor(factor: Node) -> str:
    if factor.op == "inv":
        return "/" + _within(factor.args[0], _POWER)
    return "*" + _within(factor, _POWER)
