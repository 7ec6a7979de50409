"""Read the text of an answer as the kind of answer that its question asks for."""

import re

from proofcheck.answers.limits import MAX_CHARACTERS
from proofcheck.answers.reading.compound import read_equation, read_matrix, read_set
from proofcheck.answers.reading.expressions import ExpressionReader
from proofcheck.answers.reading.labels import drop_labels
from proofcheck.answers.reading.markup import strip_markup
from proofcheck.answers.reading.regions import RegionReader
from proofcheck.answers.reading.syntax import Syntax, TooDeep, limit_depth, parse
from proofcheck.answers.reading.tokens import tokenize
from proofcheck.answers.reading.words import read_word
from proofcheck.answers.tree import Node, Reading
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey

_TOML_RADIX_INTEGER = re.compile(r"0x[0-9a-fA-F]+|0o[0-7]+|0b[01]+")
_THOUSANDS = re.compile(r"[0-9],0[0-9]")


def read_answer(key: AnswerKey, text: str) -> Reading:
    """Raises Unreadable, with the place and the way to write it."""
    if len(text) > MAX_CHARACTERS:
        raise Unreadable(f"The answer is longer than {MAX_CHARACTERS:,} characters.")
    if _TOML_RADIX_INTEGER.fullmatch(text) and not key.variables:
        text = str(int(text, 0))
    text = strip_markup(text)
    if not text.strip():
        raise Unreadable("The answer is empty.")
    if key.type in ("bool", "choice"):
        return Reading(read_word(text, key.type))
    if comma := _THOUSANDS.search(text):
        raise Unreadable(
            "A comma is a list or a decimal mark; write numbers as 1000 or 1/20 "
            f"(at character {comma.start() + 2})."
        )
    try:
        tokens = tokenize(text, key.variables, imaginary=bool(re.search(r"\bI\b", key.expect)))
        if key.type != "equation":
            tokens = drop_labels(tokens, key.variables, key.type)
        tree = _read_syntax(key, parse(tokens, sets_of_numbers=key.type == "interval"))
    except RecursionError:
        raise TooDeep from None
    limit_depth(tree, lambda node: node.args)  # spelling out a function adds levels
    return Reading(tree, frozenset(str(token) for token in tokens if token.type == "FUNCTION"))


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
