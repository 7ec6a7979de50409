"""Write an expression as a quotient of polynomials in its irreducible parts, with FLINT.

Two expressions with the same quotient are equal wherever both are defined. That settles most
honest answers in a millisecond, where importing SymPy takes half a second.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache, reduce
from typing import NamedTuple

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx, fmpz, fmpz_poly

from proofcheck.answers.maths.core import in_exponentials, over
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.tree import ONE, Node, add, call, multiply, number, walk

_HALF_TURN = multiply(Node("I"), Node("pi"))
_MOST_BITS = 300_000_000  # in one polynomial
_MOST_PRODUCTS = 2_000_000
_MOST_TERMS_WRITTEN = 600
_HIGHEST_DEGREE = 100_000
_HIGHEST_DEGREE_FACTORED = 200
_LONGEST_FACTORED = 10_000  # bits of a number
_PRIMES_TRIED = 1_000


class _TooBig(Exception):
    pass


class _Quotient(NamedTuple):
    top: fmpq_mpoly
    bottom: fmpq_mpoly


@lru_cache(maxsize=4096)
def expanded(tree: Node) -> Node:
    """The same value in normal form, or the tree itself if that form is too big."""
    try:
        ring = _Ring(tree)
        top, bottom = ring.quotient(tree)
        return ring.tree(top) if bottom.is_one() else over(ring.tree(top), ring.tree(bottom))
    except _TooBig:
        return tree


def numerator(tree: Node) -> Node:
    """Zero exactly where the tree is, among the points where that is defined."""
    try:
        ring = _Ring(tree)
        return ring.tree(ring.quotient(tree).top)
    except _TooBig:
        return tree


def integer_quotient(tree: Node) -> tuple[Node, Node]:
    """A top and a bottom with whole coefficients; the tree over 1 if they are too big."""
    try:
        ring = _Ring(tree)
        top, bottom = ring.quotient(tree)
        scale = math.lcm(*(int(c.q) for c in (*top.coeffs(), *bottom.coeffs())))
        return ring.tree(top * scale), ring.tree(bottom * scale)
    except _TooBig:
        return tree, ONE


def cancels(tree: Node) -> bool:
    """Whether the tree expands to zero, as it stands or with its waves as exponentials."""
    forms = dict.fromkeys((tree, in_exponentials(tree)))
    return any(numerator(form) == number(0) for form in forms)


def factored(tree: Node) -> list[tuple[Node, int]]:
    """Factors with their powers, which are negative in the denominator."""
    try:
        ring = _Ring(tree)
        top, bottom = ring.quotient(tree)
        if max(top.total_degree(), bottom.total_degree()) > _HIGHEST_DEGREE_FACTORED:
            raise _TooBig
        (upper, above), (lower, below) = top.factor(), bottom.factor()
        powers = [*above, *((factor, -power) for factor, power in below)]
        scale = number(_fraction(upper / lower))
        return [(scale, 1), *((ring.tree(factor), int(power)) for factor, power in powers)]
    except _TooBig:
        return [(tree, 1)]


def zeros_are_among(tree: Node, others: list[Node]) -> bool:
    """Whether each factor of the tree is an exponential, or a factor of one of the others."""
    tree, *others = map(in_exponentials, (tree, *others))
    try:
        ring = _Ring(tree, *others)
        rest = ring.quotient(tree).top
        for known in (*ring.never_zero(), *(ring.quotient(other).top for other in others)):
            while rest and known and not (common := rest.gcd(known)).is_constant():
                rest /= common
    except _TooBig:
        return False
    return bool(rest and rest.is_constant())


def _fraction(value: fmpq) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def _part(kind: str, base: Node, power: Fraction | int = 1) -> Node:
    """A power of an `atom`, of the `exp` of a monomial, or of a `radicand`."""
    return Node("part", (Node(kind, (base,)),), value=Fraction(power))


def _primes(value: Fraction) -> Iterator[tuple[Node, int]]:
    """Small prime factors with their powers, and whatever is left as one more factor."""
    if bits(value) > _LONGEST_FACTORED:
        raise _TooBig
    for n, sign in zip(value.as_integer_ratio(), (1, -1), strict=True):
        for prime, power in fmpz(n).factor(trial_limit=_PRIMES_TRIED):
            yield number(int(prime)), sign * int(power)


@lru_cache(maxsize=4096)
def _in_parts(tree: Node) -> Node:
    """The tree as sums, products and whole powers of numbers and of parts."""
    match tree.op, tree.args:
        case "num" | "add" | "mul", _:
            return tree.map(_in_parts)
        case "I", _:
            return _part("exp", _HALF_TURN, Fraction(1, 2))
        case "series", (total, _):
            return _in_parts(total)
        case "pow", (base, exponent):
            return _power_in_parts(base, expanded(exponent))
        case "log", (x,) if (size := expanded(x)).value > 0:
            primes = _primes(size.value)
            return add(*(multiply(number(k), _part("atom", call("log", p))) for p, k in primes))
        case "exp", (x,):
            return multiply(*(_exp_in_parts(*term) for term in _Ring(x).terms(x)))
    return _part("atom", tree.map(expanded))


def _power_in_parts(base: Node, exponent: Node) -> Node:
    if exponent.op == "num" and exponent.value.denominator == 1:
        return call("pow", _in_parts(base), exponent)
    base = expanded(base)
    if exponent.op != "num":
        if base.value > 0:
            return _in_parts(call("exp", multiply(exponent, call("log", base))))
        return _part("atom", call("pow", base, exponent))
    if base.value <= 0:
        return _part("radicand", base, exponent.value)
    powers = ((p, *divmod(k * exponent.value, 1)) for p, k in _primes(base.value))
    return multiply(
        *(multiply(call("pow", p, number(n)), _part("radicand", p, rest)) for p, n, rest in powers)
    )


def _exp_in_parts(monomial: Node, coefficient: Fraction) -> Node:
    if monomial.op == "log":
        return _power_in_parts(monomial.args[0], number(coefficient))
    return _part("exp", monomial, coefficient % 2 if monomial == _HALF_TURN else coefficient)


class _Ring:
    """Polynomials with one generator for each kind of part in some trees: its finest root."""

    def __init__(self, *trees: Node) -> None:
        self._indices: dict[Node, int] = {}
        for tree in trees:
            self._gather(_in_parts(tree))
        # Outer roots come first, so that dividing by a relation lowers the power of its root.
        self._parts = sorted(self._indices, key=lambda part: (-len(list(walk(part))), part))
        self._context = fmpq_mpoly_ctx.get(("g", max(len(self._parts), 1)), "lex")
        self._generators = dict(zip(self._parts, self._context.gens(), strict=False))
        self._one = self._context.constant(1)
        self._relations = [relation for part in self._parts for relation in self._relation(part)]

    def quotient(self, tree: Node) -> _Quotient:
        top, bottom = (
            reduce(lambda rest, relation: rest % relation, self._relations, side)
            for side in self._quotient(_in_parts(tree))
        )
        if bottom.is_zero():
            raise _TooBig
        common = top.gcd(bottom) * bottom.leading_coefficient()
        return _Quotient(top / common, bottom / common)

    def terms(self, tree: Node) -> Iterator[tuple[Node, Fraction]]:
        """Monomials, some of them over the denominator, with their coefficients."""
        top, bottom = self.quotient(tree)
        polynomial, rest = divmod(top, bottom)
        yield from self._terms(polynomial)
        yield from ((over(monomial, self.tree(bottom)), c) for monomial, c in self._terms(rest))

    def tree(self, polynomial: fmpq_mpoly) -> Node:
        terms = (
            monomial if c == 1 else number(c) if monomial == ONE else multiply(number(c), monomial)
            for monomial, c in self._terms(polynomial)
        )
        return add(*sorted(terms))

    def never_zero(self) -> list[fmpq_mpoly]:
        return [generator for part, generator in self._generators.items() if part.op == "exp"]

    def _gather(self, tree: Node) -> None:
        if tree.op != "part":
            for arg in tree.args:
                self._gather(arg)
            return
        (part,) = tree.args
        self._indices[part] = math.lcm(self._indices.get(part, 1), tree.value.denominator)
        if part.op == "radicand":
            self._gather(_in_parts(part.args[0]))

    def _relation(self, part: Node) -> Iterator[fmpq_mpoly]:
        """A polynomial that is zero: g^2 - 2 where g is sqrt(2), and g^2 + 1 where it is I."""
        generator, index = self._generators[part], self._indices[part]
        if part.op == "radicand":
            top, bottom = self._quotient(_in_parts(part.args[0]))
            if bottom.is_constant():
                yield generator**index - top / bottom
        elif part == call("exp", _HALF_TURN):
            if index > _HIGHEST_DEGREE_FACTORED:
                raise _TooBig
            coefficients = enumerate(fmpz_poly.cyclotomic(2 * index).coeffs())
            yield sum((generator**k * c for k, c in coefficients), start=self._one * 0)

    def _quotient(self, tree: Node) -> _Quotient:
        if tree.op == "num":
            return _Quotient(self._one * fmpq(*tree.value.as_integer_ratio()), self._one)
        if tree.op == "part":
            generator = _Quotient(self._generators[tree.args[0]], self._one)
            return _power(generator, int(tree.value * self._indices[tree.args[0]]))
        if tree.op == "pow":
            return _power(self._quotient(tree.args[0]), int(tree.args[1].value))
        return reduce(_add if tree.op == "add" else _multiply, map(self._quotient, tree.args))

    def _terms(self, polynomial: fmpq_mpoly) -> Iterator[tuple[Node, Fraction]]:
        if len(polynomial) > _MOST_TERMS_WRITTEN:
            raise _TooBig
        for degrees, coefficient in polynomial.terms():
            powers = zip(self._parts, map(int, degrees), strict=False)
            factors = (_written(part, Fraction(k, self._indices[part])) for part, k in powers if k)
            yield multiply(*sorted(factors)), _fraction(coefficient)


def _written(part: Node, power: Fraction) -> Node:
    (base,) = part.args
    if part.op != "exp":
        return base if power == 1 else call("pow", base, number(power))
    if (base, power) == (_HALF_TURN, Fraction(1, 2)):
        return Node("I")
    return call("exp", base if power == 1 else multiply(number(power), base))


def _times(left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
    if len(left) * len(right) > _MOST_PRODUCTS:
        raise _TooBig
    return left * right


def _add(left: _Quotient, right: _Quotient) -> _Quotient:
    common = left.bottom.gcd(right.bottom)
    to_left, to_right = right.bottom / common, left.bottom / common
    top = _times(left.top, to_left) + _times(right.top, to_right)
    return _Quotient(top, _times(left.bottom, to_left))


def _multiply(left: _Quotient, right: _Quotient) -> _Quotient:
    return _Quotient(*map(_times, left, right))


def _power(base: _Quotient, exponent: int) -> _Quotient:
    size = abs(exponent)
    for side in filter(len, base):
        if size * max(int(side.total_degree()), 1) > _HIGHEST_DEGREE:
            raise _TooBig
        terms = min(
            math.comb(size + len(side) - 1, size),
            math.prod(size * int(degree) + 1 for degree in side.degrees()),
        )
        height = max(c.height_bits() for c in side.coeffs()) + (len(side) - 1).bit_length()
        if terms * size * height > _MOST_BITS:
            raise _TooBig
    if exponent < 0 and base.top.is_zero():
        raise _TooBig
    top, bottom = base if exponent >= 0 else reversed(base)
    return _Quotient(top**size, bottom**size)
