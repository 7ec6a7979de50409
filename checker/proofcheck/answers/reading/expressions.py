"""Turn syntax into an expression, and refuse what people read in two ways."""

from fractions import Fraction
from itertools import islice, pairwise

from lark import Token

from proofcheck.answers.limits import MAX_DIGITS, MAX_NODES
from proofcheck.answers.reading.functions import FUNCTIONS
from proofcheck.answers.reading.names import Names, constant_named
from proofcheck.answers.reading.syntax import (
    Misread,
    Syntax,
    brackets_of,
    entries_of,
    first_token,
    last_token,
    parts_of,
    rule_of,
)
from proofcheck.answers.tree import (
    INFINITY,
    MINUS_INFINITY,
    ONE,
    Node,
    add,
    call,
    divide,
    multiply,
    variable,
    walk,
)

GROUPING = ("()", "[]", "{}")
_BRACKET_FUNCTIONS = {"||": "Abs", "⌊⌋": "floor", "⌈⌉": "ceiling"}
_ROOT_SIGNS = ("sqrt", "cbrt", "fourthroot")
_NOT_A_VALUE = {
    "items": "A comma is a list or a decimal mark; give one value, such as 1/2 or 1000",
    "either": "Give one answer, not a choice of answers",
    "both": "Give one answer, not several",
    "chain": "Give one value, with no inequality sign, and no `=` inside brackets",
    "builder": "Write a ratio with `/`",
}
# Constants as they are written when a variable has taken their name.
_SPELT_OUT = {"E": call("exp", ONE), "I": call("sqrt", call("neg", ONE))}

Factor = tuple[str, Syntax]  # `*` or `/`, and what follows it


class ExpressionReader:
    def __init__(self, variables: tuple[str, ...], plus_minus: str | None = None) -> None:
        self.variables = variables
        self.plus_minus = plus_minus  # the sign to read `±` as, where it is allowed

    def read(self, syntax: Syntax) -> Node:
        parts = parts_of(syntax)
        match rule_of(syntax):
            case "NUMBER":
                return _number(first_token(syntax))
            case "NAME":
                return self._name(first_token(syntax))
            case "sum":
                rest = map(self._signed, parts[1::2], parts[2::2])
                return add(self.read(parts[0]), *rest)
            case "signed":
                return self._signed(*parts)
            case "term" | "run" | "sigma":
                return self.product(factors_of(syntax))
            case "power":
                return self._power(parts[0], self.read(parts[2]))
            case "factorial":
                if rule_of(parts[0]) == "factorial" or _is_bare_call(parts[0]):
                    raise Misread("Use brackets to show what `!` applies to", parts[1])
                return call("factorial", self.read(parts[0]))
            case "region" if parts[1] == "over":
                return divide(self.read(parts[0]), self.read(parts[2]))
            case "group":
                return self._group(syntax)
            case "pair":
                return _apply(first_token(syntax), [self.read(part) for part in parts[1:]])
            case "call":
                return self._call(*parts)
        fault = _NOT_A_VALUE.get(rule_of(syntax), "Give a single value here, not a set")
        raise Misread(fault, parts[1] if parts else syntax)

    def product(self, factors: list[Factor]) -> Node:
        """A summation sign takes all the factors after it."""
        read = []
        for place, (operator, factor) in enumerate(factors):
            is_sum = rule_of(factor) == "sigma"
            tree = self._sigma(factor, factors[place + 1 :]) if is_sum else self.read(factor)
            read.append(call("inv", tree) if operator == "/" else tree)
            if is_sum:
                break
        return multiply(*read)

    def _name(self, name: Token) -> Node:
        if name in self.variables:
            return variable(str(name))
        constant = constant_named(name)
        if constant is None or (len(name) == 1 and name.islower() and constant in self.variables):
            raise Misread(Names(self.variables).explain_unknown(str(name)), name)
        if constant in self.variables:
            return _SPELT_OUT.get(constant, Node(constant))
        return Node(constant)

    def _signed(self, sign: Syntax, operand: Syntax) -> Node:
        chosen = self.plus_minus if sign == "±" else sign
        if chosen is None:
            raise Misread("`±` gives two answers; choose one", sign)
        tree = self.read(operand)
        if chosen == "+":
            return tree
        return INFINITY if tree == MINUS_INFINITY else call("neg", tree)

    def _power(self, base: Syntax, exponent: Node) -> Node:
        if _is_bare_call(base):  # ln 10^6 is ln(10^6)
            head, argument = parts_of(base)
            return self._headed(head, [call("pow", self.read(argument), exponent)])
        return call("pow", self.read(base), exponent)

    def _group(self, group: Syntax) -> Node:
        brackets, inside = brackets_of(group), parts_of(group)[1:-1]
        if not inside:
            raise Misread("These brackets are empty", group)
        tree = self.read(inside[0])
        if brackets in _BRACKET_FUNCTIONS:
            return call(_BRACKET_FUNCTIONS[brackets], tree)
        if brackets not in GROUPING:
            raise Misread(f"`{brackets[0]}` is closed by `{brackets[1]}`", last_token(group))
        return tree

    def _call(self, head: Syntax, argument: Syntax) -> Node:
        arguments = entries_of(argument) if brackets_of(argument) in GROUPING else [argument]
        if first_token(head) == "sum":
            return self._sum_call(head, arguments)
        is_wrapped = len(arguments) == 1 and brackets_of(arguments[0]) in GROUPING
        if is_wrapped and first_token(head) in ("max", "min"):
            arguments = entries_of(arguments[0])
        return self._headed(head, [self.read(argument) for argument in arguments])

    def _headed(self, head: Syntax, arguments: list[Node]) -> Node:
        """Apply a function that may carry a base or a power: log_2, sin^2."""
        if len(parts_of(head)) == 1:
            return _apply(first_token(head), arguments)
        inner, mark, script = parts_of(head)
        if mark == "_" and first_token(head) in ("log", "root"):
            return self._headed(inner, [*arguments, self.read(script)])
        if mark == "^" and (exponent := self.read(script)).op == "num":
            return call("pow", self._headed(inner, arguments), exponent)
        raise Misread(f"Write `{first_token(head)}(x)`, with nothing before the bracket", mark)

    def _sum_call(self, head: Syntax, arguments: list[Syntax]) -> Node:
        is_grouped = len(arguments) == 2 and brackets_of(arguments[1]) in GROUPING
        limits = entries_of(arguments[1]) if is_grouped else arguments[1:]
        if len(limits) != 3 or rule_of(limits[0]) != "NAME" or len(parts_of(head)) > 1:
            raise Misread("Write a sum as Sum(term, (k, first, last))", head)
        return self._sum(str(limits[0]), [("*", arguments[0])], limits[1], limits[2])

    def _sigma(self, sigma: Syntax, summand: list[Factor]) -> Node:
        _, _, below, _, last = parts_of(sigma)
        match [parts_of(entry) for entry in entries_of(below)]:
            case [[index, "=", first]] if rule_of(index) == "NAME" and summand:
                return self._sum(str(index), summand, first, last)
        raise Misread(r"Write a sum as \sum_{k=first}^{last} term", sigma)

    def _sum(self, index: str, summand: list[Factor], first: Syntax, last: Syntax) -> Node:
        if summand[0][0] == "/":
            raise Misread("The term to be summed is missing", summand[0][1])
        term = ExpressionReader((*self.variables, index)).product(summand)
        return Node("Sum", (term, self.read(first), self.read(last)), index)


def factors_of(syntax: Syntax) -> list[Factor]:
    """The factors of a product, written with signs or side by side."""
    parts = parts_of(syntax)
    if rule_of(syntax) == "run":
        for left, right in pairwise(parts):
            _check_side_by_side(left, right)
        return [("*", part) for part in parts]
    if rule_of(syntax) != "term":
        return [("*", syntax)]
    factors = factors_of(parts[0])
    for operator, operand in zip(parts[1::2], parts[2::2], strict=True):
        if operator == "/":
            _check_division(factors[-1][1], operator, operand)
            factors.append(("/", operand))
        else:
            factors += factors_of(operand)
    return factors


def _unsigned(syntax: Syntax) -> Syntax:
    while rule_of(syntax) == "signed":
        syntax = parts_of(syntax)[1]
    return syntax


def _is_bare_call(syntax: Syntax) -> bool:
    """A function whose argument has no brackets: sin x."""
    return rule_of(syntax) == "call" and rule_of(parts_of(syntax)[1]) not in ("group", "pair")


def _ends_in_bare_call(syntax: Syntax) -> Syntax | None:
    syntax = _unsigned(syntax)
    if rule_of(syntax) == "run":
        syntax = parts_of(syntax)[-1]
    if rule_of(syntax) == "power":
        syntax = parts_of(syntax)[0]
    return syntax if _is_bare_call(syntax) else None


def _check_division(left: Syntax, slash: Syntax, right: Syntax) -> None:
    divisor = _unsigned(right)
    if rule_of(divisor) == "run" and first_token(divisor).type != "SIGMA":
        raise Misread("a/b c can mean (a/b)*c or a/(b*c); write one of those", slash)
    bare = _ends_in_bare_call(left)
    if bare and first_token(bare) not in _ROOT_SIGNS and first_token(right).type != "FUNCTION":
        raise Misread(f"Put brackets around the argument of {first_token(bare)}", bare)


def _check_side_by_side(left: Syntax, right: Syntax) -> None:
    end, start = last_token(left), first_token(right)
    if rule_of(left) == "sigma":
        return
    if (bare := _ends_in_bare_call(left)) and start.type != "FUNCTION":
        raise Misread(f"Put brackets around the argument of {first_token(bare)}", bare)
    if rule_of(left) == "NUMBER" and _is_numeral_fraction(right):
        raise Misread("This can be a mixed number or a product; put `+` or `*` in", right)
    touches = (end.end_pos or 0) >= (start.start_pos or 0)
    # TeX reads \sqrt81 as the root of 8, times 1, which nobody means.
    if start.type == "NUMBER" and (end.type != "CLOSE" or (end == "}" and touches)):
        raise Misread(
            "A number follows with no sign before it; write 1 + 1/2 for a mixed number, "
            "`*` for a product, and no spaces inside a number",
            right,
        )
    if rule_of(left) == "power" and end.type != "CLOSE" and start.type == "NAME":
        base, _, exponent = parts_of(left)
        is_monomial = rule_of(exponent) == "NUMBER" and base not in ("e", "E")
        if touches and not (is_monomial and rule_of(base) != "NUMBER"):
            raise Misread("a^bc can mean a^(b*c) or a^b*c; write one of those", right)


def _is_numeral_fraction(syntax: Syntax) -> bool:
    return first_token(syntax) == "frac" and all(
        [rule_of(entry) for entry in entries_of(part)] == ["NUMBER"]
        for part in parts_of(syntax)[1:]
    )


def _number(token: Token) -> Node:
    exponent = token.lower().partition("e")[2]
    if exponent and abs(int(exponent)) > MAX_DIGITS:
        raise Misread(f"This number has more than {MAX_DIGITS:,} digits", token)
    return Node("num", label="" if token.isdigit() else str(token), value=Fraction(token))


def _apply(name: Token, arguments: list[Node]) -> Node:
    counts, build = FUNCTIONS.get(name, (range(0), call))
    if len(arguments) not in counts:
        raise Misread(f"`{name}` does not take {len(arguments)} argument(s)", name)
    tree = build(*arguments)
    # Spelling out max or tanh repeats its arguments, which doubles the size at each level.
    if next(islice(walk(tree), MAX_NODES, None), None):
        raise Misread("The answer has too many terms", name)
    return tree
