"""Expand an expression into a quotient of polynomials in its irreducible parts.

Two expressions with the same quotient are equal wherever both are defined. That settles most
honest answers in a millisecond, where importing SymPy takes half a second.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction
from functools import reduce
from typing import NamedTuple, TypeAlias

from proofcheck.answers.maths.core import over
from proofcheck.answers.maths.evaluate import FULL
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.tree import ONE, Node, add, call, multiply, number

# An atom's power is whole and positive, except on exp(...) and on a number under a root.
Monomial: TypeAlias = frozenset[tuple[Node, Fraction]]
Polynomial: TypeAlias = dict[Monomial, Fraction]

_UNIT: Polynomial = {frozenset(): Fraction(1)}
_MOST_PRODUCTS = 10_000
_HIGHEST_POWER = 10_000
_LARGEST_TRIAL_DIVISOR = 200


class _TooBig(Exception):
    pass


class Quotient(NamedTuple):
    top: Polynomial
    bottom: Polynomial = _UNIT


def expanded(tree: Node) -> Node:
    """The same value in normal form, or the tree itself if that form is too big."""
    try:
        return _as_tree(_quotient(tree))
    except _TooBig:
        return tree


def numerator(tree: Node) -> Node:
    """Zero exactly where the tree is, among the points where that is defined."""
    try:
        return _polynomial_as_tree(_quotient(tree).top)
    except _TooBig:
        return tree


def constant_ratio(top: Node, bottom: Node) -> Fraction | None:
    """The fraction c for which top = c * bottom, if the normal forms show one."""
    try:
        left, right = _quotient(top), _quotient(bottom)
        upper, lower = _times(left.top, right.bottom), _times(right.top, left.bottom)
    except _TooBig:
        return None
    ratios = {upper[m] / lower[m] for m in upper} if upper.keys() == lower.keys() else set()
    return ratios.pop() if len(ratios) == 1 else None


def _quotient(tree: Node) -> Quotient:
    match tree.op, tree.args:
        case "num", _:
            return Quotient(_collect([(frozenset(), tree.value)]))
        case "add", terms:
            return reduce(_add, map(_quotient, terms))
        case "mul", factors:
            return reduce(_multiply, map(_quotient, factors))
        case "series", (total, _):
            return _quotient(total)
        case "pow", (base, exponent) if exponent.op == "num":
            if exponent.value.denominator == 1:
                return _power(_quotient(base), int(exponent.value))
            if base.op == "num" and base.value > 0:
                return _product((number(p), k * exponent.value) for p, k in _primes(base.value))
        case "log", (x,) if x.op == "num" and x.value > 0:
            logarithms = ((_atom(call("log", number(p))), k) for p, k in _primes(x.value))
            return Quotient(_collect(logarithms))
        case "exp", (x,) if (exponent_form := _quotient(x)).bottom == _UNIT:
            terms_of = exponent_form.top.items()
            return _product((call("exp", _monomial_as_tree(m)), c) for m, c in terms_of)
    return Quotient({_atom(tree.map(lambda arg: _as_tree(_quotient(arg)))): Fraction(1)})


def _atom(tree: Node) -> Monomial:
    return frozenset({(tree, Fraction(1))})


def _primes(value: Fraction) -> list[tuple[int, Fraction]]:
    """Small prime factors with their powers, and whatever is left as one more factor."""
    if bits(value) > _HIGHEST_POWER:
        raise _TooBig
    factors = []
    for n, step in ((value.numerator, Fraction(1)), (value.denominator, Fraction(-1))):
        for divisor in range(2, _LARGEST_TRIAL_DIVISOR):
            while n % divisor == 0:
                factors.append((divisor, step))
                n //= divisor
        factors += [(n, step)] if n > 1 else []
    return factors


def _product(powers: Iterable[tuple[Node, Fraction]]) -> Quotient:
    return Quotient(dict([_term(powers)]))


def _term(powers: Iterable[tuple[Node, Fraction]]) -> tuple[Monomial, Fraction]:
    """Multiply powers of atoms, moving sqrt(2)^2 and I^2 into the coefficient."""
    totals: dict[Node, Fraction] = defaultdict(Fraction)
    for atom, power in powers:
        totals[atom] += power
    coefficient = Fraction(1)
    for atom, power in totals.items():
        if atom.op == "num":
            if abs(power) * bits(atom.value) > FULL.exact_bits:
                raise _TooBig
            coefficient *= atom.value ** math.floor(power)
            totals[atom] = power % 1
        elif atom.op == "I":
            coefficient *= (-1) ** (power // 2)
            totals[atom] = power % 2
    return frozenset(item for item in totals.items() if item[1]), coefficient


def _collect(terms: Iterable[tuple[Monomial, Fraction]]) -> Polynomial:
    totals: Polynomial = defaultdict(Fraction)
    for monomial, coefficient in terms:
        totals[monomial] += coefficient
    if any(bits(coefficient) > FULL.exact_bits for coefficient in totals.values()):
        raise _TooBig
    return {monomial: coefficient for monomial, coefficient in totals.items() if coefficient}


def _times(left: Polynomial, right: Polynomial) -> Polynomial:
    if len(left) * len(right) > _MOST_PRODUCTS:
        raise _TooBig
    products = ((_term([*m, *n]), a * b) for m, a in left.items() for n, b in right.items())
    return _collect((monomial, c * d) for (monomial, c), d in products)


def _add(left: Quotient, right: Quotient) -> Quotient:
    if left.bottom == right.bottom:
        return Quotient(_collect([*left.top.items(), *right.top.items()]), left.bottom)
    terms = [*_times(left.top, right.bottom).items(), *_times(right.top, left.bottom).items()]
    return Quotient(_collect(terms), _times(left.bottom, right.bottom))


def _multiply(left: Quotient, right: Quotient) -> Quotient:
    return Quotient(_times(left.top, right.top), _times(left.bottom, right.bottom))


def _power(base: Quotient, exponent: int) -> Quotient:
    if abs(exponent) > _HIGHEST_POWER or (exponent < 0 and not base.top):
        raise _TooBig
    if exponent < 0:
        return _power(Quotient(base.bottom, base.top), -exponent)
    if exponent < 2:
        return base if exponent else Quotient(_UNIT)
    half = _power(base, exponent // 2)
    square = _multiply(half, half)
    return _multiply(square, base) if exponent % 2 else square


def _as_tree(quotient: Quotient) -> Node:
    top = _polynomial_as_tree(quotient.top)
    is_polynomial = quotient.bottom == _UNIT or not quotient.top
    return top if is_polynomial else over(top, _polynomial_as_tree(quotient.bottom))


def _polynomial_as_tree(polynomial: Polynomial) -> Node:
    return add(*sorted(_monomial_as_tree(*term) for term in polynomial.items()))


def _monomial_as_tree(monomial: Monomial, coefficient: Fraction = ONE.value) -> Node:
    scale = [] if coefficient == 1 else [number(coefficient)]
    return multiply(*scale, *(_power_as_tree(*power) for power in sorted(monomial)))


def _power_as_tree(atom: Node, power: Fraction) -> Node:
    if power == 1:
        return atom
    if atom.op == "exp":
        return call("exp", multiply(number(power), *atom.args))
    return call("pow", atom, number(power))
