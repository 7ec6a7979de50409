"""Tell a label, which only names the answer, from text that would change what it says."""

import re
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from lark import Token

from proofcheck.answers.reading.functions import function_named
from proofcheck.answers.reading.markup import strip_markup
from proofcheck.answers.reading.names import GREEK, constant_named, spelling
from proofcheck.answers.reading.syntax import Misread
from proofcheck.answers.reading.tokens import tokenize
from proofcheck.course.answer_key import AnswerKey

_ORNAMENTS = (
    "\\hat",
    "\\widehat",
    "\\bar",
    "\\tilde",
    "\\vec",
    "\u0302",
    "\u0303",
    "\u0304",
    "\u20d7",
)
_STARS = ("*", "\\star", "⋆", "★")
_PRIMES = {"'": "'", "′": "'", "’": "'", "\\prime": "'", "″": "''", '"': "''"}
_OPERATORS = {"∇": "grad", "\\nabla": "grad", "Delta": "Delta"}
# The argument of these is an event or a random variable, so it may do arithmetic.
_STATISTICS = ("P", "Pr", "E", "Var", "Cov", "H", "I", "KL")
_DERIVATIVE = re.compile(r"(?:frac)?(d|∂|\\partial)[A-Za-z]+/?\1[A-Za-z]\w*")
# Words that do arithmetic, deny or bound, and so cannot be part of a name.
_LOADED_WORDS = (
    "not no non never neither isnt except excluding without outside wrong false incorrect "
    "minus plus times over negative negated opposite inverse reciprocal twice thrice half double "
    "doubled triple halved square squared cube cubed root power percent of per by "
    "less more than least most above below under then so but if else maybe"
)
_LOADED = frozenset(_LOADED_WORDS.split())


class Name(NamedTuple):
    """x_3, x(3) and x[3] are one name, whose stem is x and whose script is 3."""

    stem: str
    script: str = ""


class Labels:
    """What may stand before the answer to one question."""

    def __init__(self, key: AnswerKey, own: list[list[Token]], in_use: set[str]) -> None:
        """`own` are the labels in the key's `expect`, and `in_use` the variables of its value."""
        self.key, self.in_use = key, in_use
        named = [tokenize(strip_markup(text), key.variables, False) for text in key.labels]
        self._spellings = {_spelt(label) for label in (*named, *own)}
        self._names = [name for label in named if (name := _name_in(label))]
        self._formulas = [_symbols(label) for label in (*named, *own) if not _name_in(label)]

    def is_label(self, tokens: list[Token], sign: Token) -> bool:
        """Raises Misread at the name of some other quantity."""
        if _spelt(tokens) in self._spellings:
            return True
        name = _name_in(tokens)
        if name is None or (name.stem in self.in_use and not _has_subscript(tokens)):
            return False
        if name.stem in ("e", "pi", "i") and len(tokens) > 1 and not _has_subscript(tokens):
            return False
        if tokens[-1] == "*" and _are_apart(*tokens[-2:]) and not _are_apart(tokens[-1], sign):
            return False  # x *= 2
        if self.key.type == "interval" and self.key.variable:
            is_the_set = sign != "in" and (_is_words(name) or re.fullmatch("[A-Z]", name.stem))
            if not is_the_set and name.stem != _name_of(self.key.variable).stem:
                raise Misread(f"Write the answer in `{self.key.variable}`", tokens[0])
        elif self.key.labels and not (_is_words(name) or self._is_asked_for(name)):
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
        own_names = _symbols([piece[0] for piece in _pieces(_plain(label))])
        if symbols & (own_names | _LOADED) or symbols in self._formulas:
            return False
        if not all(map(_can_be_in_a_formula, tokens)) or tokens.count(Token("BAR", "|")) % 2:
            return False
        unknown = (i for i, token in enumerate(tokens) if is_unknown(token, self.key.variables))
        place = next(unknown, 0)
        before = tokens[place - 1]
        is_second = place > 0 and _are_apart(before, tokens[place])
        return not (is_second and before.type in ("NUMBER", "NAME", "CLOSE", "BANG"))

    def _is_asked_for(self, name: Name) -> bool:
        """A name may leave the index out, have a letter for it, or add a word such as `max`."""
        if not self._names:
            parts = (_name_of(symbol) for formula in self._formulas for symbol in formula)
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
    return name.stem if (name := _name_in(label)) else _spelt(label)


def _is_words(name: Name) -> bool:
    return len(name.stem) > 2 and name.stem.isalpha() and name.stem not in GREEK.values()


def _is_run_together(word: str) -> bool:
    """xy is a product, and sinx a function of x."""
    if len(word) > 1 and (word in ascii_lowercase or set(word) <= set("xyz")):
        return True
    applied = re.fullmatch(f"(.+?)([uvwxyz]|{'|'.join(GREEK.values())})", word)
    return applied is not None and function_named(applied[1]) is not None


def _can_be_in_a_formula(token: Token) -> bool:
    is_mark = token in (*_ORNAMENTS, *_STARS, *_PRIMES, *_OPERATORS)
    return is_mark or token.type not in ("BAD", "SETOP", "REGION")


def _are_apart(left: Token, right: Token) -> bool:
    return (left.end_pos or 0) < (right.start_pos or 0)


def _has_subscript(tokens: list[Token]) -> bool:
    return any(token.type == "SUB" or (token.type == "NAME" and "_" in token) for token in tokens)


def _symbols(tokens: list[Token]) -> set[str]:
    return {spelling(token) for token in tokens if token.type == "NAME"}


def _spelt(tokens: list[Token]) -> str:
    """One spelling for θ₁ − θ₀ and theta_1 - theta_0."""
    pieces = _pieces(_plain(tokens))
    if [piece[0].type for piece in pieces] == ["PAIR", "OPEN", "OPEN"]:
        return "/".join(_spelt(piece[1:-1]) for piece in pieces[1:])
    text = "".join(spelling(token) for piece in pieces for token in piece)
    return re.sub(r"\((\w+)\)", r"\1", text)


def _plain(tokens: list[Token]) -> list[Token]:
    """Without hats, a star, `lim`, and braces around one sign."""
    plain: list[Token] = []
    for token in (token for token in tokens if token not in _ORNAMENTS):
        plain.append(token)
        if plain[-3::2] == ["{", "}"] and "frac" not in plain:
            plain[-3:] = [plain[-2]]
    if len(plain) > 1 and plain[-1] in _STARS:
        plain = plain[: -2 if plain[-2].type == "CARET" else -1]
    pieces = _pieces(plain)
    for place, (mark, script) in enumerate(pairwise(pieces)):
        if mark == ["^"] and script[:2] == ["{", "("] and script[-2:] == [")", "}"]:  # x^{(3)}
            pieces[place : place + 2] = [Token("SUB", "_")], script[1:-1]
        elif mark == ["^"] and len(script) > 2 and set(script[1:-1]) <= _PRIMES.keys():
            pieces[place + 1] = script[1:-1]
    if len(pieces) > 1 and re.fullmatch(r"\\?lim(_.*)?", plain[0]):
        pieces = pieces[3 if pieces[1][0].type == "SUB" else 1 :]
    return [token for piece in pieces for token in piece]


def _pieces(tokens: list[Token]) -> list[list[Token]]:
    """Single tokens, and bracketed groups."""
    pieces: list[list[Token]] = []
    depth = 0
    for token in tokens:
        if depth <= 0:
            pieces.append([])
        pieces[-1].append(token)
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
    return pieces


def _name_of(word: str) -> Name:
    stem, _, index = re.sub(r"^([A-Za-z]+)(?=[0-9])", r"\1_", word).partition("_")
    return Name(spelling(stem), "oo" if constant_named(index) == "oo" else index)


def _class_of(piece: list[Token]) -> str:
    """One character for each piece, so that the shape of a name is a regular expression."""
    first = piece[0]
    if first in _OPERATORS or first in _PRIMES:
        return "D" if first in _OPERATORS else "'"
    if first.type == "OPEN":
        return {"(": "G", "[": "G", "{": "B"}.get(first, "?")
    return {"NAME": "N", "NUMBER": "0", "SUB": "_", "CARET": "^"}.get(first.type, "?")


def _name_in(tokens: list[Token]) -> Name | None:
    """None unless the tokens are one name: x_3, f'(w), ∇f, dy/dx, step size or (p, q)."""
    pieces = _pieces(_plain(tokens))
    shape = "".join(map(_class_of, pieces))
    if _DERIVATIVE.fullmatch(_spelt(tokens)):
        return Name(_spelt(tokens))
    if shape == "G":
        names = pieces[0][1:-1:2]
        is_tuple = len(names) > 1 and set(pieces[0][2:-1:2]) == {","}
        in_order = names == sorted(names) and all(name.type == "NAME" for name in names)
        return Name(_spelt(tokens)) if is_tuple and in_order else None
    if re.fullmatch("NN+", shape):
        return _phrase([piece[0] for piece in pieces])
    found = re.fullmatch(r"(D?)([ND])(?:\^?'+)?(_[N0BG])?'*(G?)", shape)
    if not found:
        return None
    stem, index = _name_of(pieces[found.start(2)][0])
    if stem.lower() in _LOADED or constant_named(stem) == "oo" or _is_run_together(stem):
        return None
    scripts = [pieces[found.end(part) - 1] for part in (3, 4) if found[part]]
    if found[4] and stem not in _STATISTICS and not _is_argument_list(pieces[-1][1:-1], stem):
        return None
    index += "".join(_spelt(script[1:-1] or script) for script in scripts)
    operator = _OPERATORS[pieces[0][0]] + ":" if found[1] else ""
    primes = "".join(_PRIMES.get(piece[0], "") for piece in pieces)
    return Name(operator + stem + primes, index)


def _is_argument_list(tokens: list[Token], function: str) -> bool:
    """x(x + 1) is a product, and f(-x) another function."""
    shape = "".join(token if token in ("-", ",") else _class_of([token]) for token in tokens)
    return function not in tokens and bool(re.fullmatch("(N|-?0)(,(N|-?0))*", shape))


def _phrase(words: list[Token]) -> Name | None:
    """`step size`, or `step size eta`, which is the name eta."""
    *description, last = words
    if any(word.lower() in _LOADED for word in words):
        return None
    if not all(_is_words(Name(word)) for word in description):
        return None
    return _name_of(last)
