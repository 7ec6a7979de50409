"""The model-labelled answers to S-M10a, to the bundled keys, and to keys of their own."""

import json
import re
from dataclasses import replace

import pytest
from answer_keys import REPOSITORY, bundled_keys

from proofcheck.course.answer_key import read_answer_key

KEYS = bundled_keys("S-M10a")
LABELS = {None: "pass", "wrong": "fail", "inexact": "fail"}

OL_CHARACTERS = re.compile(r"[\w+\-*/^().,\[\]{} ]*", re.ASCII)
OL_NAMES = "sin cos tan exp log sqrt pi E oo I Abs floor ceiling binomial factorial Sum U"
# `ol` has no way to write these, and takes a sum's index only if the key declares it.
BEYOND_OL = re.compile(r"\b(asin|acos|atan|sign|root|Sum|true|false)\b")


def cases_in(name):
    lines = (REPOSITORY / "tests/cases" / name).read_text(encoding="utf-8").splitlines()
    return list(map(json.loads, lines))


@pytest.mark.parametrize(
    "case", cases_in("answers.jsonl"), ids=lambda case: f"{case['q']} {case['answer'][:50]}"
)
def test_labelled_answer(grader, case):
    key = KEYS[case["q"]]
    if key.forbid and re.search("sum|∑|Σ", case["answer"], re.IGNORECASE):
        assert grader.grade(key, case["answer"]).reason is not None
        key = replace(key, forbid=())  # The label is for the value of the sum.
    verdict = grader.grade(key, case["answer"])
    assert LABELS.get(verdict.reason, verdict.reason) == case["want"], verdict
    assert bool(verdict.message) == (verdict.reason is not None)
    assert verdict.read_as or verdict.reason == "unreadable"
    assert OL_CHARACTERS.fullmatch(verdict.read_as)
    if not BEYOND_OL.search(verdict.read_as):
        names = set(re.findall(r"(?<![\w.])[A-Za-z]\w*", verdict.read_as))
        assert names <= {*OL_NAMES.split(), *key.variables}


@pytest.mark.parametrize("case", cases_in("answer-faults.jsonl"), ids=lambda case: case["answer"])
def test_known_fault_stays_mended(grader, case):
    key = read_answer_key(case["key"]) if "key" in case else bundled_keys(case["set"])[case["q"]]
    verdict = grader.grade(key, case["answer"])
    assert (verdict.reason or "pass") in case["accept"], verdict


@pytest.mark.parametrize("name", ["S-M10a", "stability"])
def test_bundled_key_passes_its_answer_under_each_label_and_fails_its_canaries(grader, name):
    for qid, key in bundled_keys(name).items():
        for text in (key.expect, *(f"{label} = {key.expect}" for label in key.labels)):
            assert grader.grade(key, text).reason is None, (qid, text)
        for canary in key.canaries:
            verdict = grader.grade(key, canary.answer)
            assert (verdict.reason, verdict.advice) == ("wrong", canary.advice), (qid, canary)
