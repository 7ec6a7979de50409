"""Answers as students type them: what may be ignored, and what never may. Model-labelled."""

import pytest
from answer_keys import bundled_keys, key_for
from hypothesis import given
from hypothesis import strategies as st
from seeding import seeded

MAIN, STABILITY = bundled_keys("S-M10a"), bundled_keys("stability")
X = {"x": "real"}


def number(expect, **fields):
    return key_for(expect, type="number", **fields)


# A key, and the answers that must get each reason.
QUESTIONS = {
    "label": (
        number("9", exact=True),
        {
            None: [
                "x = 9", "x_{t+1} = 9", "f(3) = 9", "f'(-3) = 9", r"\nabla f(w) = 9", "dy/dx = 9",
                r"\frac{dy}{dx} = 9", "E[X^2] = 9", "P(X > 1) = 9", "step size = 9", "Answer: 9",
                "answer: x = 9", r"\hat{\theta} = 9", "x* = 9", r"\lim_{n \to \infty} a_n = 9",
                "x = y = 9", "Δx = 9", "x ≈ 9", r"\text{final answer}: 9", "e = 9", "L_max = 9",
            ],
            "unreadable": [
                "x^2 = 9", "x² = 9", "x^(2) = 9", "|x| = 9", "1/x = 9", "x/y = 9", "x + y = 9",
                "x y = 9", "ln x = 9", "ln(x) = 9", "e^x = 9", "x! = 9", "x(x + 1) = 9",
                "f(-x) = 9", r"\frac{x}{y} = 9", r"\sqrt{x} = 9", "x squared = 9", "twice x = 9",
                "not: 9", "x ~= 9", "x /= 9", "x += 9", "x <> 9", "x% = 9", "at least: 9",
                "A^T = 9", "x = 3 x = 9", "x = 3 y = 9", "x = 3; x = 9", "x_1 = 3 \\quad x_2 = 9",
                "x = 3 so y = 9", "x = -x = 9", "x = x^2 = 9", "x = 3 => y = 9", "3 -> 9", "3: 9",
                r"x = 3 \implies y = 9", "x = 3 \\\\ y = 9", "(x) (y) = 9", "x = 9 = y",
            ],
        },
    ),
    "difference that the key names": (
        MAIN["q15"],
        {
            None: [
                "θ₁−θ₀ = 1/100", r"\Delta\theta = 1/100", "step = 1/100", "Δθ = θ_1 - θ_0 = 1/100",
            ],
            "unreadable": [
                "θ_0 - θ_1 = 1/100", "θ_1 + θ_0 = 1/100", "θ_1 = 1/100", "|θ_1 - θ_0| = 1/100",
                "Δθ = θ_0 - θ_1 = 1/100", "step = θ_0 - θ_1 = 1/100",
            ],
        },
    ),
    "iterate that the key names": (
        MAIN["q7"],
        {
            None: [
                "x3 = 1/8", "x(3) = 1/8", "x[3] = 1/8", "x = 1/8", "x_t = 1/8", "x^{(3)} = 1/8",
                "x_3 = (1 - 2η)^3 x_0 = 1/8", "x_3 = (1/2)^3 = 1/8 = 0.125",
            ],
            "unreadable": ["x_2 = 1/8", "x_0 = 1/8", "η = 1/8", "f(x_3) = 1/8", "x_3' = 1/8"],
            "wrong": ["x_3 = (3/4)^3 = 1/8", "x_3 = 1/4 = 0.25"],
            "inexact": ["x_3 = 0.5^3 = 0.125"],
        },
    ),
    "other constant of the problem": (
        MAIN["q2.a"],
        {None: ["L = λ_max = 10"], "unreadable": ["μ = 10", "kappa = 10"]},
    ),
    "derivative that the key names": (
        STABILITY["q12.a"],
        {
            None: [
                "f''(w) = 12w^2", "f″(w) = 12w²", r"f^{\prime\prime}(w) = 12w^2",
                "curvature = 12w^2",
            ],
            "unreadable": ["f'(w) = 12w^2", "f(w) = 12w^2"],
            "wrong": ["12w^2 = 0", "w = 12w^2"],
        },
    ),
    "value of a derivative": (
        STABILITY["q1"],
        {None: ["f'(w) = 2w = 2(3) = 6", "∇f = 6"], "unreadable": ["f(3) = 6", "Δw = 6"]},
    ),
    "formula that the key names": (
        MAIN["q9"],
        {None: ["f(x_t) - f^* = 9/5", "B = 36/20"], "unreadable": ["f(x_t) = 9/5", "f* = 9/5"]},
    ),
    "name that does arithmetic": (
        number("9"),
        {
            None: ["cost = 9", "lr = 9", "AB = 9"],
            "unreadable": ["xy = 9", "ab = 9", "sinx = 9", "lnx = 9", "costheta = 9", "x *= 9"],
        },
    ),
    "variable in place of a label": (
        key_for("2*x1", vars={"x1": "real"}),
        {None: ["x_1' = 2x_1", "x_2 = 2x_1"], "wrong": ["x_1 = 2x_1", "x1(2) = 3x1 = 2x1"]},
    ),
    "constant in place of a label": (
        number("pi"),
        {None: ["π ≈ 3.14"], "wrong": ["π = 3"]},
    ),
    "words": (
        number("9"),
        {
            None: ["number of steps = 9", "power = 9", "value of x: 9", "d = f(x) - f^* = 9"],
            "unreadable": [
                "half of x = 9", "square of x = 9", "absolute value of x = 9", "y = z + = 9",
            ],
        },
    ),
    "label in the key's own answer": (
        number("|AB| = 1"),
        {None: ["1", "|AB| = 1"], "unreadable": ["|AC| = 1"]},
    ),
    "tuple of names": (
        key_for("(3, 2)", type="vector"),
        {
            None: ["(p, q) = (3, 2)", "v = 2(3/2, 1) = (3, 2)"],
            "unreadable": ["(q, p) = (3, 2)", "-v = (3, 2)"],
        },
    ),
    "working": (
        STABILITY["q2"],
        {
            None: [
                "5 - 0.6 = 4.4", "w = 5 − 0.1·6 = 5 − 0.6 = 4.4",
                "w_1 = w_0 - η f'(w_0) = 5 - 0.6 = 4.4", "w = 5 - 0.1(6) = 4.4", "22/5 ≈ 4.4",
            ],
            "wrong": [
                "5 + 0.6 = 4.4", "5 - 0.6 = 4.3 = 4.4", "0.1*6 = 0.6 = 4.4", "5 + 0.6 = 5.6",
                "9 ≈ 4.4",
            ],
            "unreadable": ["1/0 = 4.4", "5 - = 4.4", "5 - 0.6 = 4.4 ="],
        },
    ),
    "rounding": (
        STABILITY["q8.d"],
        {
            None: ["1/26 ≈ 0.0385", r"\eta = \frac{2}{52} \approx 0.04"],
            "inexact": [
                "0.038461538461538464", "0.0385", "0.03846", "0.038", "3.85e-2", "1/26 = 0.0385",
            ],
            "wrong": ["0.04", "0.039", "0.0386", "1/26 ≈ 0.5", "1/25 ≈ 0.04"],
        },
    ),
    "working with variables": (
        MAIN["q10.a"],
        {
            None: [
                r"v = \sum_{k=0}^\infty g\beta^k = \frac{g}{1-\beta}", "g*(1/(1 - β)) = g/(1 - β)",
            ],
            "wrong": ["g = g/(1 - β)", "g/(1 - β) = 0", r"\sum_{k=0}^\infty g\beta^k"],
        },
    ),
    "polynomial set to zero": (
        key_for("x^2 - 5x + 6", vars=X),
        {
            None: ["(x - 2)(x - 3) = 0", "0 = x^2 - 5x + 6", "p(x) = x^2 - 5x + 6 = 0"],
            "wrong": ["x^2 - 5x + 6 = 1", "x^2 + 5x + 6 = 0", "0 = 0", "x = 0"],
        },
    ),
    "decrease set to zero": (
        STABILITY["q11.a"],
        {"wrong": ["9η - 18η² = 0"]},
    ),
    "counted word": (
        MAIN["q6"],
        {
            None: [
                "132 iterations", "t = 132 Steps.", r"132 \text{ steps}", r"132\ \mathrm{steps}",
                "132steps",
            ],
            "wrong": ["131 steps"],
            "unreadable": [
                "132 million", "132 dozen", "132 percent", "132 squared", "132 k", "132 halves",
                "132 thousand steps", "132 or more steps", "132 steps or so", "steps",
                "132 + steps",
            ],
        },
    ),
    "thousands": (
        number("1234567.5"),
        {
            None: [
                "1,234,567.5", "1 234 567.5", r"1\,234\,567.5", "1{,}234{,}567.5",
                "x = 2,469,135/2",
            ],
            "unreadable": ["1,234,56.75", "12,34,567.5", "1, 234, 567.5", "1.234.567,5", "1{,}5"],
        },
    ),
    "comma that may be a decimal mark": (
        number("1125"),
        {None: ["1{,}125", "1,125.0"], "unreadable": ["1,125", "0{,}125", "1 125/1"]},
    ),
    "comma in a list": (
        number("234.5"),
        {None: ["max(1,234.5)"]},
    ),
    "comma in a vector": (
        key_for("[1, 234.5]", type="vector"),
        {None: ["[1,234.5]"]},
    ),
    "repeating decimal": (
        number("0.6"),
        {
            None: ["0.1*(6)"],
            "unreadable": ["0.1(6)", "0.(6)", "0. (6)", r"0.\overline{6}", "0.6...", "0.6̇"],
        },
    ),
    "negation": (
        key_for("true", type="bool"),
        {
            None: ["True!", "'true'", "Answer: true", r"\text{True}"],
            "unreadable": [
                "! true", "!(true)", "¬true", r"\neg true", "-true", "$~true$", r"~\text{true}",
                "'!true'",
            ],
        },
    ),
    "negated choice": (
        key_for("b", type="choice"),
        {"unreadable": ["~b", "!b", "~(b)"], "wrong": ["not b"]},
    ),
    "variable of an interval": (
        MAIN["q5.a"],
        {
            None: [
                r"\eta \in (0, 1/5)", "S = (0, 1/5)", "η = (0, 2/10) = (0, 1/5)",
                "Answer: 0 < η < 1/5",
            ],
            "unreadable": [
                "x ∈ (0, 1/5)", "beta = (0, 1/5)", "2η ∈ (0, 1/5)", "|η| ∈ (0, 1/5)",
                "1/η in (0, 1/5)",
            ],
            "wrong": ["η < 1/5", "(0, 1) = (0, 1/5)"],
        },
    ),
    "parameter for the unknown": (
        key_for("(0, 2/L)", type="interval", vars={"L": "positive"}),
        {None: ["η ∈ (0, 2/L)"], "unreadable": ["L ∈ (0, 2/L)"]},
    ),
    "labels in a set": (
        key_for("{3, 5}", type="set"),
        {
            None: [
                "x_1 = 3, x_2 = 5", "x = 3 or x = 5", "x_{1,2} = 4 ± 1", "S = {3, 5}", "x ∈ {3, 5}",
                "x = 3, 5",
            ],
            "unreadable": [
                "x = 3, y = 5", "x^2 = 3 or x^2 = 5", "x^2 ∈ {3, 5}", "x = 1 x = 3, x = 5",
                "x = 3, -x = 5",
            ],
        },
    ),
    "row": (
        key_for("[[3, 8]]", type="matrix"),
        {
            None: [
                "[3; 8]^T", r"\begin{pmatrix}3\\8\end{pmatrix}^\top",
                r"\left(\begin{array}{cc}3&8\end{array}\right)",
            ],
            "wrong": [
                "[[3, 8]]^T", r"\begin{bmatrix}3&8\end{bmatrix}^T",
                r"\left[\begin{matrix}3&8\end{matrix}\right]^T",
            ],
            "unreadable": ["[[3; 8]]", "[|3, 8|]"],
        },
    ),
    "matrix": (
        key_for("[[1, 2], [3, 4]]", type="matrix"),
        {
            None: [r"\left[\begin{matrix}1&3\\2&4\end{matrix}\right]^T", "([[1, 2], [3, 4]]^T)^T"],
            "unreadable": [
                r"[\begin{pmatrix}1\\2\end{pmatrix}, \begin{pmatrix}3\\4\end{pmatrix}]",
                "A^T = [[1, 2], [3, 4]]",
            ],
        },
    ),
    "bars": (
        key_for("abs(1 - 2*abs(x))", vars=X),
        {
            None: [
                r"\left|2\left|x\right|-1\right|", r"\bigl|1-2\left\vert x\right\vert\bigr|",
                r"\left|1-2|x|\right|",
            ],
        },
    ),
}  # fmt: skip


@pytest.mark.parametrize(
    ("key", "answer", "reason"),
    [
        pytest.param(key, answer, reason, id=f"{name}: {answer}")
        for name, (key, answers) in QUESTIONS.items()
        for reason, texts in answers.items()
        for answer in texts
    ],
)
def test_spelling_gets_its_reason(grader, key, answer, reason):
    verdict = grader.grade(key, answer)
    assert verdict.reason == reason, verdict


RIGHT_ANSWERS = [
    (number("9"), "9", "7"),
    (key_for("2*x", vars=X), "2x", "3x"),
    (key_for("{5}", type="set"), "5", "-5"),
    (key_for("(0, 9)", type="interval"), "(0, 9)", "(0, 7)"),
    (key_for("[3, 8]", type="vector"), "[3, 8]", "[8, 3]"),
    (key_for("[[1, 2], [3, 4]]", type="matrix"), "[[1, 2], [3, 4]]", "[[1, 3], [2, 4]]"),
]
NAMES = ["y", "w_1", "θ", r"\eta", "f(2)", "A", "rate", r"\hat m_t", "y'"]
OPERATIONS = [
    "-{}", "2{}", "{}^2", "{}²", "{}/2", "1/{}", "{} + 1", "{} - z", "z*{}", "|{}|", "sqrt({})",
    "ln {}", "e^{}", "{}!", "not {}", "¬{}", "!{}", "{}^T", "{}^{{-1}}", r"\frac{{{}}}{{z}}",
    "⌊{}⌋",
]  # fmt: skip
SEPARATORS = [
    " ", "  ", ", ", "; ", " or ", " and ", r" \quad ", r"\\", "\n", " then ", " -> ", ". ",
]  # fmt: skip


@seeded(400)
@given(
    st.sampled_from(RIGHT_ANSWERS),
    st.sampled_from(NAMES),
    st.sampled_from(NAMES),
    st.sampled_from(OPERATIONS),
    st.sampled_from(SEPARATORS),
    st.sampled_from(["=", " = ", " := ", " ≈ "]),
)
def test_no_part_that_changes_the_meaning_is_ignored(
    grader, question, name, other, operation, separator, equals
):
    key, right, wrong = question
    assert grader.grade(key, f"{name}{equals}{right}").reason is None
    for text in (
        f"{operation.format(name)}{equals}{right}",
        f"{name}{equals}{operation.format(name)}{equals}{right}",
        f"{name}{equals}{wrong}{separator}{other}{equals}{right}",
        f"{name}{equals}{right}{separator}{other}{equals}{wrong}",
        f"{name}{equals}{wrong}{equals}{right}",
        f"{name}{equals}{right}{equals}{wrong}",
    ):
        assert grader.grade(key, text).reason is not None, text
