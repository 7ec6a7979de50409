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
        {None: ["0.333333333333", "1/3 + 1/10^12"], "wrong": ["0.3333", "oo", "I/3"]},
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
        {None: ["0.064", "0.4^3", "6.4e-2"], "wrong": ["0.0640000000000000000001"]},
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
        {"wrong": ["0.33333333333333333333*x"]},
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
                "cos a cos b - SIN a SIN b",
                "cos(a)cos(b) - cos(pi/2 - a)cos(pi/2 - b)",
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
            "wrong": ["x = x", "0 = 1", "x(x^2 + y^2) = 2xy", "|x^2 + y^2 - 2y| = 0"],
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
        {None: ["x <= ln(4)/2"], "wrong": ["(-oo, 0.6931471805599453]"]},
    ),
    "interval with a tolerance": (
        {"type": "interval", "expect": "[0, 2/7]", "atol": 0.001},
        {None: ["[0, 0.286]"], "wrong": ["[0, 0.29]", "[0, 0.286)"]},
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
                "(0.5, 0.866025403784439)",
                "[[1/2], [√3/2]]",
                "v = [1, sqrt(3)]^T/2",
                r"\frac12 \begin{pmatrix} 1 \\ \sqrt3 \end{pmatrix}",
                "⟨cos(pi/3), sin(pi/3)⟩",
            ],
            "wrong": ["[0.5, 0.866]", "[1/2]", "[1/2 + 1/10^30, sqrt(3)/2]", "[[1/2, √3/2]]"],
            "unreadable": ["1/2", "[1 2]", "[]"],
        },
    ),
    "matrix": (
        {"type": "matrix", "expect": "[[1, -oo], [2*x, 4]]", "vars": X},
        {
            None: [
                "[1, -inf; 2x, 4]",
                "[[1, 2x], [-oo, 4]]ᵀ",
                "Matrix([[1, -oo], [x + x, 4]])",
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
                "{(1, -1, 0), (0, 1, -1)}",
                "[1, -1, 0]/sqrt(2), [1, 1, -2]/sqrt(6)",
                "[[0.5, -0.5, 0], [pi, 0, -pi]]",
            ],
            "wrong": [
                "[[-1, 1, 0]]",
                "[[-1, 1, 0], [sqrt(2), -2/sqrt(2), 0]]",
                "[[-1, 1, 0], [-1, 0, 1], [0, 0, 0]]",
                "[[-1, 1, 0], [-1, 0, 1 + 1/10^40]]",
                "[[1, 0], [0, 1]]",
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
