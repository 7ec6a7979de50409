"""Read the maths in a key. What is unreadable there is the author's fault."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from proofcheck.answers.judging.question import Question
from proofcheck.answers.reading.reader import read_answer, read_relations
from proofcheck.answers.tree import Node
from proofcheck.answers.verdict import Unreadable
from proofcheck.course.answer_key import AnswerKey, KeyFault

_RANGE = AnswerKey("interval", expect="R")


@lru_cache(maxsize=1024)
def read_question(key: AnswerKey) -> tuple[Question, list[tuple[Question, str]]]:
    """The question, and for each canary with advice a question that expects the canary."""
    ranges = {v.name: _range(v.name, v.range) for v in key.declared if v.range is not None}
    if key.variable and key.variable_range is not None:
        ranges[key.variable] = _range(key.variable, key.variable_range)
    with _blaming("assume"):
        assumptions = tuple(each for text in key.assume for each in read_relations(key, text))
    question = Question(key, _read(key, "expect", key.expect), ranges, assumptions)
    canaries = [(_read(key, "reject", canary.answer), canary.advice) for canary in key.canaries]
    return question, [(question._replace(expected=c), advice) for c, advice in canaries if advice]


def _read(key: AnswerKey, field: str, text: str) -> Node:
    with _blaming(field):
        return read_answer(key, text).tree


@contextmanager
def _blaming(field: str) -> Iterator[None]:
    try:
        yield
    except Unreadable as fault:
        # The text is not quoted: a student may see this message.
        raise KeyFault(f"`{field}` is unreadable: {fault}") from None


def _range(name: str, text: str) -> Node:
    tree = _read(_RANGE, f"range.{name}", text)
    if tree.op != "interval":
        raise KeyFault(f"`range.{name}` must be one interval, such as '[0, 1)'")
    return tree
