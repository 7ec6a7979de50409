"""Recognise the name of a quantity, however it is spelt: x_3, f'(w), dy/dx, step size."""

import re
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from lark import Token

from proofcheck.answers.reading.functions import function_named
from proofcheck.answers.reading.names import GREEK, constant_named, spelling

_ORNAMENTS = ("\\hat", "\\widehat", "\\bar", "\\tilde", "\\vec", *"\u0302\u0303\u0304\u20d7")
_STARS = ("*", "\\star", "⋆", "★")
_PRIMES = {"'": "'", "′": "'", "’": "'", "\\prime": "'", "″": "''", '"': "''"}
_OPERATORS = {"∇": "grad", "\\nabla": "grad", "Delta": "Delta"}
MARKS = (*_ORNAMENTS, *_STARS, *_PRIMES, *_OPERATORS)
# The argument of these is an event or a random variable, so it may do arithmetic.
_STATISTICS = ("P", "Pr", "E", "Var", "Cov", "H", "I", "KL")
_DERIVATIVE = re.compile(r"(?:frac)?(d|∂|\\partial)[A-Za-z]+/?\1[A-Za-z]\w*")
# Words that deny, bound or do arithmetic. Those of the second list can be names on their own.
_NEVER_NAMES = (
    "not no non never neither isnt except excluding without outside wrong false incorrect minus "
    "plus negative negated twice thrice half double doubled triple halved squared cubed "
    "less more than least most above below over under then so but if else maybe"
)
_NAMES_ONLY_ALONE = (
    "times opposite inverse reciprocal square cube power percent absolute third quarter"
)
LOADED = frozenset(f"{_NEVER_NAMES} {_NAMES_ONLY_ALONE}".split())


class Name(NamedTuple):
    """x_3, x(3) and x[3] are one name, whose stem is x and whose script is 3."""

    stem: str
    script: str = ""


def is_words(name: Name) -> bool:
    return len(name.stem) > 2 and name.stem.isalpha() and name.stem not in GREEK.values()


def _is_run_together(word: str) -> bool:
    """xy is a product, and sinx a function of x."""
    if len(word) > 1 and (word in ascii_lowercase or set(word) <= set("xyz")):
        return True
    applied = re.fullmatch(f"(.+?)([uvwxyz]|{'|'.join(GREEK.values())})", word)
    return applied is not None and function_named(applied[1]) is not None


def spelt(tokens: list[Token]) -> str:
    """One spelling for θ₁ − θ₀ and theta_1 - theta_0."""
    pieces = _pieces(_plain(tokens))
    if [piece[0].type for piece in pieces] == ["PAIR", "OPEN", "OPEN"]:
        return "/".join(spelt(piece[1:-1]) for piece in pieces[1:])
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


def name_of(word: str) -> Name:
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


def name_in(tokens: list[Token]) -> Name | None:
    """None unless the tokens are one name: x_3, f'(w), ∇f, dy/dx, step size or (p, q)."""
    pieces = _pieces(_plain(tokens))
    shape = "".join(map(_class_of, pieces))
    if _DERIVATIVE.fullmatch(spelt(tokens)):
        return Name(spelt(tokens))
    if shape == "G":
        names = pieces[0][1:-1:2]
        is_tuple = len(names) > 1 and set(pieces[0][2:-1:2]) == {","}
        in_order = names == sorted(names) and all(name.type == "NAME" for name in names)
        return Name(spelt(tokens)) if is_tuple and in_order else None
    if re.fullmatch("NN+", shape):
        return _phrase([piece[0] for piece in pieces])
    found = re.fullmatch(r"(D?)([ND])(?:\^?'+)?(_[N0BG])?'*(G?)", shape)
    if not found:
        return None
    stem, index = name_of(pieces[found.start(2)][0])
    if (
        stem.lower() in _NEVER_NAMES.split()
        or constant_named(stem) == "oo"
        or _is_run_together(stem)
    ):
        return None
    scripts = [pieces[found.end(part) - 1] for part in (3, 4) if found[part]]
    if found[4] and stem not in _STATISTICS and not _is_argument_list(pieces[-1][1:-1], stem):
        return None
    index += "".join(spelt(script[1:-1] or script) for script in scripts)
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
    if any(word.lower() in LOADED for word in words):
        return None
    if not all(word == "of" or is_words(Name(word)) for word in description):
        return None
    return name_of(last)


def leading_names(label: list[Token]) -> list[Token]:
    """The f of f(w), but not the w."""
    return [piece[0] for piece in _pieces(_plain(label)) if piece[0].type == "NAME"]
