"""What a student is told, and what is kept from them."""

import pytest
from answer_keys import bundled_keys, key_for

KEYS = bundled_keys("S-M10a")


@pytest.mark.parametrize(
    ("question", "answer", "told"),
    [
        ("q10.a", "g/(1 - beta", "`(` is never closed (at character 3)"),
        ("q10.a", "G/(1 - beta)", "did you mean `g`?"),
        ("q10.a", "g/(1 - bta)", "did you mean `beta`?"),
        ("q10.a", "g^2/(g*(1 - beta))", "g = 0 the answer has a division by zero"),
        ("q10.a", "g", "wrong value at beta = 1/3, g = 3"),
        ("q9", "36/2(10)", "(a/b)*c or a/(b*c)"),
        ("q8", "0,5", "decimal mark"),
        ("q7", r"\text{x} = \frac{1}{8} +", "must follow `+` (at character 24)"),
        ("q7", "1/8\x1b[2J", r"\x1b"),
        ("q7", "1+" * 1000 + "1", "longer than 2,000 characters"),
        ("q7", "(" * 500 + "1/8" + ")" * 500, "nested more than 120"),
        ("q7", "-" * 1900 + "1", "nested more than 120"),
        ("q7", "sec " * 110 + "1", "nested more than 120"),
        ("q7", "tanh(" * 30 + "1" + ")" * 30, "too many terms"),
        ("q7", "9^9^9^9", "more than 100,000 digits"),
        ("q5.a", "(0, 1/10)", "The right end is off"),
        ("q5.a", "(1/10, 1/5]", "The left end is off"),
        ("q5.a", "(0, 1/5]", "check the right bracket"),
        ("q5.a", "0 < x < 1/5", "in `eta`, not `x`"),
        ("q5.a", "η < 1/5", "keeps eta in (0, oo)"),
        ("q5.a", "η < 1/10", "Within that range: The right end is off"),
        ("q11.a", "r^2 = (1 + beta - eta*h)*r - beta", "move all its terms to the left"),
        ("q7", "\\frac{" * 200 + "x" + "}{y}" * 199 + "=1", "is never closed"),
        ("q7", "2e-1", "for Euler's number, write `2*e - 1`"),
        ("q7", "x_2 = 1/8", "asks for `x_3`"),
        ("q7", "1/2^3 = 1/6 = 1/7 = 1/8", "`1/2^3` does not equal `1/6`"),
        ("q10.a", "Sum(g*beta^k, (k, 0, oo))", "without `Sum`"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_message_says_what_to_mend(grader, question, answer, told):
    message = grader.grade(KEYS[question], answer).message
    assert told in message
    assert message.isprintable()


@pytest.mark.parametrize(
    ("question", "answer", "read_as"),
    [
        ("q14", r"m_t = g\left(1-\beta_{1}^{t}\right)", "g*(1 - beta1^t)"),
        ("q2.a", "-3^2 + 2^3^2", "-3^2 + 2^(3^2)"),
        ("q13", "-1¾", "-(1 + 3/4)"),
        ("q6", "ceil(ln 10)", "ceiling(log(10))"),
        ("q5.a", "1/5 >= η > 0", "(0, 1/5]"),
        ("q3", r"ℝ \ {1}", "(-oo, 1) U (1, oo)"),
        ("q2.a", "10/0", "10/0"),
    ],
)
def test_answer_is_echoed_as_read(grader, question, answer, read_as):
    assert grader.grade(KEYS[question], answer).read_as == read_as


def test_inexact_verdict_is_the_same_for_any_value(grader):
    key = key_for("1/8", type="number", exact=True, reject=[{"answer": "1/4", "advice": "Go on."}])
    verdicts = [grader.grade(key, answer) for answer in ("0.125", "0.25", "0.3")]
    assert len({(v.reason, v.message, v.advice) for v in verdicts}) == 1
    assert verdicts[0].reason == "inexact"


@pytest.mark.parametrize(
    ("fields", "answer"),
    [
        ({"type": "number", "expect": "4711/13"}, "1"),
        ({"type": "interval", "expect": "(13, 4711]"}, "(0, 1) U (2, 3)"),
        ({"type": "interval", "expect": "(13, 4711]"}, "(0, 1)"),
        ({"expect": "1/(x - 4711) + 13", "vars": {"x": "real"}}, "13"),
        ({"type": "set", "expect": "{13, 4711}"}, "{1}"),
        ({"type": "vector", "expect": "[13, 4711]"}, "[1, 2]"),
        ({"type": "equation", "expect": "x = 4711", "vars": {"x": "real"}}, "x^2 = -1"),
    ],
)
def test_message_keeps_the_expected_value_secret(grader, fields, answer):
    verdict = grader.grade(key_for(**fields), answer)
    assert verdict.reason == "wrong"
    assert "4711" not in verdict.message and "13" not in verdict.message


@pytest.mark.parametrize(
    ("question", "answer", "canary"),
    [
        ("q7", "(3/4)³", "27/64"),
        ("q6", "floor(6 ln(10)/ln(10/9))", "131"),
        ("q5.a", r"0 < \eta \le \frac{2}{10}", "(0, 1/5]"),
        ("q10.a", "g/(1 - β) - g", "beta*g/(1 - beta)"),
        ("q7", "x_3 = (3/4)^3 = 27/64", "27/64"),
    ],
)
def test_canary_gets_its_advice_however_written(grader, question, answer, canary):
    key = KEYS[question]
    (advice,) = (entry.advice for entry in key.canaries if entry.answer == canary)
    assert advice and grader.grade(key, answer).advice == advice


def test_other_wrong_answer_gets_no_advice(grader):
    verdict = grader.grade(KEYS["q7"], "27/64 + 1/10^20")
    assert (verdict.reason, verdict.advice) == ("wrong", "")
