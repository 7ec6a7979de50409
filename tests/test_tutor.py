"""The help at a step that fails. In `cases/tutor`, a `-->` line has the advice under each error."""

import re
from fractions import Fraction

import pytest

from proofcheck import api
from proofcheck.course.loading import load_set
from proofcheck.engine.result import NoteKind, Status
from proofcheck.proofs import goals, tutoring
from proofcheck.render import text
from proofcheck.sandbox.process import Process
from support import HOMEWORK, ROOT, SET, gap, grade_text, outcome, q4, run, run_json, write_course

STABILITY = load_set("stability")
CORE = (
    "import Proofs.Core.Descent\n\nopen Toolkit Descent\n\nvariable {K : Type} [OrderedField K]\n\n"
)
MATHLIB = "import Proofs.Mathlib.Descent\n\nopen RealDescent\n\n"
BEGINNER = {
    "S-M10a.q17.four-goals": "`have := hg (t + 1) (by omega)`",
    "S-M10a.q4.apply": "refine add_le_add ?_ ?_",
    "S-M10a.q4.call-parens": "`hf x y t h0 h1`",
    "S-M10a.q4.exact-check-print": "exact sq_nonneg t",
    "S-M10a.q4.grind-missing-hyps": "`hf` and `hg` are not yet applied",
    "S-M10a.q4.indent": "indented differently",
    "S-M10a.q4.lean3": "is Lean 3",
    "S-M10a.q4.linarith": "`linarith` is a Mathlib tactic",
    "stability.q14.ascii-names": "The name is `η`",
    "stability.q14.backslash-eta": "Write `η`",
    "stability.q14.false-step": "false at h = 1, η = 1, w₀ = 1",
    "stability.q14.grind-no-induction": "`induction t`",
    "stability.q14.implicit-mul": "`η * h`",
    "stability.q16.bang-equals": "written with `≠`",
    "stability.q16.lemma-after-doc": "Move what you added to above that comment",
}


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """So that a busy machine finds what an idle one does. Heartbeats still bound each search."""
    monkeypatch.setattr(tutoring, "SEARCH_MILLISECONDS", 60_000)


def cases(*names):
    files = ((name, (ROOT / f"tests/cases/tutor/{name}.lean").read_text()) for name in names)
    return [
        pytest.param(block, id=f"{name}-{number}")
        for name, written in files
        for number, block in enumerate(written.strip().split("\n\n"), 1)
    ]


def check(engine, problem_set, source, qid):
    result = grade_text(engine, problem_set, source, qid)
    assert result.error is None
    return result.outcomes[0]


def assert_advice(engine, header, case):
    source, *expected = case.split("\n--> ")
    source = header + source.replace("example", "theorem gd_iterates", 1) + "\n"
    found = check(engine, STABILITY, source, "q14")
    advice = [note.advice or "(nothing)" for note in found.notes]
    assert len(advice) == len(expected), text.describe(found)
    for wanted, given in zip(expected, advice, strict=True):
        assert wanted in given, text.describe(found)


@pytest.mark.parametrize("case", cases("steps", "mistakes"))
def test_the_advice_fits_the_step(engine, case):
    assert_advice(engine, CORE, case)


@pytest.mark.parametrize("case", cases("mathlib"))
def test_the_advice_fits_the_step_in_mathlib(engine, with_mathlib, case):
    assert_advice(engine, MATHLIB, case)


def test_a_banned_lemma_of_mathlib_is_not_suggested(engine, with_mathlib):
    source = SET.question("q4").lean["mathlib"].starter
    assert check(engine, SET, source.replace("sorry", "simp"), "q4").advice == ""
    hinted = source.replace("sorry", "simp? [ConvexOn.add hf hg]")
    assert "ConvexOn.add, which is banned" in check(engine, SET, hinted, "q4").printed[0].advice


def beginner(name):
    return (ROOT / f"tests/cases/beginner/{name}.lean").read_text()


@pytest.mark.parametrize("name", BEGINNER)
def test_a_beginners_file_gets_its_cause_and_its_goal(engine, name):
    set_id, qid, _ = name.split(".")
    result = grade_text(engine, load_set(set_id), beginner(name), qid)
    (found,) = result.outcomes
    assert BEGINNER[name] in "\n".join((text.describe(found), *result.warnings))
    assert all("⊢" in note.text for note in found.notes if note.kind is NoteKind.GOAL)
    assert "⊢" in found.notes[0].text + found.notes[0].goal
    assert "(fun x => f x + g x) x" not in found.notes[0].text + found.notes[0].goal
    errors = [note for note in found.notes if note.kind is NoteKind.ERROR]
    assert len(errors) + len(result.warnings) <= (3 if "ascii" in name else 1)


def test_a_counterexample_is_in_the_json_and_is_one(home, tmp_path):
    file = tmp_path / "q14.lean"
    file.write_text(beginner("stability.q14.false-step"))
    for _ in ("judged", "remembered"):
        found = outcome(run_json("proof", "stability", "q14", file), "q14")["counterexample"]
        h, eta, w = (Fraction(found[name]) for name in ("h", "η", "w₀"))
        assert w - eta * (h * w) != (1 + eta * h) * w


def test_a_false_claim_that_is_left_as_sorry_is_refuted(engine):
    source = beginner("stability.q14.false-step").replace("by grind", "sorry")
    first, second = check(engine, STABILITY, source, "q14").notes
    assert (set(first.counterexample), second.counterexample) == ({"h", "η", "w₀"}, {})


@pytest.mark.parametrize("qid", ["q17", "q18", "q19", "q21"])
def test_no_step_of_a_sound_proof_is_called_false(engine, qid):
    source = STABILITY.question(qid).lean["core"].reference.replace("grind", "fail")
    notes = check(engine, STABILITY, source, qid).notes
    assert sum("⊢" in note.goal for note in notes) > 2
    assert not [note for note in notes if note.counterexample or "false" in note.advice]


def test_without_the_tutor_there_is_a_goal_and_no_search(machine):
    with api.Engine(api.Options(fresh=True, tutor=False)) as plain:
        (note,) = check(plain, STABILITY, beginner("stability.q14.false-step"), "q14").notes
    assert ("⊢" in note.goal, note.counterexample, note.advice) == (True, {}, "")


def test_goals_share_their_hypotheses_and_keep_each_turnstile():
    shown = goals.show(["case a\nx : Nat\nh : 0 <\n  x\n⊢ P", "case b\nx : Nat\n⊢ P"])
    assert shown == "x : Nat\ngoal 1, case a:\n  h : 0 <\n    x\n  ⊢ P\ngoal 2, case b:\n  ⊢ P"


LIBRARY = """\
@[irreducible] def Big (n : Nat) : Prop := 0 < n
theorem big_succ (n : Nat) : Big (n + 1) := by unfold Big; omega
theorem big_next (n : Nat) : Big (n + 1) := big_succ n
"""
STATEMENT = "import Lib\n\ntheorem t (n : Nat) : Big (n + 1) := by\n"


@pytest.mark.parametrize(
    ("rules", "advice", "is_marked"),
    [
        ("", "`exact big_next n` closes", False),
        (', ban = ["big_next"]', "`exact big_succ n` closes", None),
        (', ban = ["big_succ"]', "`grind [Big]` closes", True),
        (', ban = ["big_succ"], ban_tactics = ["grind"]', None, True),
    ],
)
def test_suggestions_keep_to_the_rules(engine, tmp_path, rules, advice, is_marked):
    source = STATEMENT + gap("unfold Big; omega")
    course = write_course(tmp_path, source, f'theorems = ["t"]{rules}', Lib=LIBRARY)
    homework = load_set("hw", course)
    found = check(engine, homework, STATEMENT + "  omega\n", "q1")
    assert advice in found.advice if advice else found.advice == ""
    if is_marked is not None:
        (note,) = check(engine, homework, STATEMENT + "  simp? [big_next]\n", "q1").printed
        assert ("rests on big_succ, which is banned" in note.advice) == is_marked


def test_what_lean_prints_is_shown_on_a_pass(home, tmp_path):
    file = tmp_path / "q4.lean"
    file.write_text(q4("#eval 6 * 7\n#check Nat.le_refl"))
    done = run("proof", "S-M10a", "q4", file)
    assert done.returncode == 0
    assert re.search(r"#eval 6 \* 7\n +42\n.*Nat.le_refl \(n : Nat\) : n ≤ n", done.stdout, re.S)
    assert run_json("proof", "S-M10a", "q4", file)["printed"]["q4"][0]["text"] == "42"


CHAPTER = "#eval 1\n\n" + "".join(
    f"/-- Part {n}. -/\ntheorem t{n} (x : Nat) : x + {n} = {n} + x := by\n{gap('omega')}\n"
    for n in (1, 2, 3)
)


@pytest.fixture
def chapter(tmp_path):
    course = write_course(tmp_path, CHAPTER)
    (course / "solve/hw/key.toml").write_text(
        "".join(
            f'[q{n}]\ntype = "proof"\ntext = "Prove it."\n'
            f'lean.core = {{ source = "Hw.lean", theorems = ["t{n}"] }}\n'
            for n in (1, 2, 3)
        )
    )
    return load_set("hw", course)


def test_a_chapter_shows_untouched_goals_at_their_lines_and_only_new_output(engine, chapter):
    starter = chapter.question("q1").lean["core"].starter
    source = "-- mine\n\n" + starter.replace("sorry", "omega", 1) + "\n#eval 2\n"
    first, second, third = grade_text(engine, chapter, source, "q1", "q2", "q3").outcomes
    assert (first.status, [note.text for note in first.printed]) == (Status.PASS, ["2"])
    for number, found in ((2, second), (3, third)):
        (note,) = found.notes
        assert (note.source.strip(), note.text) == (
            "sorry",
            f"x : Nat\n⊢ x + {number} = {number} + x",
        )
    assert [note.text for note in check(engine, chapter, source, "q3").printed] == ["2"]


def test_an_untouched_starter_shows_its_goal_and_then_starts_no_lean(home, monkeypatch):
    source = "\n\n" + SET.question("q4").lean["core"].starter
    with api.Engine() as first:
        check(first, SET, q4(), "q4")  # The judge is built by now.
        shown = check(first, SET, source, "q4")
    (note,) = shown.notes
    assert (shown.status, note.source.strip()) == (Status.MISSING, "sorry")
    assert note.text.endswith("⊢ IsConvex fun x => f x + g x")
    monkeypatch.setattr(Process, "__init__", lambda *_: pytest.fail("it started a process"))
    with api.Engine() as second:
        assert check(second, SET, source, "q4") == shown


def test_an_untouched_starter_does_not_install_lean(work, home, tmp_path):
    (home / "cache").unlink()
    done = run("check", "S-M10a", "q4", "--dir", work, PATH="/nonexistent", ELAN_HOME=tmp_path)
    assert (done.returncode, "Not started" in done.stdout) == (1, True)
    assert not list(home.glob("lean*"))


def test_a_panic_is_shown_only_if_it_is_the_files_own_and_with_no_backtrace(engine):
    note, _value = check(engine, SET, q4("#eval (#[] : Array Nat)[0]!"), "q4").printed
    assert "out of bounds" in note.text
    assert "backtrace" not in note.text
    queues = load_set("queues", HOMEWORK)
    broken = queues.sheets("core")[0].reference.replace("source with", "source wi")
    assert not any(one.printed for one in grade_text(engine, queues, broken, "q1", "q2").outcomes)
