"""What the variables of a question may be, and what else is known of them."""

from __future__ import annotations

import math
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from proofcheck.answers.tree import Node


class End(NamedTuple):
    at: Fraction | float  # a float only when infinite
    reached: bool = False


class Span(NamedTuple):
    low: End = End(-math.inf)
    high: End = End(math.inf)

    def holds(self, value: Fraction | float) -> bool:
        above = value > self.low.at or (value == self.low.at and self.low.reached)
        return above and (value < self.high.at or (value == self.high.at and self.high.reached))

    @property
    def is_nonnegative(self) -> bool:
        return self.low.at >= 0

    @property
    def is_positive(self) -> bool:
        return self.is_nonnegative and not self.holds(0)


def closed(low: Fraction | float, high: Fraction | float) -> Span:
    ends = (End(x) if abs(x) == math.inf else End(Fraction(x), True) for x in (low, high))
    return Span(*ends)


class Scope(NamedTuple):
    """A span may be a hair too wide, at an irrational end. A fact then gives the end exactly."""

    spans: Mapping[str, Span | None] = {}  # None: a complex variable
    whole: frozenset[str] = frozenset()
    real: bool = False  # even roots and logarithms of negative numbers are undefined
    facts: tuple[Node, ...] = ()

    def assuming(self, *facts: Node) -> Scope:
        return self._replace(facts=tuple(dict.fromkeys((*self.facts, *facts))))

    def with_index(self, name: str) -> Scope:
        return self._replace(spans={**self.spans, name: Span()}, whole=self.whole | {name})


def is_whole(tree: Node, scope: Scope) -> bool:
    """True when the form of the tree makes it an integer."""
    match tree.op:
        case "num":
            return tree.value.denominator == 1
        case "var":
            return tree.label in scope.whole
        case "add" | "mul" | "Abs" | "factorial" | "binomial":
            return all(is_whole(arg, scope) for arg in tree.args)
        case "pow" if is_plainly_nonnegative(tree.args[1], scope):
            return all(is_whole(arg, scope) for arg in tree.args)
    return tree.op in ("floor", "sign")


def is_plainly_nonnegative(tree: Node, scope: Scope) -> bool:
    """True when the form of the tree shows it, so that the solver need not be loaded."""
    match tree.op:
        case "num":
            return tree.value >= 0
        case "var":
            return (scope.spans.get(tree.label) or Span()).is_nonnegative
        case "add" | "mul":
            return all(is_plainly_nonnegative(arg, scope) for arg in tree.args)
    return tree.op in ("Abs", "pi")
