"""A typed answer as it is read, in LaTeX. Nothing is simplified, and nothing is judged."""

import re
from dataclasses import replace
from itertools import groupby

from proofcheck.answers.grader import AnswerGrader
from proofcheck.answers.reading.reader import read_answer
from proofcheck.answers.tree import Node
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_CONSTANTS = {"pi": r"\pi", "E": "e", "I": "i", "oo": r"\infty"}
_BETWEEN = {
    "equation": "=", "union": r"\cup", "intersection": r"\cap", "without": r"\setminus",
    "conditions": ",",
}  # fmt: skip
_AROUND = {
    "set": (r"\{", r"\}"), "Abs": ("|", "|"), "floor": (r"\lfloor", r"\rfloor"),
    "ceiling": (r"\lceil", r"\rceil"),
}  # fmt: skip
_GREEK = re.compile(
    "(?i)alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|rho|sigma|tau"
    "|phi|chi|psi|omega"
)


def reading(key: AnswerKey, text: str, *, is_sealed: bool) -> str:
    """Raises Unreadable."""
    if is_sealed:
        with AnswerGrader() as grader:
            verdict = grader.read_back(key, text)
        if not (text := verdict.read_as):
            raise Unreadable(verdict.message)
        key = replace(key, expect=text)
    return latex(read_answer(key, text).tree)


def latex(tree: Node) -> str:
    return _written(tree)[0]


def _fenced(inside: str, opening: str = "(", closing: str = ")") -> str:
    return rf"\left{opening} {inside} \right{closing}"


def _within(tree: Node, tightness: int) -> str:
    text, own = _written(tree)
    return text if own >= tightness else _fenced(text)


def _name(name: str) -> str:
    def word(letters: str) -> str:
        if _GREEK.fullmatch(letters):
            return f"\\{letters}"
        return letters if len(letters) < 2 else rf"\mathrm{{{letters}}}"

    stem, *index = re.split(r"_|(?<=[^\d_])(?=\d+$)", name)
    return word(stem) + (f"_{{{','.join(map(word, index))}}}" if index else "")


def _written(tree: Node) -> tuple[str, int]:
    """The text of a tree, and how tightly it holds together."""
    match tree.op, tree.args:
        case "num", _:
            return _number(tree)
        case "var", _:
            return _name(tree.label), _ATOM
        case "word", _:
            return rf"\text{{{tree.label}}}", _ATOM
        case "neg", (operand,):
            return "-" + _within(operand, _PRODUCT), _SUM
        case "add", (first, *rest):
            terms = (latex(t) if t.op == "neg" else f"+ {_within(t, _PRODUCT)}" for t in rest)
            return " ".join([latex(first), *terms]), _SUM
        case "inv", _:
            return _product((tree,))
        case "mul", factors:
            return _product(factors)
        case "pow", (base, exponent):
            return f"{{{_within(base, _ATOM)}}}^{{{latex(exponent)}}}", _POWER
        case "Sum", (summand, first, last):
            limits = f"_{{{_name(tree.label)} = {latex(first)}}}^{{{latex(last)}}}"
            return rf"\sum{limits} {_within(summand, _PRODUCT)}", _SUM
        case "factorial", (operand,):
            return _within(operand, _ATOM) + "!", _POWER
        case sign, parts if sign in _BETWEEN:
            sides = (_within(part, _ATOM if part.op in _BETWEEN else _SUM) for part in parts)
            return f" {_BETWEEN[sign]} ".join(sides), _SUM
    return _CONSTANTS.get(tree.op) or _enclosed(tree), _ATOM


def _number(tree: Node) -> tuple[str, int]:
    size, sign = abs(tree.value), "-" * (tree.value < 0)
    if tree.label:
        digits, _, exponent = tree.label.lower().partition("e")
        return (rf"{digits} \cdot 10^{{{exponent}}}", _PRODUCT) if exponent else (digits, _ATOM)
    if size.denominator == 1:
        return f"{sign}{size}", _SUM if sign else _ATOM
    return rf"{sign}\frac{{{size.numerator}}}{{{size.denominator}}}", _SUM if sign else _PRODUCT


def _side_by_side(factors: list[tuple[str, int]]) -> str:
    if len(factors) < 2:
        return factors[0][0] if factors else "1"
    first, *rest = (text if own >= _PRODUCT else _fenced(text) for text, own in factors)
    # With no dot, 2 and 3 would be 23, and 2 and ½ a mixed number.
    return first + "".join(
        (r" \cdot " if re.match(r"\{*\d|\\frac", text) else r" \, ") + text for text in rest
    )


def _product(factors: tuple[Node, ...]) -> tuple[str, int]:
    """A divisor goes under all that stands before it."""
    if factors[0].op == "neg":
        text, tightness = _product((factors[0].args[0], *factors[1:]))
        return f"-{text if tightness >= _PRODUCT else _fenced(text)}", _SUM
    row: list[tuple[str, int]] = []
    for is_below, run in groupby(factors, lambda factor: factor.op == "inv"):
        if is_below:
            below = _side_by_side([_written(factor.args[0]) for factor in run])
            row = [(rf"\frac{{{_side_by_side(row)}}}{{{below}}}", _PRODUCT)]
        else:
            row += map(_written, run)
    return _side_by_side(row), _PRODUCT


def _enclosed(tree: Node) -> str:
    match tree.op, tree.args:
        case "sqrt", (radicand,):
            return rf"\sqrt{{{latex(radicand)}}}"
        case "root", (radicand, index):
            return rf"\sqrt[{{{latex(index)}}}]{{{latex(radicand)}}}"
        case "binomial", (top, bottom):
            return rf"\binom{{{latex(top)}}}{{{latex(bottom)}}}"
        case "log", (operand, base):
            return rf"\log_{{{latex(base)}}}{_fenced(latex(operand))}"
        case "matrix", rows:
            lines = r" \\ ".join(" & ".join(map(latex, row.args)) for row in rows)
            return rf"\begin{{pmatrix}} {lines} \end{{pmatrix}}"
    inside = ", ".join(map(latex, tree.args))
    if fences := tuple(tree.label) if tree.op == "interval" else _AROUND.get(tree.op):
        return _fenced(inside, *fences)
    return rf"\operatorname{{{'ln' if tree.op == 'log' else tree.op}}}{_fenced(inside)}"
