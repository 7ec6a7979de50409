"""Read a set of real numbers: intervals, unions, inequalities or set-builder form."""

from proofcheck.answers.reading.expressions import ExpressionReader
from proofcheck.answers.reading.names import Names, constant_named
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
from proofcheck.answers.tree import INFINITY, MINUS_INFINITY, Node, call, interval

_REALS = interval(MINUS_INFINITY, INFINITY)
_MIRRORED = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "=": "=", "!=": "!="}
_HOW = "Write an interval such as (1, 2] or [3, oo), or an inequality such as 1 < x <= 2"


class RegionReader:
    def __init__(self, variables: tuple[str, ...], unknown: str | None) -> None:
        self.variables = variables
        self.expressions = ExpressionReader(variables)
        self.unknown = unknown  # the name that inequalities are in; the first one seen, if None

    def read(self, syntax: Syntax) -> Node:
        parts = parts_of(syntax)
        match rule_of(syntax):
            case "REGION":
                return _REALS if syntax == "reals" else Node("set")
            case "NAME" if syntax == "R":
                return _REALS
            case "group":
                return self._group(syntax)
            case "region" if parts[1] != "over":
                return self._set_operation(*parts)
            case "sum" if len(parts) == 3 and parts[1] == "-" and brackets_of(parts[2]):
                return call("without", self.read(parts[0]), self.read(parts[2]))
            case "either":
                return _union(self.read(parts[0]), self.read(parts[2]))
            case "both" | "builder":
                return _intersection(self._bound_name(parts[0]), self.read(parts[2]))
            case "chain":
                return self._chain(parts)
            case "items" if all(rule_of(entry) == "chain" for entry in listed(syntax)):
                return call("conditions", *map(self.read, listed(syntax)))
        raise Misread(_HOW, syntax)

    def _set_operation(self, left: Syntax, operator: Syntax, right: Syntax) -> Node:
        if rule_of(left) == "region" and parts_of(left)[1] != operator:
            raise Misread("Use brackets to show which set operation comes first", operator)
        operands = self.read(left), self.read(right)
        return _union(*operands) if operator == "union" else call(str(operator), *operands)

    def _bound_name(self, syntax: Syntax) -> Node:
        """What stands before the bar of a set-builder: x, x in R or x > 0."""
        return _REALS if self._is_unknown(syntax) else self.read(syntax)

    def _group(self, group: Syntax) -> Node:
        brackets, entries = brackets_of(group), entries_of(group)
        if len(entries) == 1 and brackets in ("()", "{}") and _is_region(entries[0]):
            return self.read(entries[0])
        if brackets == "{}":
            return call("set", *map(self.expressions.read, entries))
        if len(entries) > 2:
            raise Misread("An interval has two ends; write 1/2, not the decimal comma 0,5", group)
        if len(entries) < 2 or brackets[0] not in "([]" or brackets[1] not in ")][":
            raise Misread(_HOW, group)
        low, high = map(self.expressions.read, entries)
        return interval(low, high, brackets[0] == "[", brackets[1] == "]")

    def _is_unknown(self, syntax: Syntax) -> bool:
        if rule_of(syntax) != "NAME":
            return False
        name = str(syntax)
        if self.unknown and Names([self.unknown]).variable(name):
            return True
        if name in self.variables or constant_named(name):
            return False
        if self.unknown:
            raise Misread(f"Write the inequality in `{self.unknown}`, not `{name}`", syntax)
        self.unknown = name
        return True

    def _chain(self, parts: list[Syntax]) -> Node:
        sides, relations = parts[::2], [str(relation) for relation in parts[1::2]]
        if relations == ["in"] and self._is_unknown(sides[0]):
            return self.read(sides[1])
        places = [place for place, side in enumerate(sides) if self._is_unknown(side)]
        if not places and self.unknown is None:  # a key may list the unknown in its `vars`
            places = [place for place, side in enumerate(sides) if side in self.variables][:1]
        is_solved = (len(sides), places) in ((2, [0]), (2, [1]), (3, [1]))
        if not (is_solved and _MIRRORED.keys() >= set(relations)):
            raise Misread("Solve for the variable, so that it stands alone: 1 < x <= 2", parts[1])
        if places == [0]:
            return self._solutions(relations[0], sides[1])
        region = self._solutions(_MIRRORED[relations[0]], sides[0])
        if len(sides) == 2:
            return region
        if {relation[0] for relation in relations} not in ({"<"}, {">"}):
            raise Misread("Both signs of a double inequality must point the same way", parts[3])
        return _intersection(region, self._solutions(relations[1], sides[2]))

    def _solutions(self, relation: str, bound: Syntax) -> Node:
        end = self.expressions.read(bound)
        if relation == "=":
            return call("set", end)
        below = interval(MINUS_INFINITY, end, high_closed=relation == "<=")
        above = interval(end, INFINITY, low_closed=relation == ">=")
        return {"<": below, ">": above, "!": _union(below, above)}[relation[0]]


def _is_region(syntax: Syntax) -> bool:
    is_interval = rule_of(syntax) == "group" and len(entries_of(syntax)) == 2
    logical = rule_of(syntax) in ("builder", "either", "both", "chain", "region")
    logical = logical and parts_of(syntax)[1] != "over"
    return is_interval or logical or first_token(syntax).type == "REGION"


def _union(*regions: Node) -> Node:
    pieces = (region.args if region.op == "union" else (region,) for region in regions)
    return call("union", *(piece for group in pieces for piece in group))


def _intersection(left: Node, right: Node) -> Node:
    if left == _REALS:
        return right
    if left.op == right.op == "interval":
        for above, below in ((left, right), (right, left)):
            if above.args[1] == INFINITY and below.args[0] == MINUS_INFINITY:
                closed = above.label[0] == "[", below.label[1] == "]"
                return interval(above.args[0], below.args[1], *closed)
    return call("intersection", left, right)
