"""Cut an answer at its `=` signs, into labels, formulas and the values that must be checked."""

from itertools import pairwise
from typing import NamedTuple

from lark import Token

from proofcheck.answers.reading.labels import Labels, is_unknown, stem_of
from proofcheck.answers.reading.syntax import Misread

_JOINTS = ("RELATION", "AND", "OR", "COMMA", "SUCH")
_LIST_JOINTS = ("AND", "OR", "COMMA")


class Step(NamedTuple):
    sign: Token | None  # the one before it
    tokens: list[Token]


def steps_of(tokens: list[Token], kind: str) -> list[Step]:
    """Only the `Answer:` is cut from a list or a condition, whose `=` signs are its own."""
    signs = ("=", ":", "in") if kind in ("interval", "set") else ("=", ":", "->")
    places = _joints(tokens, _JOINTS)
    cuts = [place for place in places if tokens[place] in signs]
    is_point = kind == "interval" and bool(cuts) and _is_number(tokens[cuts[-1] + 1 :])
    if kind == "equation" or cuts != places or is_point:
        cuts = [place for place in places[:1] if tokens[place] == ":"]
    steps = []
    for start, end in pairwise((-1, *cuts, len(tokens))):
        sign, part = tokens[start] if start >= 0 else None, tokens[start + 1 : end]
        if sign and not part:
            raise Misread(f"The answer must follow `{sign}`", sign)
        steps += [Step(sign, part)] if part else []
    return steps


def values_in(steps: list[Step], labels: Labels) -> list[Step]:
    """The steps that are left when the labels, and formulas that cannot be checked, are not."""
    values: list[Step] = []
    label: list[Token] = []
    for step, (sign, _) in pairwise(steps):
        assert sign
        if not values and labels.is_label(step.tokens, sign):
            label += step.tokens
        elif sign != "=":
            raise labels.refusal(step.tokens[0])
        elif not _is_formula(step.tokens, labels.key.variables):
            values.append(step)
        elif not label:
            raise labels.refusal(step.tokens[0])
        elif not labels.is_harmless_formula(step.tokens, label):
            raise Misread(
                "This step could change what the answer says, and cannot be checked; "
                "give one answer, with numbers in its working",
                step.tokens[0],
            )
    return [*values, steps[-1]]


def without_element_labels(tokens: list[Token], labels: Labels) -> list[Token]:
    """`x = 1 or x = 2` and `x_1 = 1, x_2 = 2` list a set, but `x = 1, y = 2` does not."""
    elements: list[Token] = []
    stems = set()
    for start, end in pairwise((-1, *_joints(tokens, _LIST_JOINTS), len(tokens))):
        joint, element = tokens[max(start, 0) : start + 1], tokens[start + 1 : end]
        if not element and joint == [","] and tokens[end : end + 1] in (["and"], ["or"]):
            continue  # 1, 2, and 3
        match steps_of(element, "set"):
            case [(None, label), (Token() as sign, element)]:
                stems.add(stem_of(label))
                if len(stems) > 1 or not labels.is_label(label, sign):
                    raise labels.refusal(label[0])
        elements += joint + element
    return elements


def _joints(tokens: list[Token], kinds: tuple[str, ...]) -> list[int]:
    """The places of some kinds of token, outside all brackets."""
    places, depth = [], 0
    for place, token in enumerate(tokens):
        depth += (token.type == "OPEN") - (token.type == "CLOSE")
        if depth == 0 and token.type in kinds:
            places.append(place)
    return places


def _is_number(tokens: list[Token]) -> bool:
    return bool(tokens) and tokens[0].type in ("NUMBER", "SIGN", "PAIR", "FUNCTION")


def _is_formula(tokens: list[Token], variables: tuple[str, ...]) -> bool:
    """Whether it has a name that the question lacks. T, U and R are signs of matrices and sets."""
    if any(token == "sum" for token in tokens):
        return False
    return any(is_unknown(token, (*variables, "T", "U", "R")) for token in tokens)
