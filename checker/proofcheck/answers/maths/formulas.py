"""Trees as z3 formulas.

z3 decides polynomials, absolute values and roots. Any other function becomes a new unknown, of
which it is told only true things.
"""

import math
from collections import defaultdict
from contextlib import suppress
from fractions import Fraction
from typing import Any, TypeAlias

import z3

from proofcheck.answers.maths.core import reciprocal
from proofcheck.answers.maths.evaluate import Point, real_bounds
from proofcheck.answers.maths.facts import CONNECTIVES, conditions, odd, whole
from proofcheck.answers.maths.normal_form import integer_quotient
from proofcheck.answers.maths.scope import Scope, is_whole
from proofcheck.answers.tree import Node, call, free_names, number, walk

Term: TypeAlias = Any  # a z3 expression

_HIGHEST_DEGREE = 12
_CONSTANT_BITS = 48
_MODEL_DIGITS = 40


class NotReal(Exception):
    pass


def _constant(value: Fraction | float) -> Term:
    return z3.RealVal(str(value))


def _power(base: Term, exponent: int) -> Term:
    return z3.Product([base] * exponent) if exponent else z3.RealVal(1)


def _same_sign(left: Term, right: Term) -> Term:
    return z3.And((left > 0) == (right > 0), (left < 0) == (right < 0))


class Problem:
    """Translates trees. An axiom about a function says nothing where that has no real value."""

    def __init__(self, scope: Scope, with_integers: bool) -> None:
        self.scope, self.with_integers = scope, with_integers
        self.has_integers = False
        self.axioms: list[Term] = []
        self._terms: dict[Node, Term] = {}
        self._uses: dict[str, list[tuple[list[Term], Term]]] = defaultdict(list)
        self._exp_graph: list[tuple[Term, Term]] = [(z3.RealVal(0), z3.RealVal(1))]

    def denial(self, claim: Node) -> list[Term]:
        """Formulas that cannot all hold, if the claim is true."""
        formulas = [z3.Not(z3.And(self.realness(claim), self.formula(claim)))]
        for fact in self.scope.facts:
            with suppress(NotReal):
                formulas.append(z3.Implies(self.realness(fact), self.formula(fact)))
        return formulas + self.axioms

    def point(self, model: Any) -> Point:
        point = {}
        for tree, term in self._terms.items():
            if tree.op == "var":
                value = model.eval(term, model_completion=True)
                value = value.approx(_MODEL_DIGITS) if z3.is_algebraic_value(value) else value
                point[tree.label] = number(Fraction(value.as_string()))
        return point

    def realness(self, fact: Node) -> Term:
        """Among complex numbers, the translation is right only where each part is real."""
        needed = () if self.scope.real else conditions(fact, self.scope._replace(real=True))
        return self.formula(call("all", *needed))

    def formula(self, fact: Node) -> Term:
        if fact.op in CONNECTIVES:
            parts = list(map(self.formula, fact.args))
            return z3.Not(*parts) if fact.op == "not" else (z3.And, z3.Or)[fact.op == "any"](parts)
        x = self.term(fact.args[0])
        match fact.op:
            case "whole" if is_whole(fact.args[0], self.scope):
                return z3.BoolVal(True)
            case "whole":
                return x == self.term(call("floor", *fact.args))
            case "positive":
                return x > 0
            case "nonnegative":
                return x >= 0
        return x == 0 if fact.op == "zero" else x != 0

    def term(self, tree: Node) -> Term:
        if tree not in self._terms:
            self._terms[tree] = self._translated(tree)
        return self._terms[tree]

    def _translated(self, tree: Node) -> Term:
        if tree.op == "num":
            is_integer = self.with_integers and tree.value.denominator == 1
            return z3.IntVal(str(tree.value)) if is_integer else _constant(tree.value)
        if tree.op == "var":
            return self._variable(tree.label)
        if free_names(tree):
            return self._operation(tree)
        if not (bounds := real_bounds(tree)):
            raise NotReal
        is_opaque = tree.op in ("pi", "Sum") or not all(map(real_bounds, tree.args))
        value = z3.FreshReal() if is_opaque else self._operation(tree)
        if is_opaque or tree.op not in ("add", "mul"):
            low, high = (math.floor(end * 2**_CONSTANT_BITS) for end in bounds)
            self.axioms.append(value >= _constant(Fraction(low, 2**_CONSTANT_BITS)))
            self.axioms.append(value < _constant(Fraction(high + 1, 2**_CONSTANT_BITS)))
        return value

    def _variable(self, name: str) -> Term:
        span, is_integer = self.scope.spans[name], name in self.scope.whole
        self.has_integers |= is_integer
        x = z3.Int(name) if is_integer and self.with_integers else z3.Real(name)
        if span is None:
            raise NotReal
        for side, (at, reached) in zip((1, -1), span, strict=True):
            if abs(at) != math.inf:
                margin = side * (x - self.term(number(Fraction(at))))
                self.axioms.append(margin >= 0 if reached else margin > 0)
        return x

    def _floor(self, inside: Node) -> Term:
        """z3 is far better at division of integers than at integers among reals."""
        top, bottom = map(self.term, integer_quotient(inside))
        if z3.is_int(top) and z3.is_int(bottom):
            return z3.If(bottom > 0, top / bottom, -top / -bottom)
        x, y = self.term(inside), z3.FreshInt()
        self.axioms += [y <= x, x < y + 1]
        return y

    def _operation(self, tree: Node) -> Term:
        if tree.op == "Sum":
            if not self.scope.real or any(part.op == "I" for part in walk(tree)):
                raise NotReal
            return z3.FreshReal()
        if tree.op == "floor" and self.with_integers:
            return self._floor(*tree.args)
        args = list(map(self.term, tree.args))
        x = args[0]
        match tree.op:
            case "add":
                return z3.Sum(args)
            case "mul":
                return z3.Product(args)
            case "Abs":
                return z3.If(x >= 0, x, -x)
            case "sign":
                return z3.If(x > 0, z3.RealVal(1), z3.If(x < 0, z3.RealVal(-1), z3.RealVal(0)))
            case "series":
                return x
            case "pow" if _is_small(tree.args[1]) and not _is_basic(tree.args[1].value):
                top, bottom = tree.args[1].value.as_integer_ratio()
                unit = tree.args[0]
                unit = call("pow", unit, number(Fraction(1, bottom))) if bottom > 1 else unit
                return _power(self.term(reciprocal(unit) if top < 0 else unit), abs(top))
        y = z3.FreshReal()
        args = [z3.ToReal(arg) if z3.is_int(arg) else arg for arg in args]
        self.axioms += self._laws(tree, y, *args)
        for earlier_args, earlier in self._uses[tree.op]:
            same = [a == b for a, b in zip(args, earlier_args, strict=True)]
            self.axioms.append(z3.Implies(z3.And(same), y == earlier))
        if not (tree.op in ("pow", "root") and _is_small(tree.args[1])):
            self._uses[tree.op].append((args, y))
        return y

    def _laws(self, tree: Node, y: Term, x: Term, *rest: Term) -> list[Term]:
        """What is true of y, the value of the tree, whose first argument is x."""
        match tree.op:
            case "pow":
                return self._power_laws(tree.args[1], y, x, *rest)
            case "root":
                return self._root_laws(tree, y, x)
            case "exp":
                return [y > 0, y >= 1 + x, *self._on_exp_graph(x, y)]
            case "log":
                # A logarithm with no value is put where it can contradict nothing.
                size = z3.FreshReal()
                laws = [size > 0, z3.Implies(x > 0, size == x), size >= 1 + y]
                return laws + self._on_exp_graph(y, size)
            case "floor":
                self.has_integers = True
                return [y <= x, x < y + 1, z3.Implies(x >= 0, y >= 0)]
            case "sin" | "cos":
                return self._wave_laws(tree, y, x)
            case "atan":
                return [_same_sign(x, y), z3.Abs(2 * y) < self._pi()]
            case "asin":
                return [_same_sign(x, y), z3.Abs(2 * y) <= self._pi()]
            case "factorial":
                return [y != 0, z3.Implies(x > -1, y > 0)]
            case "binomial":
                return [z3.Implies(z3.And(rest[0] >= 0, rest[0] <= x), y > 0)]
        return []

    def _pi(self) -> Term:
        return self.term(Node("pi"))

    def _on_exp_graph(self, x: Term, y: Term) -> list[Term]:
        rises = [_same_sign(x - a, y - b) for a, b in self._exp_graph]
        self._exp_graph.append((x, y))
        return rises

    def _wave_laws(self, tree: Node, y: Term, x: Term) -> list[Term]:
        partner = self._terms.get(tree._replace(op="cos" if tree.op == "sin" else "sin"))
        laws = [y >= -1, y <= 1] + ([] if partner is None else [y * y + partner * partner == 1])
        if tree.op == "sin":
            return [*laws, z3.Implies(z3.Abs(x) < self._pi(), _same_sign(x, y))]
        turn = z3.Abs(2 * x)
        return [*laws, z3.Implies(turn < 3 * self._pi(), _same_sign(self._pi() - turn, y))]

    def _root_laws(self, root: Node, y: Term, x: Term) -> list[Term]:
        radicand, index = root.args
        if _is_small(index) and index.value > 0 and index.value % 2 == 1:
            return [_power(y, int(index.value)) == x]
        size = self.term(call("pow", call("Abs", radicand), reciprocal(index)))
        is_negative = z3.And(x < 0, self.formula(odd(index)))
        return [z3.Implies(x >= 0, y == size), z3.Implies(is_negative, y == -size)]

    def _power_laws(self, exponent: Node, y: Term, x: Term, power: Term) -> list[Term]:
        if exponent == number(-1):
            return [z3.Implies(x != 0, x * y == 1)]
        if _is_small(exponent):
            return [y >= 0, _power(y, exponent.value.denominator) == z3.Abs(x)]
        size, has_value = z3.Abs(x), z3.Or(x > 0, z3.And(x < 0, self.formula(whole(exponent))))
        away_from_zero = z3.And(
            y != 0,
            (y < 0) == z3.And(x < 0, self.formula(odd(exponent))),
            _same_sign(z3.Abs(y) - 1, power * (size - 1)),
            _same_sign(z3.Abs(y) - size, (power - 1) * (size - 1)),
        )
        at_zero = y == z3.If(power == 0, z3.RealVal(1), z3.RealVal(0))
        return [z3.Implies(has_value, away_from_zero), z3.Implies(x == 0, at_zero)]


def _is_basic(exponent: Fraction) -> bool:
    """Any small power is a product of reciprocals and roots."""
    return exponent == -1 or (exponent.numerator == 1 and exponent < 1)


def _is_small(tree: Node) -> bool:
    return tree.op == "num" and max(map(abs, tree.value.as_integer_ratio())) <= _HIGHEST_DEGREE
