"""Operations on fractions whose result is again a fraction."""

import math
from fractions import Fraction

from proofcheck.answers.maths.faults import DIVISION_BY_ZERO, Undefined

# Functions that are rational at one rational point only.
_SPECIAL_VALUES = {
    ("exp", 0): 1, ("log", 1): 0, ("sin", 0): 0, ("cos", 0): 1, ("asin", 0): 0, ("atan", 0): 0,
}  # fmt: skip
_HIGHEST_ROOT = 64


def bits(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def apply_exactly(op: str, args: list[Fraction], max_bits: int) -> Fraction | None:
    """None if the result is irrational, or would take more than about `max_bits`."""
    match op, args:
        case "add", [left, right]:
            return left + right
        case "mul", [left, right]:
            return left * right
        case "pow", [base, exponent]:
            return _power(base, exponent, max_bits)
        case "Abs", [x]:
            return abs(x)
        case "sign", [x]:
            return Fraction((x > 0) - (x < 0))
        case "floor", [x]:
            return Fraction(math.floor(x))
        case "log", [x] if x == 0:
            raise Undefined("the logarithm of zero")
        case "factorial", [n] if n.denominator == 1:
            if n < 0:
                raise Undefined("the factorial of a negative whole number")
            return Fraction(math.factorial(int(n))) if n * (bits(n) - 2) <= max_bits else None
        case "binomial", [n, k] if k.denominator == 1:
            return _binomial(n, int(k), max_bits)
        case _, [x] if x.denominator == 1 and (op, int(x)) in _SPECIAL_VALUES:
            return Fraction(_SPECIAL_VALUES[op, int(x)])
    return None


def _power(base: Fraction, exponent: Fraction, max_bits: int) -> Fraction | None:
    if base == 0 and exponent < 0:
        raise Undefined(DIVISION_BY_ZERO)
    if base in (0, 1):
        return base if exponent else Fraction(1)
    if exponent.denominator > 1:
        if base < 0 or exponent.denominator > _HIGHEST_ROOT:
            return None
        top, bottom = (_root(n, exponent.denominator) for n in base.as_integer_ratio())
        if top is None or bottom is None:
            return None
        base = Fraction(top, bottom)
    if base == -1:
        return base ** (exponent.numerator % 2)
    fits = (bits(base) - 1) * abs(exponent.numerator) <= max_bits
    return base**exponent.numerator if fits else None


def _root(n: int, index: int) -> int | None:
    """Newton's method from above."""
    root = math.isqrt(n) if index == 2 else 1 << -(-n.bit_length() // index)
    while (better := ((index - 1) * root + n // root ** (index - 1)) // index) < root:
        root = better
    return root if root**index == n else None


def _binomial(n: Fraction, k: int, max_bits: int) -> Fraction | None:
    is_natural = n.denominator == 1 and n >= 0
    if k < 0 or (is_natural and k > n):
        return Fraction(0)
    if is_natural:
        fits = min(min(k, int(n) - k) * bits(n), int(n)) <= max_bits
        return Fraction(math.comb(int(n), k)) if fits else None
    if k * (bits(n) + k.bit_length()) > max_bits:
        return None
    return math.prod((n - i for i in range(k)), start=Fraction(1)) / math.factorial(k)
