"""Read the answers that are words: true or false, and a choice."""

import re

from proofcheck.answers.tree import Node
from proofcheck.answers.verdict import Unreadable

_TRUTH = {
    **dict.fromkeys(("true", "yes", "t", "y", "⊤", "\\top"), "true"),
    **dict.fromkeys(("false", "no", "f", "n", "⊥", "\\bot"), "false"),
}


def read_word(text: str, kind: str) -> Node:
    word = " ".join(text.lower().split())
    if kind == "choice":
        lettered = re.fullmatch(r"(?:option |choice )?[(\[]?(\w+)[)\]]?", word)
        word = lettered[1] if lettered else word
        return Node("word", label=word.encode("unicode_escape").decode())
    word = word.strip("'\"!")
    if word not in _TRUTH:
        raise Unreadable("Answer true or false.")
    return Node("word", label=_TRUTH[word])
