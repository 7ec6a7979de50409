"""A key with its maths read: what crosses to the worker, which therefore needs no parser."""

from typing import NamedTuple

from proofcheck.answers.key import AnswerKey
from proofcheck.answers.tree import Node


class Question(NamedTuple):
    key: AnswerKey
    expected: Node
    ranges: dict[str, Node]  # the intervals of the key's `range`
