"""Read the text of an answer as the kind of answer that its question asks for."""

import re
from functools import lru_cache
from itertools import pairwise

from lark import Token

from proofcheck.answers.limits import MAX_CHARACTERS
from proofcheck.answers.reading import numerals
from proofcheck.answers.reading.compound import read_equation, read_matrix, read_set
from proofcheck.answers.reading.expressions import ExpressionReader
from proofcheck.answers.reading.labels import Labels
from proofcheck.answers.reading.markup import strip_markup
from proofcheck.answers.reading.regions import RegionReader
from proofcheck.answers.reading.syntax import (
    Misread,
    Syntax,
    TooDeep,
    limit_depth,
    parse,
    parts_of,
    rule_of,
)
from proofcheck.answers.reading.tokens import tokenize
from proofcheck.answers.reading.words import read_word
from proofcheck.answers.reading.working import Step, steps_of, values_in, without_element_labels
from proofcheck.answers.tree import ZERO, Link, Node, Reading, call, free_names, has_decimal, walk
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey

_TOML_RADIX_INTEGER = re.compile(r"0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+")
_SINGLE_VALUES = ("number", "expr")
_REVERSED = {">": "<", ">=": "<="}


@lru_cache(maxsize=1024)
def read_answer(key: AnswerKey, text: str) -> Reading:
    """Raises Unreadable, with the place and the way to write it."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"The answer is longer than {MAX_CHARACTERS:,} characters.")
    if key.type in ("bool", "choice"):
        return Reading(read_word(text, key.type))
    text = _plain_text(key, text)
    tokens = _tokens(key, text)
    steps = steps_of(tokens, key.type)
    if len(steps) > 1:
        steps = values_in(steps, _labels(key))
    # In working, the next step shows whether 0.1(6) is a product.
    numerals.refuse_repeating_decimal(steps[-1].tokens)
    trees = [_read_value(key, step.tokens) for step in steps]
    caution = numerals.caution_about_e(tokens)
    if len(trees) > 1 and _asks_for_a_polynomial(key):
        if ZERO in (trees[0], trees[-1]):
            place = 0 if trees[0] == ZERO else -1
            del trees[place], steps[place]
        else:
            caution = caution or "If that is an equation, move all its terms to the left."
    links = [
        Link(left, right, _is_approximate(step, text))
        for (left, right), step in zip(pairwise(trees), steps[1:], strict=True)
    ]
    last = _final_place(key, links)
    functions = frozenset(str(token) for token in steps[last].tokens if token.type == "FUNCTION")
    return Reading(trees[last], functions, tuple(links), caution)


def read_relations(key: AnswerKey, text: str) -> list[Node]:
    """`0 <= k <= n` as two relations, each `<`, `<=`, `=` or `!=`."""
    syntax = parse(_tokens(key, _plain_text(key, text)))
    parts = parts_of(syntax) if rule_of(syntax) == "chain" else []
    if not parts or any(sign in ("in", "->") for sign in parts[1::2]):
        raise Misread("Write a comparison, such as k <= n", syntax)
    sides = pairwise(map(ExpressionReader(key.variables).read, parts[::2]))
    return [
        call(_REVERSED[sign], right, left) if sign in _REVERSED else call(sign, left, right)
        for sign, (left, right) in zip(map(str, parts[1::2]), sides, strict=True)
    ]


def _plain_text(key: AnswerKey, text: str) -> str:
    if _TOML_RADIX_INTEGER.fullmatch(text) and not key.variables:
        text = str(int(text, 0))
    text = strip_markup(numerals.join_thousands(text, key.type in (*_SINGLE_VALUES, "equation")))
    if not text.strip():
        raise Unreadable("The answer is empty.")
    numerals.refuse_stray_comma(text)
    return text


def _tokens(key: AnswerKey, text: str) -> list[Token]:
    try:
        tokens = tokenize(text, key.variables, imaginary=bool(re.search(r"\bI\b", key.expect)))
    except RecursionError:
        raise TooDeep from None
    if key.type == "number":
        return numerals.without_counted_word(tokens, text, key.variables)
    return tokens


@lru_cache(maxsize=1024)
def _labels(key: AnswerKey) -> Labels:
    """Whatever an author puts before the `=` of `expect` is a name for the answer."""
    *own, value = steps_of(_tokens(key, _plain_text(key, key.expect)), key.type)
    in_use = {str(token) for token in value.tokens if token in (*key.variables, "pi", "e")}
    is_solved_for = key.type in ("set", "interval") and any(
        t.type == "RELATION" for t in value.tokens
    )
    return Labels(key, [step.tokens for step in own], set() if is_solved_for else in_use)


def _read_value(key: AnswerKey, tokens: list[Token]) -> Node:
    if key.type == "set":
        tokens = without_element_labels(tokens, _labels(key))
    try:
        tree = _read_syntax(key, parse(tokens, sets_of_numbers=key.type == "interval"))
    except RecursionError:
        raise TooDeep from None
    limit_depth(tree, lambda node: node.args)  # spelling out a function adds levels
    return tree


def _read_syntax(key: AnswerKey, syntax: Syntax) -> Node:
    match key.type:
        case "interval":
            return RegionReader(key.variables, key.variable).read(syntax)
        case "equation":
            return read_equation(syntax, key.variables)
        case "set":
            return read_set(syntax, key.variables)
        case "matrix" | "vector" | "basis":
            return read_matrix(syntax, key.variables, key.type)
    return ExpressionReader(key.variables).read(syntax)


def _is_approximate(step: Step, text: str) -> bool:
    return step.sign is not None and text.startswith(("≈", "\\approx"), step.sign.start_pos)


def _final_place(key: AnswerKey, links: list[Link]) -> int:
    """The last value is the answer, unless it only restates the one before as a decimal."""
    place = len(links)
    for link in reversed(links):
        if not (has_decimal(link.right) and (link.is_approximate or key.exact)):
            break
        place -= 1
    return place


def _asks_for_a_polynomial(key: AnswerKey) -> bool:
    """Then `= 0` is the usual way to give it. A key with a label asks for that quantity instead."""
    if key.type != "expr" or key.labels or "=" in key.expect:
        return False
    parts = [part for part in walk(read_answer(key, key.expect).tree) if free_names(part)]
    return any(part.op == "add" for part in parts) and all(map(_is_polynomial_operation, parts))


def _is_polynomial_operation(tree: Node) -> bool:
    if tree.op == "pow":
        return tree.args[1].op == "num" and tree.args[1].value.denominator == 1
    return tree.op in ("var", "add", "mul", "neg")
