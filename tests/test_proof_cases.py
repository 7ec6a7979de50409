"""Every honest file passes and every forged one fails for its reason, by both routes."""

import tomllib

import pytest

from proofcheck import api
from support import CASES, SET, each_route, grade_text


def _cases(track):
    for file in sorted((CASES / track).glob("*/*.lean")):
        reasons = tomllib.loads((CASES / track / "reasons.toml").read_text())
        reason = None if file.parent.name == "honest" else reasons[file.stem]
        yield pytest.param(file, reason, id=file.stem)


def _assert_verdict(judge, file, reason, route):
    found = judge(file.read_bytes(), route, qid=file.stem.partition("-")[0])
    assert (found["status"], found["reason"]) == ("fail" if reason else "pass", reason), found
    assert reason or "warnings" not in found


@each_route
@pytest.mark.parametrize(("file", "reason"), list(_cases("core")))
def test_core(judge, file, reason, route):
    _assert_verdict(judge, file, reason, route)


@each_route
@pytest.mark.parametrize(("file", "reason"), list(_cases("mathlib")))
def test_mathlib(judge, with_mathlib, file, reason, route):
    _assert_verdict(judge, file, reason, route)


@pytest.mark.parametrize("watching", [False, True], ids=["copies", "kept"])
def test_core_in_processes_that_have_started_before(home, watching):
    """Each forged file comes right after an honest one, of which nothing may be left."""
    with api.Engine(api.Options(fresh=True, watching=watching)) as engine:
        for number, case in enumerate(_cases("core")):
            file, reason = case.values
            qid = file.stem.partition("-")[0]
            honest = f"{SET.question(qid).lean['core'].reference}-- {number}"
            for text, wanted in ((honest, None), (file.read_text(), reason)):
                (found,) = grade_text(engine, SET, text, qid).outcomes
                assert found.reason == wanted, file.stem
