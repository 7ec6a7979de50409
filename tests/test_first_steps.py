"""The tutorial: each level can be passed, but only with its own idea."""

import re

import pytest

from proofcheck.course.declarations import blank_comments, declarations_in
from proofcheck.course.loading import TUTORIAL, load_set, set_names
from proofcheck.engine.verification import verify
from proofcheck.toolchain.track import Track
from support import SET, grade_text

LEVELS = load_set(TUTORIAL)
# The level that brings in each tactic that can end a proof by itself.
CLOSERS = {
    Track.CORE: {"rfl": 1, "assumption": 2, "grind": 4},
    Track.MATHLIB: {"rfl": 1, "assumption": 2, "ring": 4, "linarith": 6},
}


@pytest.fixture(params=list(Track))
def track(request):
    if request.param is Track.MATHLIB:
        request.getfixturevalue("with_mathlib")
    return request.param


def test_it_is_offered_first_and_shares_its_imports_with_the_proofs_that_follow():
    assert set_names(None)[:3] == [TUTORIAL, "S-M10a", "stability"]
    for track in Track:
        sheets = [*LEVELS.sheets(track), *SET.sheets(track)]
        assert len(sheets) == len(LEVELS.questions) + 2
        assert len({sheet.imports for sheet in sheets}) == 1


@pytest.mark.parametrize("on", list(Track))
def test_a_symbol_is_taught_before_a_solution_needs_it(on):
    taught = ""
    for level in LEVELS.questions:
        sheet = level.lean[on]
        assert sheet.starter.index("A worked example") < sheet.starter.index("Your turn")
        taught += "".join(re.findall(r"To\s+type\s.*?write|called `hη`", sheet.starter, re.S))
        proof = blank_comments(sheet.reference).rpartition("theorem")[2].partition(":= by")[2]
        assert {letter for letter in proof if not letter.isascii()} <= set(taught), level.id


def test_verify_holds_with_mathlib(with_mathlib, engine):
    findings = list(verify(engine, LEVELS))
    assert [one for one in findings if one.status != "pass"] == []
    assert sum(one.subject == "mathlib skeleton" for one in findings) == len(LEVELS.questions)


def test_no_level_falls_to_a_tactic_of_an_earlier_one(engine, track):
    for number, level in enumerate(LEVELS.questions[1:], 2):
        sheet = level.lean[track]
        banned = sheet.exercise(level.id).tactics
        known = [one for one, at in CLOSERS[track].items() if at < number and one not in banned]
        names = ", ".join(d.name for d in declarations_in(sheet.starter) if d.keyword == "def")
        tries = [*known, *(f"(simp only [{names}]; {one})" for one in known if number > 4)]
        tries += [f"grind [{names}]"] * ("grind" in known)
        proof = "first " + " ".join(f"| ({one}; done)" for one in tries) + " | sorry"
        source = sheet.starter.replace("  sorry", f"  {proof}")
        (outcome,) = grade_text(engine, LEVELS, source, level.id).outcomes
        assert outcome.reason == "sorry", (level.id, outcome.message)
