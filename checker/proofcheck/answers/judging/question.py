"""A key with its maths read: what crosses to the worker, which therefore needs no parser."""

from typing import NamedTuple

from proofcheck.answers.tree import Node
from proofcheck.course.answer_key import AnswerKey


class Question(NamedTuple):
    key: AnswerKey
    expected: Node
    ranges: dict[str, Node]  # the intervals of the key's `range`
    assumptions: tuple[Node, ...] = ()  # each `<`, `<=`, `=` or `!=` of two expressions
