"""Interval arithmetic: a box that surely holds an irrational or complex value."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

from mpmath import iv, libmp

from proofcheck.answers.limits import MAX_DIGITS
from proofcheck.answers.maths.faults import DIVISION_BY_ZERO, TooLarge, Undefined, Unsure

Enclosure: TypeAlias = Any  # mpmath's iv.mpf or iv.mpc

_LARGEST_LOGARITHM = MAX_DIGITS * math.log(10)
_LARGEST_ANGLE = 10**300
_FINEST_GAMMA = 512  # bits; beyond this, mpmath takes seconds to build its tables


def apply_enclosed(op: str, args: list[Any], precision: int, real: bool) -> Enclosure | Fraction:
    """With `real`, an operation that leaves the real numbers is undefined."""
    iv.prec = precision
    if op == "pow" and isinstance(args[1], Fraction) and args[1].denominator == 1:
        value = _whole_power(_enclose(args[0]), int(args[1]))
    else:
        value = _apply(op, [_enclose(arg) for arg in args], real)
    if isinstance(value, Fraction):
        return value
    if value.imag == 0:
        value = value.real
    size = abs(value)
    if size.b == iv.inf:
        raise Unsure
    if size.a > 0 and abs(iv.mag(size)) * math.log(2) > _LARGEST_LOGARITHM:
        raise TooLarge
    return Fraction(0) if size == 0 else value


def is_real(value: Enclosure) -> bool:
    return isinstance(value, iv.mpf)


def excludes_zero(value: Enclosure) -> bool:
    return bool(abs(value).a > 0)


def ends(value: Enclosure) -> tuple[Fraction, Fraction]:
    """The ends of the real part."""
    low, high = (Fraction(*libmp.to_rational(end)) for end in value.real._mpi_)
    return low, high


def wave_ends(op: str, low: Fraction, high: Fraction) -> tuple[Fraction, Fraction]:
    """Bounds on the sine or cosine of everything from `low` to `high`."""
    return ends(getattr(iv, op)(iv.mpf([_enclose(low).a, _enclose(high).b])))


def _enclose(value: Enclosure | Fraction) -> Enclosure:
    if isinstance(value, Fraction):
        return iv.mpf(value.numerator) / value.denominator
    return value


def _apply(op: str, args: list[Enclosure], real: bool) -> Enclosure | Fraction:
    match op, args:
        case "pi", _:
            return +iv.pi
        case "I", _:
            return iv.mpc(0, 1)
        case "add", [left, right]:
            return left + right
        case "mul", [left, right]:
            return left * right
        case "Abs", [x]:
            return abs(x)
        case "exp", [x]:
            return _exp(x)
        case "log", [x]:
            return _log(x, real, "the logarithm of a negative number")
        case "pow", [base, exponent]:
            return _power(base, exponent, real)
        case "sin" | "cos", [x]:
            _require_small(x.imag, _LARGEST_LOGARITHM)
            _require_small(x.real, _LARGEST_ANGLE)
            return iv.sin(x) if op == "sin" else iv.cos(x)
    if not all(map(is_real, args)):
        raise Unsure
    return _apply_to_reals(op, *args)


def _apply_to_reals(op: str, x: Enclosure, *others: Enclosure) -> Enclosure | Fraction:
    low, high = ends(x)
    match op:
        case "floor" if math.floor(low) == math.floor(high):
            return Fraction(math.floor(low))
        case "sign" if low * high > 0:
            return Fraction(1 if low > 0 else -1)
        case "atan":
            return iv.atan2(x, iv.mpf(1))
        case "asin" if low > 1 or high < -1:
            raise Undefined("an inverse sine or cosine outside [-1, 1]")
        case "asin" if low >= -1 and high <= 1:
            return 2 * iv.atan2(x, 1 + iv.sqrt(abs(1 - x**2)))
        case "factorial":
            return _factorial(x)
        case "binomial":
            return _factorial(x) / (_factorial(others[0]) * _factorial(x - others[0]))
    raise Unsure


def _require_small(value: Enclosure, limit: float) -> None:
    if abs(value).b > limit:
        raise TooLarge if abs(value).a > limit else Unsure


def _exp(x: Enclosure) -> Enclosure:
    _require_small(x.real, _LARGEST_LOGARITHM)
    _require_small(x.imag, _LARGEST_ANGLE)
    return iv.exp(x)


def _log(x: Enclosure, real: bool, fault: str) -> Enclosure:
    if not excludes_zero(x):
        raise Unsure
    if not is_real(x) or x.a > 0:
        return iv.log(x)
    if real:
        raise Undefined(fault)
    return iv.mpc(iv.log(-x), +iv.pi)


def _whole_power(base: Enclosure, exponent: int) -> Enclosure:
    if excludes_zero(base):
        _require_small(iv.log(abs(base)) * exponent, _LARGEST_LOGARITHM)
    elif exponent <= 0 or exponent > _LARGEST_LOGARITHM:
        raise Unsure
    return base**exponent


def _power(base: Enclosure, exponent: Enclosure, real: bool) -> Enclosure | Fraction:
    if base == 0 and is_real(exponent) and excludes_zero(exponent):
        if exponent.a < 0:
            raise Undefined(DIVISION_BY_ZERO)
        return Fraction(0)
    if real and is_real(base) and base.b < 0:
        low, high = ends(exponent)
        if math.ceil(low) <= high:
            raise Unsure  # the exponent may be whole
    return _exp(exponent * _log(base, real, "a root of a negative number"))


def _factorial(x: Enclosure) -> Enclosure:
    _require_small(x, MAX_DIGITS)
    if not x.a > -1:
        raise Unsure
    iv.prec = min(iv.prec, _FINEST_GAMMA)
    return iv.gamma(x + 1)
