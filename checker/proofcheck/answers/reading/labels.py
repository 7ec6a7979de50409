"""Drop what only names the answer: the `x_3 =` of `x_3 = 1/8`."""

from lark import Token

from proofcheck.answers.reading.names import constant_named
from proofcheck.answers.reading.syntax import Misread

_NEVER_IN_A_LABEL = ("RELATION", "AND", "OR", "COMMA", "SUCH")
_NEGATIONS = ("not", "¬", "\\not", "\\neg")


def drop_labels(tokens: list[Token], variables: tuple[str, ...], kind: str) -> list[Token]:
    """Also drops the formula in `kappa = L/mu = 10`, whose names the question does not have."""
    signs = ("=", ":", "in") if kind in ("interval", "set") else ("=", ":", "->")
    is_first = True
    while True:
        outside = _outside_brackets(tokens)
        place = next((i for i in outside if tokens[i].type in _NEVER_IN_A_LABEL), None)
        if place is None or tokens[place] not in signs or (tokens[place] == ":" and place != 1):
            return tokens
        label, rest = tokens[:place], tokens[place + 1 :]
        if label and not _names_something(label, variables):
            return tokens
        if label and is_first and _does_arithmetic(tokens, [i for i in outside if i < place]):
            return tokens
        if not rest:
            raise Misread(f"The answer must follow `{tokens[place]}`", tokens[place])
        if kind == "interval" and _is_condition(rest):
            return tokens
        tokens, is_first = rest, False


def _outside_brackets(tokens: list[Token]) -> list[int]:
    places, depth = [], 0
    for place, token in enumerate(tokens):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if depth == 0:
            places.append(place)
    return places


def _names_something(label: list[Token], variables: tuple[str, ...]) -> bool:
    if any(token.lower() in _NEGATIONS for token in label) or label[-1] in ("/", "!", "+", "-"):
        return False
    if label[0].type == "NAME" and (len(label) == 1 or label[:2] == ["E", "["]):
        return constant_named(label[0]) != "oo"
    return any(
        token.type == "BAD"
        or (token.type == "NAME" and token not in variables and not constant_named(token))
        for token in label
    )


def _does_arithmetic(tokens: list[Token], places: list[int]) -> bool:
    """In `2x = 1/8` or `-x = 1/8`, the right side is not the value of what was asked for."""
    return tokens[0].type == "SIGN" or any(
        tokens[place].type == "NUMBER" and tokens[place - 1].type not in ("CARET", "SUB")
        for place in places
    )


def _is_condition(rest: list[Token]) -> bool:
    return rest[0].type == "NUMBER" or any(
        rest[place].type in ("AND", "OR", "RELATION") for place in _outside_brackets(rest)
    )
