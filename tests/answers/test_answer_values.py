"""Answers as floats, for the plots."""

import pytest
from answer_keys import bundled_keys

from proofcheck.answers.values import approximate, interval_ends

KEYS = bundled_keys("S-M10a")


def test_number_and_expression_are_approximated():
    assert approximate(KEYS["q7"], "x_3 = √2") == pytest.approx(2**0.5)
    at = {"g": 2.0, "beta1": 0.5, "t": 3}
    assert approximate(KEYS["q14"], "g(1 - β₁ᵗ)", at) == pytest.approx(1.75)


@pytest.mark.parametrize(
    "text", ["1 +", "1/0", "9^9^9^9", "10^400", "sqrt(-1)", "oo", "g", "Sum(k, (k, 1, 10^9))"]
)
def test_answer_with_no_float_gives_none(text):
    assert approximate(KEYS["q10.a"], text) is None


@pytest.mark.parametrize(
    ("text", "ends"),
    [("0 < η < 1/4", [0, 0.25]), ("[3, oo) U (-1, 2)", [-1, 2, 3]), ("R", []), ("(0,", [])],
)
def test_finite_ends_of_an_interval(text, ends):
    assert interval_ends(KEYS["q5.a"], text) == ends
