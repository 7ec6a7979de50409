"""Read the answers that hold several expressions: equations, sets, matrices and bases."""

from lark import Tree

from proofcheck.answers.reading.expressions import GROUPING, ExpressionReader, factors_of
from proofcheck.answers.reading.syntax import (
    Misread,
    Syntax,
    brackets_of,
    entries_of,
    first_token,
    listed,
    parts_of,
    rule_of,
)
from proofcheck.answers.tree import Node, call, multiply

Rows = list[list[Node]]
_LIST_BRACKETS = (*GROUPING, "⟨⟩")
_ROW_ENDS = (";", "\\\\")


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
    """The values in `1, 2` or in `1 or 2`."""
    if rule_of(syntax) in ("items", "either", "both"):
        return [value for part in parts_of(syntax)[::2] for value in _solutions(part)]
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
                return self.grid(parts[1]) if _is_wrapper(syntax) else self._inside(parts[1])
            case "power" if parts[2] == "T" or entries_of(parts[2]) == ["T"]:
                rows = self.grid(parts[0])
                if len(set(map(len, rows))) > 1:
                    raise Misread("The rows have different lengths", syntax)
                if _is_written_across(parts[0]):  # [1, 2]^T is the usual way to write a column
                    return [[entry] for row in rows for entry in row]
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
            return list(map(self._row, entries))
        separators = _separators(inside)
        if not any(mark in _ROW_ENDS for mark in separators):
            values = list(map(self.expressions.read, entries))
            is_row = "&" in separators and self.kind == "matrix"
            return [values] if is_row else [[value] for value in values]
        rows: Rows = [[]]
        for entry, mark in zip(entries, [*separators, ","], strict=True):
            rows[-1].append(self.expressions.read(entry))
            rows += [[]] if mark in _ROW_ENDS else []
        return rows

    def _row(self, row: Syntax) -> list[Node]:
        marks = [mark for inside in parts_of(row)[1:-1] for mark in _separators(inside)]
        if brackets_of(row) not in _LIST_BRACKETS or any(mark in _ROW_ENDS for mark in marks):
            raise Misread("Write a matrix by rows, as [[1, 2], [3, 4]]", row)
        return list(map(self.expressions.read, entries_of(row)))


def _separators(inside: Syntax) -> list[Syntax]:
    return parts_of(inside)[1::2] if rule_of(inside) == "items" else []


def _is_wrapper(group: Syntax) -> bool:
    """Brackets that only enclose a matrix, and add no level to it."""
    inside = parts_of(group)[1]
    if rule_of(inside) == "group" and first_token(inside) == "\\[":
        return True
    return brackets_of(group) == "()" and brackets_of(inside) in ("", "[]") and _holds_list(inside)


def _is_written_across(syntax: Syntax) -> bool:
    """A flat list, or one row of a LaTeX matrix."""
    if rule_of(syntax) != "group":
        return rule_of(syntax) != "power" and any(map(_is_written_across, parts_of(syntax)))
    if not (entries_of(syntax) and _holds_list(syntax)) or _is_wrapper(syntax):
        return any(map(_is_written_across, entries_of(syntax)))
    has_rows = any(mark in _ROW_ENDS for mark in _separators(parts_of(syntax)[1]))
    return not has_rows and not any(map(_is_row, entries_of(syntax)))


def _is_row(syntax: Syntax) -> bool:
    return brackets_of(syntax) == "[]" or (bool(brackets_of(syntax)) and _holds_list(syntax))


def _holds_list(syntax: Syntax) -> bool:
    if rule_of(syntax) == "group":
        return brackets_of(syntax) == "[]" or len(entries_of(syntax)) > 1
    scalable = rule_of(syntax) in ("term", "run", "signed", "power")
    return scalable and any(map(_holds_list, parts_of(syntax)))
