"""Tell a label, which only names the answer, from text that would change what it says."""

import re
from itertools import pairwise

from lark import Token

from proofcheck.answers.reading.markup import strip_markup
from proofcheck.answers.reading.names import constant_named, spelling
from proofcheck.answers.reading.quantities import (
    LOADED,
    MARKS,
    Name,
    is_words,
    leading_names,
    name_in,
    name_of,
    spelt,
)
from proofcheck.answers.reading.syntax import Misread, parse
from proofcheck.answers.reading.tokens import tokenize
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey


class Labels:
    """What may stand before the answer to one question."""

    def __init__(self, key: AnswerKey, own: list[list[Token]], in_use: set[str]) -> None:
        """`own` are the labels in the key's `expect`, and `in_use` the variables of its value."""
        self.key, self.in_use = key, in_use
        named = [tokenize(strip_markup(text), key.variables, False) for text in key.labels]
        self._spellings = {spelt(label) for label in (*named, *own)}
        self._names = [name for label in named if (name := name_in(label))]
        self._formulas = [_symbols(label) for label in (*named, *own) if not name_in(label)]

    def is_label(self, tokens: list[Token], sign: Token) -> bool:
        """Raises Misread at the name of some other quantity."""
        if spelt(tokens) in self._spellings:
            return True
        name = name_in(tokens)
        after = tokens[1].type if len(tokens) > 1 else None
        if name is None or (tokens[0] in self.in_use and after in (None, "OPEN")):
            return False
        if tokens[0] in ("e", "pi", "i") and after == "OPEN":
            return False
        if tokens[-1] == "*" and _are_apart(*tokens[-2:]) and not _are_apart(tokens[-1], sign):
            return False  # x *= 2
        if self.key.type == "interval" and self.key.variable:
            is_the_set = sign != "in" and (is_words(name) or re.fullmatch("[A-Z]", name.stem))
            if not is_the_set and name.stem != name_of(self.key.variable).stem:
                raise Misread(f"Write the answer in `{self.key.variable}`", tokens[0])
        elif self.key.labels and not (is_words(name) or self._is_asked_for(name)):
            raise self.refusal(tokens[0])
        return True

    def refusal(self, where: Token) -> Misread:
        if self.key.labels:
            return Misread(
                f"The question asks for `{self.key.labels[0]}`, and this names something else; "
                "write that name, or the value alone",
                where,
            )
        return Misread("Only a plain name may stand before the answer; give the value alone", where)

    def is_harmless_formula(self, tokens: list[Token], label: list[Token]) -> bool:
        """The L/mu of `kappa = L/mu = 10` cannot be checked, as the key has no L or mu. It must
        not be a second statement, hold the label itself, or be a garbled formula of the key."""
        symbols = _symbols(tokens)
        own_names = _symbols(leading_names(label))
        if symbols & (own_names | LOADED) or symbols in self._formulas:
            return False
        if not _is_one_expression(tokens):
            return False
        unknown = (i for i, token in enumerate(tokens) if is_unknown(token, self.key.variables))
        place = next(unknown, 0)
        before = tokens[place - 1]
        is_second = place > 0 and _are_apart(before, tokens[place])
        return not (is_second and before.type in ("NUMBER", "NAME", "CLOSE", "BANG"))

    def _is_asked_for(self, name: Name) -> bool:
        """A name may leave the index out, have a letter for it, or add a word such as `max`."""
        if not self._names:
            parts = (name_of(symbol) for formula in self._formulas for symbol in formula)
            return all(part.stem != name.stem for part in parts)
        for asked in (asked for asked in self._names if asked.stem == name.stem):
            is_general = asked.script.isdigit() and len(name.script) == 1 and name.script.isalpha()
            if name.script in ("", asked.script) or is_general:
                return True
            if not asked.script and name.script.isalpha():
                return True
        return False


def is_unknown(token: Token, variables: tuple[str, ...]) -> bool:
    is_name = token.type == "NAME" and token not in variables and not constant_named(token)
    return is_name or token.type == "BAD"


def stem_of(label: list[Token]) -> str:
    return name.stem if (name := name_in(label)) else spelt(label)


def _is_one_expression(tokens: list[Token]) -> bool:
    """With each prime, hat or raised star taken for a name."""
    plain = [
        token.update("NAME") if token in MARKS and (token != "*" or before == "^") else token
        for before, token in pairwise((tokens[0], *tokens))
    ]
    try:
        parse(plain)
    except Unreadable:
        return False
    return not any(token.type in ("SETOP", "REGION") for token in tokens)


def _are_apart(left: Token, right: Token) -> bool:
    return (left.end_pos or 0) < (right.start_pos or 0)


def _symbols(tokens: list[Token]) -> set[str]:
    return {spelling(token) for token in tokens if token.type == "NAME"}
