"""Read the answers that are words: true or false, and a choice."""

import re

from proofcheck.answers.reading.markup import strip_markup
from proofcheck.answers.tree import Node
from proofcheck.answers.verdict import Unreadable

_TRUTH = {
    **dict.fromkeys(("true", "yes", "t", "y", "⊤", "\\top"), "true"),
    **dict.fromkeys(("false", "no", "f", "n", "⊥", "\\bot"), "false"),
}
_NEGATED = re.compile(r"(?:^|[^\w\\])[!~¬][\s(\\{'\"]*\w")


def read_word(text: str, kind: str) -> Node:
    if _NEGATED.search(text):
        raise Unreadable("Give the answer itself, with no sign of negation in front.")
    word = " ".join(strip_markup(text).lower().split())
    word = re.sub(r"^(?:the )?answer(?: is:?| ?[:=]) ?", "", word)
    if not word:
        raise Unreadable("The answer is empty.")
    if kind == "choice":
        lettered = re.fullmatch(r"(?:option |choice )?[(\[]?(\w+)[)\]]?", word)
        word = lettered[1] if lettered else word
        return Node("word", label=word.encode("unicode_escape").decode())
    word = word.rstrip("'\"!").lstrip("'\"")
    if word not in _TRUTH:
        raise Unreadable("Answer true or false.")
    return Node("word", label=_TRUTH[word])
