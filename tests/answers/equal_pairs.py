"""Seeded pairs of expressions, and mpmath's opinion of them. Nothing here uses the grader."""

import random
import re
from fractions import Fraction
from itertools import product

import mpmath

KINDS = {"x": "real", "y": "real", "p": "positive", "n": "natural"}
_DIGITS = 80
_VALUES = {
    "x": ["-7/3", "-1", "-2/7", "0", "3/5", "1", "13/4"],
    "y": ["-5/2", "0", "4/9", "2"],
    "p": ["2/11", "1", "17/5"],
    "n": ["0", "1", "2", "5"],
}
_LEAVES = ["x", "x", "x", "y", "p", "p", "n", "1", "2", "3", "(1/2)", "pi"]
_FORMS = [
    *["({a} + {b})", "({a} - {b})", "({a}*{b})", "({a}/{b})"] * 2,
    "({a}**2)", "({a}**3)", "sqrt({a})", "exp({a})", "log({a})", "sin({a})", "cos({a})",
    "tan({a})", "abs({a})", "atan({a})", "tanh({a})", "max({a}, {b})", "floor({a})", "(2**{a})",
]  # fmt: skip
# {u} is positive. Both sides of each have a value at the same points.
_IDENTITIES = [
    ("({a} + {b})**2", "{a}**2 + 2*{a}*{b} + {b}**2"),
    ("{a}**3 - {b}**3", "({a} - {b})*({a}**2 + {a}*{b} + {b}**2)"),
    ("{a}/{u} + {b}", "({a} + {b}*{u})/{u}"),
    ("1/({u}*({u} + 1))", "1/{u} - 1/({u} + 1)"),
    ("exp({a} + {b})", "exp({a})*exp({b})"),
    ("exp(2*{a})", "exp({a})**2"),
    ("1/(1 + exp(-{a}))", "(1 + tanh({a}/2))/2"),
    ("log(1 + exp({a}))", "{a} + log(1 + exp(-{a}))"),
    ("log({u}*p)", "log({u}) + log(p)"),
    ("log({a}/{u})", "log({a}) - log({u})"),
    ("log({a}**2)", "2*log(abs({a}))"),
    ("log(sqrt({a}))", "log({a})/2"),
    ("log(exp({a}))", "{a}"),
    ("exp(log({u}))", "{u}"),
    ("{u}**{a}", "exp({a}*log({u}))"),
    ("{u}**({a} + 1)", "{u}*{u}**{a}"),
    ("4**{a}", "2**(2*{a})"),
    ("sqrt({a}**2)", "abs({a})"),
    ("sqrt({a}*{u})", "sqrt({a})*sqrt({u})"),
    ("1/sqrt({u})", "sqrt({u})/{u}"),
    ("sqrt({u} + 1) - sqrt({u})", "1/(sqrt({u} + 1) + sqrt({u}))"),
    ("cbrt({a}**3)", "{a}"),
    ("cbrt(8*{a})", "2*cbrt({a})"),
    ("sin(2*{a})", "2*sin({a})*cos({a})"),
    ("cos(2*{a})", "1 - 2*sin({a})**2"),
    ("cos({a} - {b})", "cos({a})*cos({b}) + sin({a})*sin({b})"),
    ("sin({a} + pi/2)", "cos({a})"),
    ("1 + tan({a})**2", "1/cos({a})**2"),
    ("{b}*(sin({a})**2 + cos({a})**2)", "{b} + 0*{a}"),
    ("cosh({a})**2", "1 + sinh({a})**2"),
    ("sinh(2*{a})", "2*sinh({a})*cosh({a})"),
    ("asinh({a})", "-log(sqrt({a}**2 + 1) - {a})"),
    ("atan(-{a})", "-atan({a})"),
    ("atan({u})", "pi/2 - atan(1/{u})"),
    ("sin(atan({a}))", "{a}/sqrt(1 + {a}**2)"),
    ("abs({a}*{b})", "abs({a})*abs({b})"),
    ("abs({a} - {b})", "max({a}, {b}) - min({a}, {b})"),
    ("max({a}, {b}, x)", "max(x, max({b}, {a}))"),
    ("max({a}, 0)", "({a} + abs({a}))/2"),
    ("min({a}, {b})", "-max(-{a}, -{b})"),
    ("{a}*sign({a})", "abs({a})"),
    ("floor({a} + n)", "floor({a}) + n"),
    ("ceil({a})", "-floor(-{a})"),
    ("factorial(n + 1)*{a}", "(n + 1)*factorial(n)*{a}"),
    ("{a}*(-1)**n", "{a}*cos(pi*n)"),
]
_POSITIVE = ["p", "(p + 1)", "(1 + {a}**2)", "exp({a})", "(p + abs({a}))", "(2 + sin({a}))"]
_SLIPS = [
    (" + ", " - "), (" - ", " + "), ("2", "3"), ("abs", ""), ("sin", "cos"), ("max", "min"),
    ("x", "abs(x)"), ("x", "sqrt(x)**2"), ("y", "(y**2/y)"), ("p", "min(p, 3)"),
]  # fmt: skip


def _expression(chance, depth):
    if depth == 0 or chance.random() < 0.25:
        return chance.choice(_LEAVES)
    a, b = _expression(chance, depth - 1), _expression(chance, depth - 1)
    return chance.choice(_FORMS).format(a=a, b=b)


def equal_pair(seed):
    """An identity, with random parts in it, inside a random expression."""
    chance = random.Random(seed)
    parts = {"a": _expression(chance, 2), "b": _expression(chance, 1)}
    parts["u"] = chance.choice(_POSITIVE).format(a=_expression(chance, 1))
    sides = [f"({side.format(**parts)})" for side in chance.sample(chance.choice(_IDENTITIES), 2)]
    for _ in range(chance.randrange(3)):
        form, other = chance.choice(_FORMS), _expression(chance, 1)
        sides = [form.format(a=side, b=other) for side in sides]
    return tuple(sides)


def slipped_pair(seed):
    """An equal pair with one slip in the answer, which may happen to change nothing."""
    expected, answer = equal_pair(seed)
    slips = [slip for slip in _SLIPS if slip[0] in answer.replace("exp", "").replace("max", "")]
    old, new = random.Random(seed).choice(slips or [("(", "(1 + ")])
    places = [i for i in range(len(answer)) if answer.startswith(old, i)]
    whole = [i for i in places if not (old.isalpha() and _is_in_a_word(answer, i, len(old)))]
    place = whole[-1] if whole else None
    return expected, answer if place is None else answer[:place] + new + answer[place + len(old) :]


def _is_in_a_word(text, start, length):
    return text[start - 1].isalpha() or text[start + length].isalpha()


class _Doubtful(Exception):
    """So near a jump or a pole, or so large, that 80 digits may mislead."""


def _is_nearly(value, target):
    return abs(value - target) < mpmath.mpf(10) ** (-_DIGITS // 2)


def _real(function, jump=None, largest=10**6):
    def checked(value):
        if abs(value) > largest or (jump and value != 0 and jump(value)):
            raise _Doubtful
        result = function(value)
        if isinstance(result, mpmath.mpc) or not mpmath.isfinite(result):
            raise ZeroDivisionError
        return result

    return checked


def _near_zero(value):
    return _is_nearly(value, 0)


def _near_whole(value):
    return _is_nearly(value, mpmath.nint(value))


_FUNCTIONS = {
    **{name: _real(getattr(mpmath, name)) for name in ("sin", "cos", "atan", "asinh", "factorial")},
    **{name: _real(getattr(mpmath, name), largest=30) for name in ("exp", "sinh", "cosh", "tanh")},
    **{name: _real(getattr(mpmath, name), _near_zero) for name in ("sqrt", "log", "sign")},
    **{name: _real(getattr(mpmath, name), _near_whole) for name in ("floor", "ceil")},
    "tan": _real(mpmath.tan, lambda value: _near_zero(mpmath.cos(value))),
    "cbrt": _real(lambda value: mpmath.sign(value) * mpmath.cbrt(abs(value)), _near_zero),
}


def _value(code, point):
    """None where there is no real value."""
    try:
        value = eval(code, {**_FUNCTIONS, **point, "pi": +mpmath.pi, "number": mpmath.mpf})
    except (ZeroDivisionError, ValueError, TypeError):  # The last compares a complex number.
        return None
    if isinstance(value, mpmath.mpc):
        return None
    if abs(value) > 10**20:
        raise _Doubtful
    return value


def opinion(expected, answer):
    """`equal` or `different` on a grid of points; None if the expected one has a value at none."""
    codes = [
        compile(re.sub(r"\d+", r"number(\g<0>)", text), "<pair>", "eval")
        for text in (expected, answer)
    ]
    found = None
    with mpmath.workdps(_DIGITS):
        for values in list(product(*_VALUES.values()))[::5]:
            numbers = (mpmath.mpf(v.numerator) / v.denominator for v in map(Fraction, values))
            point = dict(zip(_VALUES, numbers, strict=True))
            try:
                wanted = _value(codes[0], point)
                given = None if wanted is None else _value(codes[1], point)
            except (_Doubtful, OverflowError):
                continue
            if wanted is not None:
                if given is None or abs(given - wanted) > mpmath.mpf(10) ** -20 * (1 + abs(wanted)):
                    return "different"
                found = "equal"
    return found
