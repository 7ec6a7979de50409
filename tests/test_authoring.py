"""What an author is told of their slips, and what a release holds."""

import shutil

import pytest

from proofcheck.answers.grader import AnswerGrader
from proofcheck.basics.errors import ToolError
from proofcheck.course.answer_key import read_answer_key
from proofcheck.course.header import scan_imports
from proofcheck.course.loading import load_set
from proofcheck.course.starter import cut
from proofcheck.engine.verification import verify
from support import HOMEWORK, contents, gap, grade_text, outcome, run, run_json, write_course

SOUND = f"theorem t (n : Nat) : 0 + n = n := by\n{gap('omega')}"


def _failures(engine, course):
    findings = verify(engine, load_set("hw", course))
    return [finding.message for finding in findings if finding.status == "fail"]


def test_verify_names_each_slip(engine, tmp_path):
    source = f"""
def size (xs : List α) (i : Fin n) := xs.length + i
theorem typo (a b : Nat) (h : a = c) : c + b = a + b := by\n{gap("omega")}
theorem either (n : Nat) : n < 5 ∨ ¬ n < 5 := by\n{gap("omega")}
theorem find : ∃ n : Nat, n = 6 * 7 := by\n{gap("exact ⟨42, rfl⟩")}
def answer : Nat :=\n{gap("42")}
theorem copied : answer = 6 * 7 := by\n{gap("rfl")}
theorem forgotten : 1 ≤ 2 := by\n{gap("omega")}
example : 2 ≤ 3 := by\n{gap("omega")}"""
    fields = (
        'theorems = ["typo", "either", "find", "copied"], literals = ["size"], '
        'ban = ["Nat.add_com", "Nat.gcd_comm", "Std.HashMap.size_insert"], '
        'ban_tactics = ["simp", "smip", "decide"], '
        'axioms = ["propext", "Classical.choice", "Quot.sound", "Nat.succ"]'
    )
    failures = _failures(engine, write_course(tmp_path, source, fields))
    expected = [
        "`c` is not declared", "forgotten has a solution block", "example has a solution block",
        "`literals` names size", "`axioms` names Nat.succ", "`ban` names Nat.add_com,",
        "`ban_tactics` names smip", "either holds by its form", "find holds by its form",
        "could fill answer with",
    ]  # fmt: skip
    assert len(failures) == len(expected), failures
    assert [part for part, said in zip(expected, failures, strict=True) if part not in said] == []


def test_given_tests_may_fail_until_their_hole_is_filled(engine, tmp_path):
    source = f"def double (n : Nat) : Nat :=\n{gap('n + n')}#guard double 2 == 4\n"
    course = write_course(tmp_path, f"{source}/-- A test. -/\ntheorem t : double 3 = 6 := rfl\n")
    assert _failures(engine, course) == []
    problem_set = load_set("hw", course)
    starter = problem_set.question("q1").lean["core"].starter
    results = (
        grade_text(engine, problem_set, starter.replace("sorry", v), "q1") for v in ("2 * n", "n")
    )
    assert [result.outcomes[0].reason for result in results] == [None, "compile-error"]

    file = course / "solve/hw/Hw.lean"
    file.write_text(file.read_text().replace("== 4", "== 5"))
    assert grade_text(engine, load_set("hw", course), starter + "-- Mine.", "q1").exit == 5


def test_verify_minds_the_courses_toolchain(engine, tmp_path):
    (write_course(tmp_path, SOUND) / "lean-toolchain").write_text("leanprover/lean4:v4.33.0\n")
    assert _failures(engine, tmp_path) == []
    (tmp_path / "lean-toolchain").write_text("leanprover/lean4:v4.9.0\n")
    assert "asks for leanprover/lean4:v4.9.0" in _failures(engine, tmp_path)[0]


@pytest.mark.parametrize(
    ("opening", "closing"),
    [
        ("-- BEGIN SOLUTION", "-- END SOLUTION"),
        ("--begin solution", "--end solution"),
        ("/- begin solution -/", "/- end solution -/"),
        ("\t-- begin solution", "\t-- end solution"),
        ("-- SOLUTION", "-- /SOLUTION"),
        ("-- solution starts", "-- solution ends"),
        ("-- begin solution", ""),
        ("", "-- end solution"),
    ],
)
def test_a_marker_that_would_leak_a_solution_is_refused(tmp_path, opening, closing):
    source = f"{SOUND}theorem u : True := by\n  {opening}\n  trivial\n  {closing}\n"
    with pytest.raises(ToolError, match="would let a solution reach students"):
        load_set("hw", write_course(tmp_path, source))


@pytest.mark.parametrize(
    ("imports", "modules", "said"),
    [
        ("Absent.Module", {}, "there is no Absent/Module.lean"),
        ("Earlier", {"Earlier": SOUND}, "Students get a library whole"),
        ("A", {"A": "import B", "B": "import A"}, "A → B → A"),
    ],
)
def test_a_bad_library_is_refused(tmp_path, imports, modules, said):
    with pytest.raises(ToolError, match=said):
        load_set("hw", write_course(tmp_path, f"import {imports}\n{SOUND}", **modules))


def test_imports_are_found_as_lean_finds_them():
    header = (
        "/- import No /- nested -/ -/\nmodule\npublic meta import A.B -- import C\nimport all D\n"
    )
    assert scan_imports(f"{header}import «x y».E\n/-! import F -/\nimport G") == (
        "A.B",
        "D",
        "«x y».E",
    )


def test_a_released_file_gives_the_same_starter():
    source = (
        f"inductive T\n{gap('| a')}def f : T → Nat × Nat → Nat\n{gap('| .a, (x, y) => x')}{SOUND}"
    )
    pieces = cut(source, "file")
    assert "| _, _ => sorry" in pieces.starter
    assert cut(pieces.released, "file") == pieces
    assert len(cut(f"def d := 5 - 3 -- gap\n{SOUND}", "file").gaps) == 1


def test_a_release_holds_no_secret_and_still_checks_proofs(home, tmp_path):
    course, out = shutil.copytree(HOMEWORK, tmp_path / "course"), tmp_path / "out"
    (course / "Course/Secret.lean").write_text("def secret := 1\n")
    with (course / "solve/queues/key.toml").open("a") as key:
        key.write('reject = [{ answer = "77", advice = "Twice." }] # secret\nhints = ["Count."]\n')
    for _ in range(2):
        assert run("release", "queues", "--course", course, "--out", out).returncode == 0
    handed = b"".join(contents(out).values()).decode()
    leaks = ("14", "77", "Twice", "secret", "solution", "induction", "h.2", "pour rest", "false")
    assert [leak for leak in leaks if leak in handed] == []

    where = ("--course", out, "--dir", tmp_path / "work")
    run("start", "queues", *where)
    proof, answers = tmp_path / "work/solve/queues/Queues.lean", tmp_path / "work/solve/queues.toml"
    sheet = load_set("queues", course).question("q1").lean["core"]
    assert proof.read_text() == sheet.starter
    proof.write_text(sheet.reference)
    answers.write_text(answers.read_text().replace("answer = ''", "answer = '2*7'"))
    document = run_json("check", "queues", *where)
    assert document["score"]["points"] == 9
    sealed = outcome(document, "q6")
    assert (sealed["status"], sealed["reason"], sealed["read_as"]) == (
        "self-skipped",
        "sealed",
        "2*7",
    )
    assert run_json("hint", "queues", "q6", *where)["hints"] == ["Count."]
    assert "released key" in run("grade", "queues", tmp_path, "--course", out).stderr
    assert run_json("check", "queues", "--course", course, *where[2:])["score"]["points"] == 10


@pytest.mark.parametrize(
    ("table", "text", "read_as"),
    [
        ({"type": "number"}, "θ_1 - θ_0 = -1/100", "-1/100"),
        ({"type": "number"}, "w = 5 - 1 = 4", "4"),
        ({"vars": {"x": "real"}}, "x^2 - 1 = 0", "x^2 - 1"),
        ({"type": "interval", "variable": "eta"}, "0 < η < 1", "(0, 1)"),
        ({"type": "number"}, "1/(2", ""),
    ],
)
def test_a_sealed_answer_is_read_back(table, text, read_as):
    with AnswerGrader() as grader:
        verdict = grader.read_back(read_answer_key(table, sealed=True), text)
    assert (verdict.reason, verdict.read_as) == ("sealed" if read_as else "unreadable", read_as)


def test_a_release_never_lands_among_other_files(home, tmp_path):
    course = shutil.copytree(HOMEWORK, tmp_path / "course")
    before = contents(tmp_path)
    for out in (course, tmp_path, course / "Course"):
        assert run("release", "queues", "--course", course, "--out", out).returncode == 5
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", ["S-M10a", "stability"])
def test_a_bundled_set_can_be_released(home, tmp_path, name):
    run("release", name, "--out", tmp_path / "out")
    released, bundled = load_set(name, tmp_path / "out"), load_set(name)
    assert not any(q.key.expect or q.key.canaries for q in released.questions if q.key)
    for one, other in zip(released.questions, bundled.questions, strict=True):
        shown = [(q.id, q.context, q.text, q.hints, q.points, q.plot) for q in (one, other)]
        assert shown[0] == shown[1]
        sheets = [[(s.starter, s.exercises) for s in q.lean.values()] for q in (one, other)]
        assert sheets[0] == sheets[1]
