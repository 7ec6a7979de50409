"""An author's mistakes in the key of a typed question."""

import re

import pytest
from answer_keys import key_for

from proofcheck.course.answer_key import KeyFault, read_answer_key

X = {"x": "real"}


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"exactt": True}, "did you mean `exact`?"),
        ({"type": "numbr"}, "did you mean `number`?"),
        ({"exact": "yes"}, "`exact` must be true or false"),
        ({"rtol": -1}, "`rtol` must be a number"),
        ({"atol": float("nan")}, "`atol` must be a number"),
        ({"samples": 0}, "at least 1"),
        ({"seed": True}, "whole number"),
        ({"check": "quick"}, "known: both, either, numeric, symbolic"),
        ({"up_to": "scale"}, "did you mean `scalar`?"),
        ({"forbid": "sin"}, "must be an array"),
        ({"vars": {"x": "postive"}}, "did you mean `positive`?"),
        ({"vars": {"x y": "real"}}, "is not a name"),
        ({"vars": X, "domain": {"x": [2, 1]}}, "[low, high]"),
        ({"vars": X, "range": {"y": "[0, 1]"}}, "unknown variable `y`"),
        ({"variable": "x"}, "interval question"),
        ({"assume": ["1 < 2"]}, "declare them in `vars`"),
        ({"vars": X, "assume": [1]}, "`assume` must be a string or an array of strings"),
        ({"label": ""}, "`label` must be a string or an array of strings"),
        ({"reject": ["1"]}, "must be a table"),
        ({"reject": [{"answer": "1", "advise": ""}]}, "did you mean `advice`?"),
        ({"reject": [{"advice": "No."}]}, "reject.answer"),
    ],
)
def test_bad_field_is_named(fields, told):
    with pytest.raises(KeyFault, match=re.escape(told)):
        key_for("1", **fields)


def test_expect_is_required():
    with pytest.raises(KeyFault, match="`expect` is missing"):
        read_answer_key({"type": "number"})


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"expect": "1 +"}, "`expect` is unreadable"),
        ({"expect": "1/0"}, "`expect` has no value"),
        ({"expect": "log(0)"}, "`expect` has no value"),
        ({"expect": "maybe", "type": "bool"}, "`expect` is unreadable"),
        ({"expect": "1", "reject": [{"answer": "y"}]}, "`reject` is unreadable"),
        ({"expect": "x", "vars": X, "range": {"x": "[0, 1"}}, "`range.x` is unreadable"),
        ({"expect": "x", "vars": X, "range": {"x": "{1, 2}"}}, "one interval"),
        ({"expect": "x", "vars": {"x": "integer"}, "range": {"x": "(0, 1)"}}, "holds no integer"),
        ({"expect": "x", "vars": X, "assume": ["x"]}, "`assume` is unreadable"),
        ({"expect": "x", "vars": X, "assume": ["x < y"]}, "Unknown name `y`"),
        ({"expect": "x", "vars": X, "assume": ["x < 1/0"]}, "`assume` has no value"),
        ({"expect": "x", "vars": X, "assume": ["x < 0", "x > 1"]}, "meet all of `assume`"),
    ],
)
def test_bad_maths_in_a_key_is_not_the_students_fault(grader, fields, told):
    with pytest.raises(KeyFault, match=re.escape(told)):
        grader.grade(key_for(**fields), "1")


def test_repr_tells_apart_keys_that_differ_in_any_field():
    changes = [
        {},
        {"exact": True},
        {"rtol": 0},
        {"atol": 0},
        {"check": "both"},
        {"forbid": ["sin"]},
        {"up_to": "sign"},
        {"samples": 5},
        {"seed": 1},
        {"variable": "t"},
        {"variable": "t", "range": {"t": "(0, oo)"}},
        {"assume": ["x > 0"]},
        {"label": "S"},
        {"domain": {"x": [0, 1]}},
        {"range": {"x": "[0, 1]"}},
        {"reject": [{"answer": "R"}]},
        {"reject": [{"answer": "R", "advice": "No."}]},
    ]
    keys = [key_for("(0, x)", type="interval", vars=X, **change) for change in changes]
    assert len(set(map(repr, keys))) == len(changes)
