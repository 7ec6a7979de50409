"""Hints, the skeletons that end them, and worked solutions."""

from textwrap import dedent

import pytest

from proofcheck.basics.files import digest
from proofcheck.course.loading import MAIN_SETS, load_set
from proofcheck.course.outline import outline
from proofcheck.course.solutions import skeleton_of, worked_solution
from proofcheck.engine.verification import verify
from proofcheck.work.hints import Hints
from support import HOMEWORK, SET, answer, contents, gap, q4, run, run_json, write_course

SOURCE = "theorem t (a b : Nat) : a + b = b + a ∧ a ≤ a + b := by\n" + gap(
    "-- A secret remark.",
    "have swapped : a + b = b + a := Nat.add_comm a b",
    "exact ⟨swapped, Nat.le_add_right a b⟩",
)


@pytest.mark.parametrize(
    ("proof", "shown"),
    [
        ("exact h", "sorry"),
        ("rw [a]\nsimp\nexact h", "rw [a]\nsorry"),
        ("intro x; exact h", "sorry"),
        ("intro x\nrefine ⟨a, b⟩", "intro x\nsorry"),
        ("constructor\nexact a\nexact b", "constructor\nall_goals sorry"),
        ("refine ⟨by simp [a, b], ?_⟩\nexact b", "refine ⟨by sorry, ?_⟩\nsorry"),
        (
            "have key := a b\nhave h : f (n := 1) := by\n  simp\nexact h",
            "have h : f (n := 1) := by sorry\nsorry",
        ),
        (
            "have key := a b\nobtain ⟨x, hx⟩ := key\nexact hx",
            "have key := a b\nobtain ⟨x, hx⟩ := key\nsorry",
        ),
        ("calc a\n_ = b := by\n  simp\n_ = c := h", "calc a\n_ = b := by sorry\n_ = c := by sorry"),
        (
            "cases h with\n| inl a =>\n  exact a\n| inr b => intro c\n           exact c",
            "cases h with\n| inl a => sorry\n| inr b => intro c\n           sorry",
        ),
    ],
)
def test_an_outline_keeps_the_shape_and_hides_the_proofs(proof, shown):
    head = "theorem t : p := by\n"
    outlined = outline(head + "\n".join(f"  {line}" for line in proof.split("\n")))
    assert dedent(outlined.removeprefix(head)) == shown


def test_every_proof_of_the_main_sets_has_a_skeleton_on_each_track():
    for name in MAIN_SETS:
        for question in load_set(name).questions:
            assert all("sorry" in skeleton_of(question, track) for track in question.lean)


def test_hints_follow_the_students_file_and_keep_their_count(work, home):
    question = SET.question("q4")
    (home / "hints").mkdir()
    (home / "hints" / digest(str(work.resolve()), "S-M10a", "q4")).write_text("||")
    assert Hints(work, SET, question).given == question.hints[:2]
    core = Hints(work, SET, question)
    for _ in range(9):
        given = core.one_more()
    assert given == core.all
    assert ("IsConvex" in given[-1], "ConvexOn" in "".join(given)) == (True, False)
    (work / "solve/S-M10a/q4.lean").write_text(question.lean["mathlib"].starter)
    assert "ConvexOn" in Hints(work, SET, question).all[-1]
    answer(work, q4="S-M10a/q4.md")
    assert Hints(work, SET, question).one_more() == question.hints
    answer(work, q4="S-M10a/q4.lean")
    assert len(Hints(work, SET, question).given) == len(given)


def test_the_printed_skeleton_can_be_pasted(work):
    for _ in Hints(work, SET, SET.question("q4")).all:
        shown = run("hint", "S-M10a", "q4", "--dir", work).stdout
    file = work / "solve/S-M10a/q4.lean"
    above, found, _ = file.read_text().partition("theorem q4")
    file.write_text(above + found + shown.partition(found)[2])
    assert run_json("check", "S-M10a", "q4", "--dir", work)["details"]["q4"]["reason"] == "sorry"


@pytest.mark.parametrize(
    ("skeleton", "said"),
    [
        ("by\n  first | omega | sorry", "gives away the whole proof of t"),
        ("by\n  intro c\n  sorry", "The skeleton is"),
        ("by\n  sorry", "no more than the starter"),
    ],
)
def test_verify_refuses_a_bad_skeleton(engine, tmp_path, skeleton, said):
    written = (SOURCE.partition("by\n")[0] + skeleton).replace("\n", "\\n")
    course = write_course(tmp_path, SOURCE, f'theorems = ["t"], skeleton = "{written}"')
    (failed,) = (one for one in verify(engine, load_set("hw", course)) if one.status == "fail")
    assert (failed.subject, said in failed.message) == ("core skeleton", True), failed


@pytest.mark.parametrize("wanted", [True, False])
def test_a_release_has_the_skeleton_if_asked_and_never_the_solution(home, tmp_path, wanted):
    fields = f'theorems = ["t"], skeleton = {str(wanted).lower()}'
    course, out, work = write_course(tmp_path / "c", SOURCE, fields), tmp_path / "o", tmp_path / "w"
    with (course / "solve/hw/key.toml").open("a") as key:
        key.write('solution = "A secret idea."\n')
    run("release", "hw", "--course", course, "--out", out)
    handed = b"".join(contents(out).values())
    assert [word for word in (b"secret", b"add_comm", b"le_add_right") if word in handed] == []
    where = ("--course", out, "--dir", work)
    run("start", "hw", *where)
    hints = run_json("hint", "hw", "q1", *where)["hints"]
    assert ("have swapped : a + b = b + a := by sorry" in "".join(hints)) == wanted
    (work / "solve/hw/q1.lean").write_text(SOURCE)
    refused = run("explain", "hw", "q1", *where)
    assert (refused.returncode, "without its solutions" in refused.stderr) == (1, True)


def test_explain_waits_for_work_that_passes_now(work):
    def explained(qid):
        return run_json("explain", "S-M10a", qid, "--dir", work).get("solution", "")

    assert (explained("q4"), explained("q7")) == ("", "")
    (file := work / "solve/S-M10a/q4.lean").write_text(q4())
    answer(work, q7="1/8")
    assert "add_le_add (hf x y t h0 h1)" in explained("q4")
    assert explained("q7") == SET.question("q7").solution != ""
    file.write_text(q4(proof="  sorry"))
    answer(work, q7="1/4")
    assert (explained("q4"), explained("q7")) == ("", "")


def test_a_worked_solution_holds_no_other_question_of_its_file():
    problem_set = load_set("queues", HOMEWORK)
    (sheet,) = problem_set.sheets("core")
    blocks = [worked_solution(sheet, exercise.qid) for exercise in sheet.exercises]
    shown = [text for block in blocks for text in block.split("\n\n")]
    assert len(shown) == len(set(shown)) >= sum(len(one.theorems) for one in sheet.exercises)
