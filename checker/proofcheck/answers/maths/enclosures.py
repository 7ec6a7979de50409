"""Ball arithmetic, by Arb: a box that surely holds an irrational or complex value."""

import math
from fractions import Fraction
from typing import Any, TypeAlias

from flint import acb, arb, ctx, fmpq

from proofcheck.answers.limits import MAX_DIGITS
from proofcheck.answers.maths.faults import DIVISION_BY_ZERO, TooLarge, Undefined, Unsure

Enclosure: TypeAlias = Any  # an arb, or an acb if it may not be real

_LARGEST_LOGARITHM = MAX_DIGITS * math.log(10)
_LARGEST = arb(10) ** MAX_DIGITS
_SMALLEST = 1 / _LARGEST


def apply_enclosed(op: str, args: list[Any], precision: int, real: bool) -> Enclosure | Fraction:
    """With `real`, an operation that leaves the real numbers is undefined."""
    ctx.prec = precision
    if op == "pow" and isinstance(args[1], Fraction) and args[1].denominator == 1:
        value = _whole_power(_enclose(args[0]), int(args[1]))
    else:
        value = _apply(op, [_enclose(arg) for arg in args], real)
    if isinstance(value, Fraction):
        return value
    if not is_real(value) and value.imag.is_zero():
        value = value.real
    if value.is_zero():
        return Fraction(0)
    if not (value.is_finite() and _SMALLEST < value.abs_upper() < _LARGEST):
        raise TooLarge if value.is_finite() and excludes_zero(value) else Unsure
    return value


def is_real(value: Enclosure) -> bool:
    return isinstance(value, arb)


def excludes_zero(value: Enclosure) -> bool:
    return bool(value.abs_lower() > 0)


def ends(value: Enclosure) -> tuple[Fraction, Fraction]:
    middle, radius = _as_fraction(value.mid()), _as_fraction(value.rad())
    return middle - radius, middle + radius


def _as_fraction(exact: Enclosure) -> Fraction:
    mantissa, exponent = map(int, exact.man_exp())
    return Fraction(mantissa << max(exponent, 0), 1 << max(-exponent, 0))


def _enclose(value: Enclosure | Fraction) -> Enclosure:
    return arb(fmpq(*value.as_integer_ratio())) if isinstance(value, Fraction) else value


def _apply(op: str, args: list[Enclosure], real: bool) -> Enclosure | Fraction:
    match op, args:
        case "pi", _:
            return arb.pi()
        case "I", _:
            return acb(0, 1)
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
            return x.sin() if op == "sin" else x.cos()
    if not all(map(is_real, args)):
        raise Unsure
    return _apply_to_reals(op, *args)


def _apply_to_reals(op: str, x: Enclosure, *others: Enclosure) -> Enclosure | Fraction:
    match op:
        case "floor" if len(floors := set(map(math.floor, ends(x)))) == 1:
            return Fraction(*floors)
        case "sign" if excludes_zero(x):
            return Fraction(1 if x > 0 else -1)
        case "between":
            return x.union(*others)
        case "atan":
            return x.atan()
        case "asin" if abs(x) > 1:
            raise Undefined("an inverse sine or cosine outside [-1, 1]")
        case "asin":
            return x.asin()
        case "factorial":
            return _factorial(x)
        case "binomial":
            return _factorial(x) / (_factorial(others[0]) * _factorial(x - others[0]))
    raise Unsure


def _require_small(value: Enclosure, limit: float) -> None:
    if not abs(value) <= limit:
        raise TooLarge if abs(value) > limit else Unsure


def _exp(x: Enclosure) -> Enclosure:
    _require_small(x.real, _LARGEST_LOGARITHM)
    return x.exp()


def _log(x: Enclosure, real: bool, fault: str) -> Enclosure:
    if not excludes_zero(x):
        raise Unsure
    if not is_real(x) or x > 0:
        return x.log()
    if real:
        raise Undefined(fault)
    return acb(x).log()


def _whole_power(base: Enclosure, exponent: int) -> Enclosure:
    if excludes_zero(base):
        _require_small(abs(base).log() * exponent, _LARGEST_LOGARITHM)
    elif exponent <= 0 or exponent > _LARGEST_LOGARITHM:
        raise Unsure
    elif is_real(base):  # Arb's own power of a real ball goes by its logarithm.
        return (acb(base) ** exponent).real
    return base**exponent


def _power(base: Enclosure, exponent: Enclosure, real: bool) -> Enclosure | Fraction:
    if base.is_zero() and is_real(exponent) and excludes_zero(exponent):
        if exponent < 0:
            raise Undefined(DIVISION_BY_ZERO)
        return Fraction(0)
    if real and is_real(base) and base < 0 and exponent.contains_integer():
        raise Unsure
    return _exp(exponent * _log(base, real, "a root of a negative number"))


def _factorial(x: Enclosure) -> Enclosure:
    _require_small(x, MAX_DIGITS)
    if not x > -1:
        raise Unsure
    return (x + 1).gamma()
