"""The tree that an answer is read into.

Expressions: `num`, `var`, the constants `pi`, `E`, `I` and `oo`, `add`, `mul`, `neg`, `inv` (a
divisor), `pow`, a function by its name, and `Sum` (summand, first, last; the label is its index).
Around them: `equation`, `set`, `matrix` of `row`s, `interval` (the label is its two brackets),
`union`, `intersection`, `without`, `conditions` (inequalities with commas between), and `word`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple


class Node(NamedTuple):
    op: str
    args: tuple[Node, ...] = ()
    label: str = ""  # a name, or a decimal as it was typed
    value: Fraction = Fraction(0)

    def map(self, change: Callable[[Node], Node]) -> Node:
        return self._replace(args=tuple(map(change, self.args))) if self.args else self


class Link(NamedTuple):
    """One step of working: two values with `=` or `≈` between them."""

    left: Node
    right: Node
    is_approximate: bool


class Reading(NamedTuple):
    tree: Node
    functions: frozenset[str] = frozenset()  # as typed, before any was spelt out
    working: tuple[Link, ...] = ()
    caution: str = ""  # for an answer that fails: what may have been meant otherwise


def number(value: Fraction | int) -> Node:
    return Node("num", value=Fraction(value))


def variable(name: str) -> Node:
    return Node("var", label=name)


def call(op: str, *args: Node) -> Node:
    return Node(op, args)


ZERO, ONE, TWO, MINUS_ONE = map(number, (0, 1, 2, -1))
# Operations on sets of numbers for which `ol` has no sign.
SET_OPERATIONS = ("intersection", "without", "conditions")
CONTAINERS = ("equation", "set", "matrix", "row", "interval", "union", *SET_OPERATIONS)
INFINITY = Node("oo")
MINUS_INFINITY = call("neg", INFINITY)


def add(*terms: Node) -> Node:
    return Node("add", terms) if len(terms) > 1 else terms[0] if terms else ZERO


def multiply(*factors: Node) -> Node:
    return Node("mul", factors) if len(factors) > 1 else factors[0] if factors else ONE


def subtract(left: Node, right: Node) -> Node:
    return add(left, call("neg", right))


def divide(top: Node, bottom: Node) -> Node:
    return multiply(top, call("inv", bottom))


def interval(low: Node, high: Node, low_closed: bool = False, high_closed: bool = False) -> Node:
    opening = "[" if low_closed and not is_infinite(low) else "("
    closing = "]" if high_closed and not is_infinite(high) else ")"
    return Node("interval", (low, high), opening + closing)


def is_infinite(tree: Node) -> bool:
    return tree in (INFINITY, MINUS_INFINITY)


def walk(tree: Node) -> Iterator[Node]:
    pending = [tree]
    while pending:
        node = pending.pop()
        yield node
        pending.extend(reversed(node.args))


def entries(tree: Node) -> Iterator[Node]:
    """The expressions in an answer of any kind."""
    if tree.op in CONTAINERS:
        for part in tree.args:
            yield from entries(part)
    else:
        yield tree


def uses(tree: Node, *ops: str) -> bool:
    return any(node.op in ops for node in walk(tree))


def has_decimal(tree: Node) -> bool:
    return any(node.op == "num" and node.label for node in walk(tree))


def free_names(tree: Node) -> set[str]:
    if tree.op == "var":
        return {tree.label}
    names = [free_names(arg) for arg in tree.args]
    if tree.op == "Sum":
        names[0].discard(tree.label)
    return set().union(*names)


def shared(tree: Node, seen: dict[Node, Node]) -> Node:
    """The same tree, in which equal parts are one object."""
    if tree not in seen:
        seen[tree] = tree.map(lambda arg: shared(arg, seen))
    return seen[tree]


def replaced(tree: Node, parts: Mapping[Node, Node]) -> Node:
    return parts[tree] if tree in parts else tree.map(lambda arg: replaced(arg, parts))


def substitute(tree: Node, values: Mapping[str, Node]) -> Node:
    if tree.op == "var":
        return values.get(tree.label, tree)
    if tree.op == "Sum" and tree.label in values:
        outer = {name: value for name, value in values.items() if name != tree.label}
        limits = (substitute(limit, values) for limit in tree.args[1:])
        return tree._replace(args=(substitute(tree.args[0], outer), *limits))
    return tree.map(lambda arg: substitute(arg, values))
