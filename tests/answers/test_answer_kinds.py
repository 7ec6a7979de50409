"""Every kind of question and every field of `ol`'s key format."""

import pytest
from answer_keys import key_for

X = {"x": "real"}
XY = {"x": "real", "y": "real"}
AB = {"a": "real", "b": "real"}
COUNTS = {"n": "natural", "k": "natural"}

# A key's fields, and the answers that must get each reason.
QUESTIONS = {
    "default tolerance": (
        {"type": "number", "expect": "1/3"},
        {
            None: ["0.333333333333", "0.3333333333333333", "2*0.166666666667", "1 - 0.6666666666"],
            "inexact": ["0.3333", "0.33"],
            "wrong": ["1/3 + 1/10^12", "1/3 + 1e-12", "0.3", "0.34", "oo", "I/3"],
        },
    ),
    "large whole number": (
        {"type": "number", "expect": "2^32 - 1"},
        {
            None: ["4294967295.0", "4.294967295e9"],
            "inexact": ["4.29e9"],
            "wrong": [
                "4294967296.0", "4.294967296e9", "2.0^32", "2^32*1.000000000",
                "2^32 - 0.999999999 + 1",
            ],
        },
    ),
    "tiny number": (
        {"type": "number", "expect": "2^-52"},
        {
            None: ["2.220446049250313e-16"],
            "inexact": ["2.2e-16"],
            "wrong": ["0.0", "1e-16", "2^-53"],
        },
    ),
    "just under one": (
        {"type": "number", "expect": "1 - 2^-40"},
        {"wrong": ["1", "1.0", "1.000000000000"]},
    ),
    "zero": (
        {"type": "number", "expect": "0"},
        {None: ["0.0", "1.2e-16"], "wrong": ["2^-52", "1e-9", "exp(-100)"]},
    ),
    "noise of floating point": (
        {"type": "number", "expect": "0.3"},
        {None: ["0.30000000000000004"]},
    ),
    "rounded key": (
        {"type": "number", "expect": "0.693147180560"},
        {None: ["ln 2"], "wrong": ["0.69314819"]},
    ),
    "long decimals on both sides": (
        {"type": "number", "expect": "123456789.12"},
        {None: ["123456789.120"], "wrong": ["123456789.13", "123456789.11"]},
    ),
    "key with no value": (
        {"expect": "1/(x - x)", "vars": X},
        {"undecided": ["|x|", "1"]},
    ),
    "relative tolerance alone": (
        {"type": "number", "expect": "1e-20", "rtol": 0.01},
        {None: ["1.005e-20"], "wrong": ["0", "0.0", "2e-20"]},
    ),
    "absolute tolerance alone": (
        {"type": "number", "expect": "10^12", "atol": 0.5},
        {None: ["10^12 + 1/2"], "wrong": ["10^12 + 1"]},
    ),
    "one decimal forgives no other entry": (
        {"type": "vector", "expect": "[1/3, 2^32 - 1, 2^-60]"},
        {
            None: ["[0.333333333333, 4294967295, 2^-60]"],
            "wrong": ["[0.333333333333, 2^32, 2^-60]", "[0.333333333333, 2^32 - 1, 0]"],
        },
    ),
    "defaults of a numeric check": (
        {"expect": "(2^32 - 1)*x + x^2/3", "vars": X, "check": "numeric"},
        {None: ["4294967295x + 0.333333333333x^2"], "wrong": ["2^32*x + x^2/3"]},
    ),
    "tiny under a numeric check": (
        {"expect": "sin(x)/2^60", "vars": X, "check": "numeric"},
        {"wrong": ["0", "0.0"]},
    ),
    "matching within a tolerance": (
        {"type": "set", "expect": "{1, 2}", "atol": 0.6},
        {None: ["{3/2, 1/2}"], "wrong": ["{1/2, 1/2}"]},
    ),
    "odd root of a number": (
        {"type": "number", "expect": "-2"},
        {
            None: ["∛(1 - 9)", r"\sqrt[5]{-32}", "root(-8, 1 + 2)", "(-8)^(1/3)"],
            "wrong": ["cbrt(8)"],
        },
    ),
    "principal root": (
        {"type": "number", "expect": "1 + sqrt(3)*I"},
        {None: ["(-8)^(1/3)"], "wrong": ["cbrt(-8)"]},
    ),
    "odd root": (
        {"expect": "root(x^5, 5)", "vars": X},
        {
            None: ["x", "cbrt(x)*cbrt(x^2)", "(x^3)^(1/3)"],
            "wrong": ["|x|", "sqrt(x)^2", "root(x^4, 4)"],
        },
    ),
    "odd root as a power": (
        {"expect": "x^(2/3)", "vars": X},
        {None: ["cbrt(x^2)", "cbrt(-x)^2", "|x|^(2/3)"], "wrong": ["sign(x)*|x|^(2/3)"]},
    ),
    "root with a variable index": (
        {"expect": "root(x^(2n + 1), 2n + 1)", "vars": {"x": "real", "n": "natural"}},
        {"wrong": ["|x|"]},
    ),
    "closed irrational ends": (
        {"expect": "0", "vars": X, "range": {"x": "[-sqrt(3), pi]"}},
        {
            None: ["floor(|x|/4)", "0*sqrt(pi - x)"],
            "wrong": ["floor(|x|/pi)", "0/(x^2 - 3)", "0*ln(pi - x)"],
        },
    ),
    "open irrational end": (
        {"expect": "1", "vars": X, "range": {"x": "[1, sqrt(2))"}},
        {None: ["floor(x^2)", "(x^2 - 2)/(x^2 - 2)"], "wrong": ["ceil(x^2)"]},
    ),
    "assumed order": (
        {"expect": "b - a", "vars": AB, "assume": ["0 < a < b"]},
        {
            None: ["|a - b|", "max(a, b) - min(a, b)", "sqrt((a - b)^2)", "(b^2 - a^2)/(a + b)"],
            "wrong": ["a - b"],
        },
    ),
    "assumed equality": (
        {"expect": "a*b", "vars": AB, "assume": ["a + b = 1"]},
        {None: ["a(1 - a)", "b - b^2"], "wrong": ["a^2", "1/4"]},
    ),
    "assumed inequality": (
        {"expect": "a + b", "vars": AB, "assume": "a != b"},
        {None: ["(a^2 - b^2)/(a - b)"]},
    ),
    "nothing assumed": (
        {"expect": "binomial(n, k)", "vars": COUNTS},
        {"wrong": ["n!/(k!(n - k)!)"]},
    ),
    "large power": (
        {"expect": "(a - b)^6000", "vars": AB},
        {None: ["(b - a)^6000"], "wrong": ["(b - a)^5999", "(a + b)^6000"]},
    ),
    "power too large to expand": (
        {"expect": "(a - b + 1)^20000", "vars": AB},
        {None: ["(b - a - 1)^20000"]},
    ),
    "whole parts": (
        {"expect": "n", "vars": COUNTS, "domain": {"k": [1, 99]}},
        {
            None: [
                "floor(n/2) + ceil(n/2)", "floor(n/3) + floor((n+1)/3) + floor((n+2)/3)",
                "n + ceil(n/k) - floor((n + k - 1)/k)",
            ],
            "wrong": ["2*floor(n/2)"],
        },
    ),
    "binomial theorem": (
        {"expect": "(a + b)^n", "vars": {**AB, "n": "natural"}},
        {
            None: ["Sum(binomial(n, k)*a^k*b^(n - k), (k, 0, n))"],
            "wrong": ["Sum(a^k*b^(n - k), (k, 0, n))"],
        },
    ),
    "series that diverges": (
        {"type": "number", "expect": "1"},
        {
            "unreadable": [
                "Sum(1/k, (k, 1, oo))", "Sum(1/sqrt(k), (k, 1, oo))", "Sum((-2)^k, (k, 1, oo))",
            ],
        },
    ),
    "series that converges": (
        {"type": "number", "expect": "ln(2)"},
        {None: ["Sum((-1)^(k + 1)/k, (k, 1, oo))"], "undecided": ["Sum(cos(k)/k^2, (k, 1, oo))"]},
    ),
    "inverse hyperbolic": (
        {"expect": "ln((1 + x)/(1 - x))/2", "vars": X},
        {
            None: ["atanh(x)", "artanh x", r"\operatorname{arctanh}(x)", "asinh(x/sqrt(1 - x^2))"],
            "wrong": ["acoth(x)"],
        },
    ),
    "inverse cosh": (
        {"expect": "ln(x + sqrt(x^2 - 1))", "vars": X},
        {None: ["acosh(x)", "asech(1/x)"], "wrong": ["asinh(x)"]},
    ),
    "reciprocal hyperbolic": (
        {"expect": "1/sinh(x)", "vars": X},
        {None: ["csch x", "cosech(x)", "coth(x) sech(x)"], "wrong": ["cosec(x)"]},
    ),
    "sum of angles": (
        {"type": "number", "expect": "pi/4"},
        {
            None: ["atan(1/2) + atan(1/3)", "arcsec(sqrt(2))", "acot(1)"],
            "wrong": ["atan(2) + atan(3)"],
        },
    ),
    "rearranged equation": (
        {"type": "equation", "expect": "v^2 = 2*g*h", "vars": dict.fromkeys("vgh", "positive")},
        {
            None: ["h = v^2/(2g)", "v = sqrt(2 g h)", "v^3 = 2 g h v", "2 ln(v) = ln(2 g h)"],
            "wrong": ["v = 2 g h", "v = -sqrt(2 g h)", "h = v^2/g"],
        },
    ),
    "equation that loses a solution": (
        {"type": "equation", "expect": "y = a*x", "vars": {**XY, "a": "real"}},
        {"wrong": ["a = y/x", "y^2 = a^2 x^2"]},
    ),
    "equation through an inverse": (
        {"type": "equation", "expect": "y = exp(x)", "vars": XY},
        {None: ["x = ln y", "y e^(-x) = 1"], "wrong": ["y = exp(2x)", "x = ln|y|"]},
    ),
    "equation in one unknown": (
        {"type": "equation", "expect": "x = 2", "vars": X},
        {
            None: ["2/x = 1"],
            "wrong": ["x^2 = 4", "e^x + x = 2"],
            "undecided": ["x^3 = 8", "(x - 2)^2 = 0"],
        },
    ),
    "equation with no real solution": (
        {"type": "equation", "expect": "x^2 + y^2 + 1 = 0", "vars": XY},
        {"undecided": ["x^2 + y^2 + 2 = 0", "0 = 1"]},
    ),
    "own tolerance": (
        {"type": "number", "expect": "100", "rtol": 0.01, "atol": 0},
        {None: ["101", "99", "100 + I"], "wrong": ["101 + 1/10^40", "98.99"]},
    ),
    "cancellation": (
        {"type": "number", "expect": "10^60 - sqrt(10^120 - 1)", "rtol": 1e-13, "atol": 0.0},
        {None: ["5e-61"], "wrong": ["0", "5.1e-61"]},
    ),
    "decimals read exactly": (
        {"type": "number", "expect": "8/125", "rtol": 0, "atol": 0},
        {
            None: ["0.064", "0.4^3", "6.4e-2"],
            "inexact": ["0.06400000000000002"],
            "wrong": ["0.0640000000000000000002"],
        },
    ),
    "infinite number": (
        {"type": "number", "expect": "-oo", "exact": True},
        {None: ["-∞", "-inf"], "wrong": ["oo", "0"], "inexact": ["0.0"]},
    ),
    "complex number": (
        {"type": "number", "expect": "-7/5 + 24*I/5", "exact": True},
        {None: ["(3 + 4i)^2/5", "(-7 + 24 I)/5", "5*(3+4i)/(3-4i)"], "wrong": ["-7/5 - 24i/5"]},
    ),
    "logarithms of numbers": (
        {"type": "number", "expect": "2 - 3*log(3, 2)/4", "exact": True},
        {
            None: ["2 - log2(27)/4", "-(3/4)*log2(3/4) - log2(1/4)/4", r"\log_2(4/3^{3/4})"],
            "wrong": ["2 - 3*ln(3)/4"],
            "inexact": ["0.8113"],
        },
    ),
    "roots of numbers": (
        {"type": "number", "expect": "10000^(-1/64)", "exact": True},
        {None: ["10^(-1/16)", "exp(-ln(10)/16)", r"1/\sqrt[16]{10}"], "wrong": ["10^(-1/8)"]},
    ),
    "series of numbers": (
        {"type": "number", "expect": "Sum(1/k^2, (k, 1, oo))", "vars": {"k": "integer"}},
        {None: ["pi^2/6", "1.644934066848"], "wrong": ["pi^2/8", "k"]},
    ),
    "series with no closed form": (
        {"type": "number", "expect": "Sum(1/k^3, (k, 1, oo))", "exact": True},
        {None: ["Sum(1/k^3, (k, 1, oo))"], "undecided": ["6/5"]},
    ),
    "logit": (
        {"expect": "log(p/(1 - p))", "vars": {"p": "positive"}, "domain": {"p": [0.01, 0.99]}},
        {
            None: ["ln p - ln(1 - p)", "-log(1/p - 1)", "log(p^2/(1 - p)^2)/2"],
            "wrong": ["log(p) - log(p - 1)", "log(p)/log(1 - p)"],
        },
    ),
    "softplus inverse": (
        {"expect": "log(exp(y) - 1)", "vars": {"y": "positive"}},
        {None: ["y + log(1 - e^-y)", "ln(e^y - 1)"], "wrong": ["y - log(1)"]},
    ),
    "sigmoid slope": (
        {"expect": "exp(-z)/(1 + exp(-z))^2", "vars": {"z": "real"}},
        {
            None: ["e^z/(1 + e^z)^2", "1/(4*cosh(z/2)^2)", "(1 - tanh(z/2)^2)/4"],
            "wrong": ["1/(1 + e^z)^2"],
        },
    ),
    "logarithms are not forced apart": (
        {"expect": "log(x^2*y^2)", "vars": XY},
        {None: ["2*log|x*y|", "log(x^2) + log(y^2)"], "wrong": ["2*log(x) + 2*log(y)"]},
    ),
    "expected has a hole": (
        {"expect": "(3*x + 1)/(x - 2)", "vars": X},
        {None: ["3 + 7/(x - 2)", "(-6x - 2)/(4 - 2x)"], "wrong": ["x(3x + 1)/(x^2 - 2x)"]},
    ),
    "expected is real in part": (
        {"expect": "1/sqrt(x - 1)", "vars": X},
        {None: ["sqrt(x - 1)/(x - 1)", "2/sqrt(4x - 4)"], "wrong": ["1/sqrt(1 - x)"]},
    ),
    "expected is nowhere real": (
        {"expect": "sqrt(-x)", "vars": {"x": "positive"}},
        {None: ["I*sqrt(x)"], "wrong": ["sqrt(x)"]},
    ),
    "powers": (
        {"expect": "sqrt(s2/n)*2^(n + 1)", "vars": {"s2": "positive", "n": "positive"}},
        {None: ["2*2^n*sqrt(s_2)/sqrt(n)", "sqrt(4^(n + 1)*s2/n)"], "wrong": ["2^n*sqrt(s2/n)"]},
    ),
    "log-sum-exp": (
        {"expect": "log(exp(a) + exp(b))", "vars": AB},
        {None: ["a + ln(1 + e^(b - a))", "max(a, b) + ln(1 + e^-|a - b|)"], "wrong": ["max(a, b)"]},
    ),
    "entropy with no domain": (
        {"expect": "-p*log(p) - (1 - p)*log(1 - p)", "vars": {"p": "real"}},
        {None: ["p ln(1/p) + (1 - p) ln(1/(1 - p))"], "wrong": ["p ln(1/p)"]},
    ),
    "base and argument swapped": (
        {"expect": "n^log(3, 2)", "vars": {"n": "positive"}},
        {None: ["3^log2(n)"], "wrong": ["n^log(3)"]},
    ),
    "no pole in the domain": (
        {"expect": "sin(x)", "vars": X, "domain": {"x": [-1, 1]}},
        {None: ["tan(x)*cos(x)"]},
    ),
    "trigonometry": (
        {"expect": "cos(a - b)", "vars": AB},
        {None: ["cos a cos b + sin a sin b", "sin(pi/2 + b - a)"], "wrong": ["cos a - cos b"]},
    ),
    "tangent has poles": (
        {"expect": "sin(x)", "vars": X},
        {None: ["2 sin(x/2) cos(x/2)"], "wrong": ["tan(x)*cos(x)", "sqrt(1 - cos^2 x)"]},
    ),
    "binomial": (
        {
            "expect": "binomial(n, k)*p^k*(1 - p)^(n - k)",
            "vars": {**COUNTS, "p": "real"},
            "domain": {"n": [5, 12], "k": [0, 5], "p": [0.1, 0.9]},
        },
        {
            None: ["n!/(k!(n - k)!)*p^k*(1 - p)^(n - k)", r"\binom{n}{n-k} (p/(1-p))^k (1-p)^n"],
            "wrong": ["p^k*(1 - p)^(n - k)"],
        },
    ),
    "pairs of a real count": (
        {"expect": "k*(k - 1)/(2*m)", "vars": {"k": "positive", "m": "positive"}},
        {None: ["binomial(k, 2)/m"], "wrong": ["k^2/(2m)"]},
    ),
    "sum of squares": (
        {"expect": "Sum(k^2, (k, 1, n))", "vars": COUNTS},
        {None: ["n(n + 1)(2n + 1)/6", r"\sum_{i=0}^{n} i^2"], "wrong": ["n^3/3"]},
    ),
    "geometric sum": (
        {"expect": "(1 - r^n)/(1 - r)", "vars": {"r": "real", "n": "natural"}},
        {None: ["Sum(r^k, (k, 0, n - 1))", "(r^n - 1)/(r - 1)"], "wrong": ["1/(1 - r)"]},
    ),
    "power series": (
        {"expect": "exp(x)", "vars": X},
        {None: ["Sum(x^k/k!, (k, 0, oo))"], "wrong": ["Sum(x^k/k!, (k, 0, 40))"]},
    ),
    "integer variable": (
        {"expect": "(-1)^n", "vars": {"n": "integer"}},
        {None: ["cos(pi*n)", "(-1)^(-n)", "(-1)^(n + 2)"], "wrong": ["1", "(-1)^(n + 1)"]},
    ),
    "rounding up": (
        {"expect": "ceiling(n/k)", "vars": COUNTS, "domain": {"k": [1, 64]}},
        {None: ["-floor(-n/k)", "⌈n/k⌉"], "wrong": ["floor(n/k) + 1", "n/k"]},
    ),
    "complex variable": (
        {"expect": "z^2 + 1", "vars": {"z": "complex"}},
        {None: ["(z + I)(z - I)"], "wrong": ["abs(z)^2 + 1", "abs(z^2) + 1"]},
    ),
    "negative variable": (
        {"expect": "-x", "vars": {"x": "negative"}},
        {None: ["|x|", "sqrt(x^2)", "-x^2/x"], "wrong": ["x"]},
    ),
    "nonnegative variable": (
        {"expect": "x", "vars": {"x": "nonnegative"}},
        {None: ["|x|", "sqrt(x)^2"], "wrong": ["x^2/x"]},
    ),
    "domain cuts the kind": (
        {"expect": "x", "vars": X, "domain": {"x": [1.0, 2.0]}},
        {None: ["|x|", "min(x, 2)"], "wrong": ["x*floor(x)"]},
    ),
    "range wins over domain": (
        {"expect": "x", "vars": X, "domain": {"x": [1.0, 2.0]}, "range": {"x": "(0, pi)"}},
        {None: ["x^2/x", "min(x, 4)"], "wrong": ["min(x, 3)"]},
    ),
    "names of functions and constants": (
        {
            "expect": "lambda*gamma + e^2 + E*x1/d_k + sign",
            "vars": dict.fromkeys(("lambda", "gamma", "e", "x1", "d_k", "sign"), "positive"),
        },
        {
            None: ["λγ + e e + exp(1) x₁/dₖ + sign", r"\gamma\lambda + e^2 + E x_1/d_{k} + sign"],
            "wrong": ["λγ + exp(2) + E*x1/d_k + sign"],
        },
    ),
    "variables named E and I": (
        {"expect": "E*I + exp(1)", "vars": {"E": "real", "I": "real"}},
        {None: ["I E + exp(1)"], "wrong": ["I E + E"], "unreadable": ["I E + e"]},
    ),
    "short names of Greek letters": (
        {"expect": "eps*exp(-lam)", "vars": {"lam": "positive", "eps": "positive"}},
        {None: ["ε e^{-λ}", r"\varepsilon/\exp(\lambda)", "ϵe^(-lambda)"]},
    ),
    "names run together": (
        {"expect": "2*m*k*n", "vars": dict.fromkeys("mkn", "positive")},
        {None: ["2mkn", "2nmk"], "wrong": ["mkn"], "unreadable": ["2m_kn", "2mkN"]},
    ),
    "exact expression": (
        {"expect": "x/2", "vars": X, "exact": True},
        {None: ["(1/2)x"], "inexact": ["0.5x", "0.6x"]},
    ),
    "no tolerance in an expression": (
        {"expect": "x/3", "vars": X},
        {"inexact": ["0.33333333333333333333*x", "0.333x"], "wrong": ["0.3x"]},
    ),
    "numeric check": (
        {"expect": "x*sqrt(2/pi)", "vars": X, "check": "numeric", "rtol": 1e-4, "seed": 3},
        {None: ["0.79788*x"], "wrong": ["0.79*x", "0.79788*|x|"]},
    ),
    "sampling alone passes nothing": (
        {"expect": "x*sqrt(2/pi)", "vars": X, "check": "either", "rtol": 1e-4},
        {"undecided": ["0.79788*x"]},
    ),
    "forbidden sine": (
        {"expect": "cos(a + b)", "vars": AB, "forbid": ["sin"], "check": "both"},
        {
            None: ["cos(-b - a)"],
            "wrong": [
                "cos a cos b - SIN a SIN b", "cos(a)cos(b) - cos(pi/2 - a)cos(pi/2 - b)",
                "cos(a)cos(b) + sinh(I a)sinh(I b)",
            ],
        },
    ),
    "forbidden cosine": (
        {"expect": "(exp(I*t) + exp(-I*t))/2", "vars": {"t": "real"}, "forbid": ["cos", "sin"]},
        {None: ["e^(it)/2 + e^(-it)/2"], "wrong": ["cos t", "cosh(i t)", "1/sec(t)"]},
    ),
    "forbidden sum": (
        {"expect": "2^n - 1", "vars": COUNTS, "forbid": ["Sum"], "check": "symbolic"},
        {None: ["-1 + 2^n"], "wrong": ["Sum(2^k, (k, 0, n - 1))", r"\sum_{k=0}^{n-1} 2^k"]},
    ),
    "equation": (
        {"type": "equation", "expect": "x^2 + y^2 = 2*y", "vars": XY},
        {
            None: ["x² + (y − 1)² = 1", "4y - 2x^2 = 2y^2", "pi*(x^2 + y^2 - 2y) = 0"],
            "wrong": ["x = x", "0 = 1", "x(x^2 + y^2) = 2xy"],
            "unreadable": ["x^2 + y^2", "x = y = 1", "x <= y"],
        },
    ),
    "union": (
        {"type": "interval", "expect": "(-oo, -2) U [1, oo)"},
        {
            None: ["x < -2 or x >= 1", "t >= 1, t < -2", "R - [-2, 1)", "[1,∞[ ∪ ]-∞,-2["],
            "wrong": ["(-oo, -2] U [1, oo)", "[1, oo)"],
        },
    ),
    "interval in a variable": (
        {"type": "interval", "expect": "(0, 2/L)", "vars": {"L": "positive"}},
        {None: ["0 < η < 2/L", "(0, 1/L] U (1/L, 2/L)"], "wrong": ["(0, 1/L)", "(0, 2/L]"]},
    ),
    "interval with irrational ends": (
        {"type": "interval", "expect": "(-oo, log(2)]"},
        {None: ["x <= ln(4)/2"], "inexact": ["(-oo, 0.6931471805599453]"]},
    ),
    "interval with a tolerance": (
        {"type": "interval", "expect": "[0, 2/7]", "atol": 0.001},
        {None: ["[0, 0.286]"], "inexact": ["[0, 0.29]"], "wrong": ["[0, 0.286)"]},
    ),
    "empty interval": (
        {"type": "interval", "expect": "EmptySet"},
        {None: ["{}", "empty", "(1, 1)"], "wrong": ["Reals", "{0}"]},
    ),
    "set": (
        {"type": "set", "expect": "{-sqrt(3)/2, 0, sqrt(3)/2}"},
        {
            None: ["{0, ±√3/2}", r"\{0, \cos(\pi/6), -3/\sqrt{12}\}", "x = 0 or x = ±sqrt(3/4)"],
            "wrong": ["{0, 0, sqrt(3)/2}", "{0}", "∅"],
            "unreadable": ["[0, 1]"],
        },
    ),
    "set with a repeated element": (
        {"type": "set", "expect": "{2, 2, x}", "vars": X},
        {None: ["{x, 2, 4/2}"], "wrong": ["{2, x}", "{2, x, x}"]},
    ),
    "vector": (
        {"type": "vector", "expect": "[1/2, sqrt(3)/2]"},
        {
            None: [
                "(0.5, 0.866025403784439)", "[[1/2], [√3/2]]", "v = [1, sqrt(3)]^T/2",
                r"\frac12 \begin{pmatrix} 1 \\ \sqrt3 \end{pmatrix}", "⟨cos(pi/3), sin(pi/3)⟩",
            ],
            "inexact": ["[0.5, 0.866]"],
            "wrong": ["[1/2]", "[1/2 + 1/10^30, sqrt(3)/2]", "[[1/2, √3/2]]"],
            "unreadable": ["1/2", "[1 2]", "[]"],
        },
    ),
    "matrix": (
        {"type": "matrix", "expect": "[[1, -oo], [2*x, 4]]", "vars": X},
        {
            None: [
                "[1, -inf; 2x, 4]", "[[1, 2x], [-oo, 4]]ᵀ", "Matrix([[1, -oo], [x + x, 4]])",
                r"A = \begin{bmatrix} 1 & -\infty \\ 2x & 4 \\ \end{bmatrix}",
            ],
            "wrong": ["[[1, 2x], [-oo, 4]]", "[1, -oo, 2x, 4]"],
            "unreadable": ["[[1, 2], [3]]", "[[1, 2], 3]"],
        },
    ),
    "up to a scalar": (
        {"type": "vector", "expect": "[0, 1, 2]", "up_to": "scalar"},
        {
            None: ["[0, -3, -6]", "[0, 1, 2]/sqrt(5)", "[0, I, 2I]"],
            "wrong": ["[0, 0, 0]", "[1, 1, 2]", "[0, 1/10^30, 3/10^30]", "[0, oo, oo]"],
        },
    ),
    "up to a scalar, with variables": (
        {"type": "vector", "expect": "[x, 1]", "up_to": "scalar", "vars": X},
        {None: ["[2x, 2]", "[x*e^x, e^x]"], "wrong": ["[x^2, x]", "[1, x]"]},
    ),
    "up to sign": (
        {"type": "vector", "expect": "[3/5, -4/5]", "up_to": "sign"},
        {None: ["-[3/5, -4/5]", "[0.6, -0.8]"], "wrong": ["[3/5, 4/5]", "[3, -4]"]},
    ),
    "up to the signs of columns": (
        {"type": "matrix", "expect": "[[1, 2], [3, 4]]", "up_to": "column_sign"},
        {None: ["[[-1, 2], [-3, 4]]"], "wrong": ["[[-1, -2], [3, 4]]", "[[2, 1], [4, 3]]"]},
    ),
    "up to the order of columns": (
        {"type": "matrix", "expect": "[[1, 2], [3, 4]]", "up_to": "permutation"},
        {None: ["[[2, 1], [4, 3]]"], "wrong": ["[[3, 4], [1, 2]]", "[[1, 1], [3, 3]]"]},
    ),
    "basis": (
        {"type": "basis", "expect": "[[-1, 1, 0], [-1, 0, 1]]"},
        {
            None: [
                "{(1, -1, 0), (0, 1, -1)}", "[1, -1, 0]/sqrt(2), [1, 1, -2]/sqrt(6)",
                "[[0.5, -0.5, 0], [pi, 0, -pi]]",
            ],
            "wrong": [
                "[[-1, 1, 0]]", "[[-1, 1, 0], [sqrt(2), -2/sqrt(2), 0]]",
                "[[-1, 1, 0], [-1, 0, 1], [0, 0, 0]]", "[[-1, 1, 0], [-1, 0, 1 + 1/10^40]]",
                "[[1, 0], [0, 1]]", "[]",
            ],
            "unreadable": ["[[oo, 1, 0], [-1, 0, 1]]"],
        },
    ),
    "basis with a variable": (
        {"type": "basis", "expect": "[1, x]", "vars": X},
        {None: ["[[2, 2x]]"], "wrong": ["[x, 1]"], "undecided": ["[x, x^2]"]},
    ),
    "choice": (
        {"type": "choice", "expect": "c"},
        {None: ["C", " (c) ", "c)", "c."], "wrong": ["a", "a, c", "c or d"]},
    ),
    "bool": (
        {"type": "bool", "expect": False},
        {None: ["F", "n", "false"], "wrong": ["y"], "unreadable": ["0"]},
    ),
}  # fmt: skip

CASES = [
    pytest.param(fields, answer, reason, id=f"{name}: {answer}")
    for name, (fields, answers) in QUESTIONS.items()
    for reason, texts in answers.items()
    for answer in texts
]


@pytest.mark.parametrize(("fields", "answer", "reason"), CASES)
def test_answer_gets_its_reason(grader, fields, answer, reason):
    verdict = grader.grade(key_for(**fields), answer)
    assert verdict.reason == reason, verdict
    # The echo spells cosh out in exponentials, which no ban on cosines covers.
    if verdict.read_as and "forbid" not in fields:
        assert grader.grade(key_for(**fields), verdict.read_as).reason == reason, verdict


@pytest.mark.parametrize("name", QUESTIONS)
def test_expected_answer_passes(grader, name):
    key = key_for(**QUESTIONS[name][0])
    assert grader.grade(key, key.expect).reason is None
