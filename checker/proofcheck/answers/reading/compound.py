"""Read the answers that hold several expressions: equations, sets, matrices and bases."""

from lark import Tree

from proofcheck.answers.reading.expressions import GROUPING, ExpressionReader, factors_of
from proofcheck.answers.reading.syntax import (
    Misread,
    Syntax,
    brackets_of,
    entries_of,
    listed,
    parts_of,
    rule_of,
)
from proofcheck.answers.tree import Node, call, multiply

Rows = list[list[Node]]
_LIST_BRACKETS = (*GROUPING, "⟨⟩")


def read_equation(syntax: Syntax, variables: tuple[str, ...]) -> Node:
    match parts_of(syntax):
        case [left, "=", right]:
            return call("equation", *map(ExpressionReader(variables).read, (left, right)))
    raise Misread("Write an equation, with exactly one `=`", syntax)


def read_set(syntax: Syntax, variables: tuple[str, ...]) -> Node:
    if syntax == "empty":
        return Node("set")
    elements = []
    for entry in entries_of(syntax) if brackets_of(syntax) == "{}" else _solutions(syntax):
        if len(entries_of(entry)) > 1 and brackets_of(entry):
            raise Misread("Write a set in braces: {1, 2, 3}", entry)
        signs = list(entry.scan_values(lambda t: t == "±")) if isinstance(entry, Tree) else []
        readings = ("+", "-") if len(signs) == 1 else (None,)
        elements += [ExpressionReader(variables, sign).read(entry) for sign in readings]
    return call("set", *elements)


def _solutions(syntax: Syntax) -> list[Syntax]:
    """The values in `1, 2` or in `x = 1 or x = 2`."""
    parts = parts_of(syntax)
    if rule_of(syntax) in ("items", "either", "both"):
        return [value for part in parts[::2] for value in _solutions(part)]
    match parts:
        case [name, "=", value] if rule_of(name) == "NAME":
            return [value]
    return [syntax]


def read_matrix(syntax: Syntax, variables: tuple[str, ...], kind: str) -> Node:
    """A flat list is a column, as in `ol`. The rows of a basis are its vectors."""
    reader = _GridReader(ExpressionReader(variables), kind)
    rows = reader.basis(syntax) if kind == "basis" else reader.grid(syntax)
    if len({len(row) for row in rows}) > 1:
        raise Misread("The rows have different lengths", syntax)
    flat = kind == "vector" and all(len(row) == 1 for row in rows)
    return Node("matrix", tuple(call("row", *row) for row in rows), "flat" if flat else "")


class _GridReader:
    def __init__(self, expressions: ExpressionReader, kind: str) -> None:
        self.expressions, self.kind = expressions, kind

    def basis(self, syntax: Syntax) -> Rows:
        vectors = entries_of(syntax) if brackets_of(syntax) in _LIST_BRACKETS else listed(syntax)
        if not all(map(_holds_list, vectors)):
            vectors = [syntax]
        return [self._vector(vector) for vector in vectors]

    def _vector(self, syntax: Syntax) -> list[Node]:
        rows = self.grid(syntax)
        if len(rows) > 1 and any(len(row) > 1 for row in rows):
            raise Misread("Write a basis as a list of vectors: [[1, 0], [0, 1]]", syntax)
        return [entry for row in rows for entry in row]

    def grid(self, syntax: Syntax) -> Rows:
        parts = parts_of(syntax)
        match rule_of(syntax):
            case "group" if brackets_of(syntax) in _LIST_BRACKETS and len(parts) == 3:
                is_wrapped = brackets_of(syntax) == "()" and brackets_of(parts[1]) == "[]"
                return self.grid(parts[1]) if is_wrapped else self._inside(parts[1])
            case "power" if parts[2] == "T" or entries_of(parts[2]) == ["T"]:
                rows = self.grid(parts[0])
                if all(len(row) == 1 for row in rows) or len(set(map(len, rows))) > 1:
                    return rows  # [1, 2]^T is the usual way to write a column
                return [list(column) for column in zip(*rows, strict=True)]
            case "signed" if parts[0] == "-":
                return [[call("neg", entry) for entry in row] for row in self.grid(parts[1])]
            case "term" | "run" if _holds_list(syntax):
                return self._scaled(syntax)
        raise Misread("Write a vector as [1, 2] and a matrix by rows, as [[1, 2], [3, 4]]", syntax)

    def _scaled(self, syntax: Syntax) -> Rows:
        factors = factors_of(syntax)
        grid = next((f for f in factors if f[0] == "*" and _holds_list(f[1])), None)
        if grid is None:
            raise Misread("A list cannot be a divisor", syntax)
        scale = self.expressions.product([factor for factor in factors if factor is not grid])
        return [[multiply(scale, entry) for entry in row] for row in self.grid(grid[1])]

    def _inside(self, inside: Syntax) -> Rows:
        entries = listed(inside)
        if all(_is_row(entry) for entry in entries):
            return [list(map(self.expressions.read, entries_of(entry))) for entry in entries]
        separators = parts_of(inside)[1::2] if len(entries) > 1 else []
        if not any(mark in (";", "\\\\") for mark in separators):
            values = list(map(self.expressions.read, entries))
            is_row = "&" in separators and self.kind == "matrix"
            return [values] if is_row else [[value] for value in values]
        rows: Rows = [[]]
        for entry, mark in zip(entries, [*separators, ","], strict=True):
            rows[-1].append(self.expressions.read(entry))
            rows += [[]] if mark in (";", "\\\\") else []
        return rows


def _is_row(syntax: Syntax) -> bool:
    return brackets_of(syntax) == "[]" or (bool(brackets_of(syntax)) and _holds_list(syntax))


def _holds_list(syntax: Syntax) -> bool:
    if rule_of(syntax) == "group":
        return brackets_of(syntax) == "[]" or len(entries_of(syntax)) > 1
    scalable = rule_of(syntax) in ("term", "run", "signed", "power")
    return scalable and any(map(_holds_list, parts_of(syntax)))
