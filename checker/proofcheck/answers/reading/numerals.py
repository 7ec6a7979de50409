"""The ways of writing a number that its digits alone do not settle."""

import re

from lark import Token

from proofcheck.answers.reading.syntax import Misread
from proofcheck.answers.verdict import Unreadable

_START = r"(?<![0-9A-Za-z.,_^])[1-9][0-9]{0,2}"
_END = r"(?![0-9])"
# LaTeX has ways to write a comma that is no list, so these hold anywhere.
_TYPESET_GROUPS = rf"{_START}(?:(?:\{{,\}}|,\\! ?)[0-9]{{3}})+{_END}"
# A single comma and no point could be a decimal mark: 1,000 is also 1.
_COMMA_GROUPS = rf"{_START}(?:(?:,[0-9]{{3}}){{2,}}|,[0-9]{{3}}(?=\.[0-9])){_END}(?!,[0-9])"
# 1 100/200 could be a mixed number, and 2^3 100 a product.
_SPACED_GROUPS = (
    r"(?:^|(?<=[=≈:]))[\s$+−-]*"
    rf"({_START}(?:(?:\\,|[ \u00a0\u2009\u202f])[0-9]{{3}})+)(?![0-9]|\s*/)"
)
_TAKES_A_LIST = r"(?i)max|min|log|binom|comb|choose|ncr|root|pow|sum|rational|frac\w*\("
_STRAY_COMMA = re.compile(r"[0-9],0[0-9]")

# Only what is counted one by one. A unit such as `thousand`, `percent` or `km` changes a value.
_COUNTED_WORDS = (
    "step iteration update epoch pass round try trial time term way case choice option outcome "
    "sample point item element entry row column root solution digit token parameter weight layer "
    "node vertex edge path operation evaluation comparison multiplication move day year unit"
)
_IRREGULAR_PLURALS = ("passes", "tries", "entries", "vertices", "people", "iters")
_COUNTED = {word + s for word in _COUNTED_WORDS.split() for s in ("", "s")} | {*_IRREGULAR_PLURALS}


def join_thousands(text: str, is_one_value: bool) -> str:
    """Turns separators into `_`, where they can be read in one way only."""
    if not re.search(r"[0-9][\s,{}\\!]+[0-9]{3}", text):
        return text
    text = re.sub(_TYPESET_GROUPS, lambda found: _joined(found[0]), text)
    if is_one_value and not re.search(_TAKES_A_LIST, text):
        text = re.sub(_COMMA_GROUPS, lambda found: _joined(found[0]), text)
    if is_one_value:
        text = re.sub(
            _SPACED_GROUPS, lambda found: found[0].replace(found[1], _joined(found[1])), text
        )
    return text


def _joined(digits: str) -> str:
    return re.sub("[^0-9]", "_", digits)


def refuse_stray_comma(text: str) -> None:
    if comma := _STRAY_COMMA.search(text):
        raise Unreadable(
            "A comma is a list or a decimal mark; write numbers as 1000 or 1/20 "
            f"(at character {comma.start() + 2})."
        )


def refuse_repeating_decimal(tokens: list[Token]) -> None:
    for first, *rest in zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False):
        is_bracketed = [token.type for token in rest] == ["OPEN", "NUMBER", "CLOSE"]
        touches = first.end_pos == rest[0].start_pos or first.endswith(".")
        if (
            first.type == "NUMBER"
            and "." in first
            and is_bracketed
            and touches
            and rest[1].isdigit()
        ):
            raise Misread(
                "This can be a repeating decimal or a product; write a fraction, or put `*` in",
                rest[0],
            )


def without_counted_word(tokens: list[Token], text: str, variables: tuple[str, ...]) -> list[Token]:
    """`132 steps` is 132."""
    word = re.search(r"(?<=[\s0-9])([A-Za-z]+)\s*$", text)
    if not word or word[1].lower() not in _COUNTED or word[1] in variables:
        return tokens
    value = [token for token in tokens if (token.start_pos or 0) < word.start()]
    return value if value and value[-1].type in ("NUMBER", "CLOSE", "BANG") else tokens


def caution_about_e(tokens: list[Token]) -> str:
    for token in tokens:
        if token.type == "NUMBER" and (parts := re.fullmatch(r"(.+)e([+-])(.+)", token)):
            factor, sign, rest = parts.groups()
            return (
                f"`{token}` was read as {factor}*10^({sign}{rest}); "
                f"for Euler's number, write `{factor}*e {sign} {rest}`."
            )
    return ""
