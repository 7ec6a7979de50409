"""The part of a Lean file that one question's proof takes up, read from the text alone. No mark
depends on it."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from proofcheck.course.problems import Question

_COMMENT = re.compile(r"--[^\n]*|/-.*?(?:-/|\Z)", re.S)
_DECLARATION = re.compile(
    r"^[ \t]*+(?:@\[[^\]\n]*+\]\s*+)?(?:(?:private|protected|public|noncomputable) +)*+"
    r"(?:(?P<kind>theorem|lemma|def|abbrev|instance|inductive|structure|class)\b"
    r" *+(?P<name>[^\s:({\[]*+)"
    r"|(?:example|end|namespace|section|variable)\b|#[a-z])",
    re.M,
)
_WORD = re.compile(r"[\w'.]+")


def _last_part(name: str) -> str:
    return name.rstrip(".").rpartition(".")[2]


class _Declaration(NamedTuple):
    text: str
    is_theorem: bool
    # Of its words outside comments.
    length: int
    mentions: set[str]


@lru_cache(maxsize=16)
def _declarations(text: str) -> Mapping[str, _Declaration]:
    code = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    starts = list(_DECLARATION.finditer(code))
    ends = [start.start() for start in starts[1:]] + [len(code)] * bool(starts)
    found = {}
    for start, end in zip(starts, ends, strict=True):
        own = code[start.start() : end].rstrip()
        if start["name"]:
            # The space before it may be a comment that was blanked out.
            first = start.start() + len(own) - len(own.lstrip())
            shown = text[first : start.start() + len(own)]
            words, is_theorem = _WORD.findall(own), start["kind"] in ("theorem", "lemma")
            mentions = set(map(_last_part, set(words)))
            found[_last_part(start["name"])] = _Declaration(shown, is_theorem, len(words), mentions)
    return found


def declares(question: Question, text: str) -> bool:
    return not _theorems_of(question).isdisjoint(_declarations(text))


def _theorems_of(question: Question) -> set[str]:
    exercises = (one for sheet in question.lean.values() for one in sheet.exercises)
    return {
        _last_part(name) for one in exercises if one.qid == question.id for name in one.theorems
    }


def excerpt_of(question: Question, text: str, track: str = "") -> tuple[str, int]:
    """Its theorems with the helpers that they name, and how many words the student added."""
    sheet = next((one for on, one in question.lean.items() if on == track or not track), None)
    own, given = _declarations(text), _declarations(sheet.starter if sheet else "")
    queue = list(_theorems_of(question) & own.keys())
    reached, words = set(queue), 0
    for name in queue:
        words += own[name].length - (given[name].length if name in given else 0)
        new = [used for used in own[name].mentions if used in own and used not in reached]
        # Of the starter's, a definition may be a hole that the student filled.
        new = [used for used in new if used not in given or not own[used].is_theorem]
        reached.update(new)
        queue += new
    return "\n\n".join(own[name].text for name in own if name in reached) or text, words
