"""The model-labelled answers to S-M10a, and the keys of the `ol` course."""

import json
import re

import pytest
from answer_keys import REPOSITORY, bundled_keys, keys_in

LINES = (REPOSITORY / "tests/cases/answers.jsonl").read_text(encoding="utf-8").splitlines()
KEYS = bundled_keys("S-M10a")
LABELS = {None: "pass", "wrong": "fail", "inexact": "fail"}
COURSE = REPOSITORY.parent / "shared/cases/ol-course/solve"

OL_CHARACTERS = re.compile(r"[\w+\-*/^().,\[\]{} ]*", re.ASCII)
OL_NAMES = "sin cos tan exp log sqrt pi E oo I Abs floor ceiling binomial factorial Sum U"
# `ol` has no way to write these, and takes a sum's index only if the key declares it.
BEYOND_OL = re.compile(r"\b(asin|acos|atan|sign|Sum|true|false)\b")


@pytest.mark.parametrize(
    "case", list(map(json.loads, LINES)), ids=lambda case: f"{case['q']} {case['answer'][:50]}"
)
def test_labelled_answer(grader, case):
    key = KEYS[case["q"]]
    verdict = grader.grade(key, case["answer"])
    assert LABELS.get(verdict.reason, verdict.reason) == case["want"], verdict
    assert bool(verdict.message) == (verdict.reason is not None)
    assert verdict.read_as or verdict.reason == "unreadable"
    assert OL_CHARACTERS.fullmatch(verdict.read_as)
    if not BEYOND_OL.search(verdict.read_as):
        names = set(re.findall(r"(?<![\w.])[A-Za-z]\w*", verdict.read_as))
        assert names <= {*OL_NAMES.split(), *key.variables}


@pytest.mark.skipif(not COURSE.is_dir(), reason="the keys of the ol course are not at hand")
@pytest.mark.parametrize("path", sorted(COURSE.glob("*/key.toml")), ids=lambda p: p.parent.name)
def test_course_key_passes_its_answers_and_fails_its_canaries(grader, path):
    keys = keys_in(path)
    assert keys
    for name, key in keys.items():
        assert grader.grade(key, key.expect).reason is None, name
        for canary in key.canaries:
            assert grader.grade(key, canary.answer).reason in ("wrong", "inexact"), (name, canary)
