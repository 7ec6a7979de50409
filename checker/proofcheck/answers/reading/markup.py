"""Take away what only styles an answer. Every character keeps its place, for messages."""

import re
import unicodedata

_LOOKALIKES = {
    **dict.fromkeys("−–—‐‑‒", "-"),
    **dict.fromkeys("×·⋅∙•∗", "*"),
    **dict.fromkeys("÷∕", "/"),
    **dict.fromkeys("∣‖", "|"),
    **dict.fromkeys("$`~\u200b\u200c\u200d\u2060\u2061\u2062\ufeff", " "),
    "ˆ": "^",
    "ℝ": "ℝ",
}
# Superscripts, fractions and circled digits also have plain forms, but those change the meaning.
_MERE_STYLES = ("<font>", "<wide>", "<small>", "<compat>", "<noBreak>")

_WRAPPER = re.compile(
    r"\\(?:text(?:rm|bf|it|tt)?|math(?:rm|bf|it|sf)|operatorname\*?|boldsymbol|mbox|boxed)\s*\{"
)
_LAYOUT = re.compile(
    r"(\\\\|\\(?:left|right|[bB]igg?[lr])\s*(?:\\?\||\\[vV]ert))|\\(?:left|right|middle|[bB]igg?[lrm]?|displaystyle|textstyle|(?:no)?limits|q?quad)"
    r"(?![A-Za-z])|\\[,;:! ()\[\]]|\b(?:math|np|numpy|sp|sympy)\.(?=[A-Za-z])"
    r"|\b(?:Matrix|array)(?=\()"
)
_BRACED_LETTER = re.compile(r"\{(\s*\\?[A-Za-z]+\s*)\}(?=_)")
_POWER_THEN_SUBSCRIPT = re.compile(r"(\^(?:\w|\{[^{}]*\}))(_(?:\w|\{[^{}]*\}))")
_FULL_STOP = re.compile(r"(?<!\.)\.(?=\s*$)")


def strip_markup(text: str) -> str:
    # `\ {` and `R \ (` are set differences, not LaTeX spaces.
    text = re.sub(r"(?<!\\)\\(?= +\{)|(?<=[Rℝ] )\\(?= +[(\[])", "∖", text)
    text = re.sub(r"~(?=\s*=)", "¬", text)  # MATLAB's `not equal`, and no space
    text = "".join(map(_plain_character, text))
    while wrapper := _WRAPPER.search(text):
        text = _unwrap(text, wrapper)
    text = _LAYOUT.sub(lambda found: found[1] or " " * len(found[0]), text)
    text = _BRACED_LETTER.sub(r" \1 ", text)
    text = _POWER_THEN_SUBSCRIPT.sub(r"\2\1", text)
    return _FULL_STOP.sub(" ", text)


def _plain_character(character: str) -> str:
    if character in _LOOKALIKES or character.isascii():
        return _LOOKALIKES.get(character, character)
    plain = unicodedata.normalize("NFKC", character)
    styled = unicodedata.decomposition(character).startswith(_MERE_STYLES)
    return plain if styled and len(plain) == 1 else character


def _unwrap(text: str, wrapper: re.Match[str]) -> str:
    before, rest = text[: wrapper.start()] + " " * (len(wrapper[0]) - 1), text[wrapper.end() :]
    depth = 1
    for place, character in enumerate(rest):
        depth += (character == "{") - (character == "}")
        if depth == 0:
            inside, after = rest[:place], rest[place + 1 :]
            is_word = re.fullmatch(r"[\sA-Za-z\\]*", inside)
            is_whole_answer = before.rstrip()[-1:] in ("", "=") and not after.strip()
            if is_word or is_whole_answer:  # other braces hold part of a formula together
                return f"{before} {inside} {after}"
            break
    return before + "{" + rest
