"""The bundled sets, the Lake project, and sets of an author's own."""

import re
import shlex
import shutil
import subprocess
from collections import Counter

import pytest

from proofcheck.course.loading import MAIN_SETS, load_set
from proofcheck.engine.verification import verify
from support import ROOT, grade_text, outcome, run, run_json


@pytest.mark.parametrize("name", MAIN_SETS)
def test_verify_holds_on_the_core_track(home, engine, name):
    problem_set = load_set(name)
    findings = list(verify(engine, problem_set))
    assert [one.subject for one in findings if one.status != "pass"] == ["the Mathlib track"]
    count = Counter(one.subject for one in findings)
    proofs = sum(1 for question in problem_set.questions if question.lean)
    assert count["core reference proof"] == count["core skeleton"] == proofs


@pytest.mark.parametrize("name", MAIN_SETS)
def test_both_tracks_ask_the_same_and_every_question_is_explained(name):
    for question in load_set(name).questions:
        assert len({sheet.exercise(question.id).theorems for sheet in question.lean.values()}) <= 1
        assert question.solution, question.id


def test_the_proofs_of_stability_state_no_typed_answer_and_earlier_proofs_still_pass(engine):
    stability = load_set("stability")
    phases = stability.question("q20")
    for shown in (phases.text, *(sheet.starter for sheet in phases.lean.values())):
        assert not re.search(r"1 ?/ ?(50|2)\b", shown)
    earlier = phases.lean["core"].reference.replace("  rw [steepCurvature, flatCurvature]\n", "")
    earlier = earlier.replace("/ flatCurvature", "/ 2").replace("/ steepCurvature", "/ 50")
    assert grade_text(engine, stability, earlier, "q20").exit == 0


def test_lake_builds_the_core_track_without_a_warning(home, tmp_path):
    """Of the problems, only those of the main sets, so that more sets take no more time."""
    sources = [sheet.path for name in MAIN_SETS for sheet in load_set(name).sheets("core")]
    for file in (*sources, *ROOT.glob("Proofs/Core/*.lean"), *ROOT.glob("Proofs/Core/Checks/*")):
        (copy := tmp_path / file.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    shutil.copytree(ROOT / "Judge", tmp_path / "Judge")
    for name in ("lakefile.lean", "lake-manifest.json", "lean-toolchain"):
        shutil.copy(ROOT / name, tmp_path)
    # The judge's modules are compiled here, but not linked: every other test runs that program.
    command = ["lake", "build", "--wfail", "CoreTrack", "MathlibTrack", "Judge"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr
    assert not (tmp_path / ".lake/packages").exists()


@pytest.fixture
def course(home, tmp_path):
    """A set as authors wrote it for the first release."""
    return shutil.copytree(ROOT / "tests/cases/squares", tmp_path / "my-course")


def _edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def test_following_the_page_for_authors(home, tmp_path):
    page = (ROOT / "docs/authors.md").read_text()
    for name, text in re.findall(r"`(my-course/[^`]+)`:\n\n```\w+\n(.*?)```", page, re.S):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "submissions/ann").mkdir(parents=True)
    commands = [shlex.split(line, True)[1:] for line in re.findall("^proofcheck .*", page, re.M)]
    assert [run(*words, cwd=tmp_path).returncode for words in commands] == [0, 0, 0, 1, 1]


def test_a_set_with_one_question_in_its_file(course, tmp_path):
    assert run("verify", "squares", "--course", course).returncode == 0
    run("start", "squares", "--course", course, "--dir", tmp_path / "trial")
    proof = tmp_path / "trial/solve/squares/q2.lean"
    starter = proof.read_text()

    def reason(text):
        proof.write_text(text)
        words = ("check", "squares", "q2", "--course", course, "--dir", tmp_path / "trial")
        return outcome(run_json(*words), "q2")

    honest = load_set("squares", course).question("q2").lean["core"].reference
    assert reason(honest)["status"] == "pass"
    changed = starter.replace(":= x * x", ":= 0").replace("sorry", "grind [square]")
    assert reason(changed)["reason"] == "statement-changed"
    helper = "theorem helper (x : K) : 0 ≤ x * x := by have := sq_nonneg x; grind\n\n"
    helper += "theorem square_nonneg"
    banned = reason(
        starter.replace("theorem square_nonneg", helper).replace("sorry", "exact helper x")
    )
    assert banned["reason"] == "banned"
    assert "(through helper" in banned["message"]


@pytest.mark.parametrize(
    ("file", "old", "new", "subject"),
    [
        ("key.toml", "answer = '6'", "answer = '3*3'", "canary 3*3"),
        ("key.toml", "answer = '6'", "answer = '6 +'", "key"),
        ("key.toml", '["square_nonneg"]', '["absent"]', "core starter"),
        ("Square.lean", "0 ≤ square x", "0 < square x", "core reference proof"),
        ("Square.lean", ":= x * x", ":= nonsense", "core starter"),
    ],
)
def test_verify_finds_an_authors_slips(course, file, old, new, subject):
    _edit(course / "solve/squares" / file, old, new)
    document = run_json("verify", "squares", "--course", course)
    failed = [f["subject"] for f in document["sets"]["squares"] if f["status"] == "fail"]
    assert (document["exit"], subject in failed) == (1, True), document


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("key.toml", "exact =", "exakt =", "key.toml [q1]: unknown field `exakt`; did you mean"),
        ("key.toml", "lean.core", "lean.kore", "[q2]: unknown field `kore`"),
        ("key.toml", "points = 3", "points = -3", "[q2]: `points`"),
        ("key.toml", "Square.lean", "Absent.lean", "cannot read its Lean source"),
        ("Square.lean", "-- end solution", "-- end of solution", "-- end solution"),
    ],
)
def test_a_bad_key_is_the_authors_fault(course, file, old, new, said):
    _edit(course / "solve/squares" / file, old, new)
    done = run("show", "squares", "--course", course)
    assert (done.returncode, said in done.stderr) == (5, True), done.stderr


def test_a_courses_key_decides_and_the_bundled_set_lends_what_it_lacks(home, tmp_path):
    (key := tmp_path / "solve/S-M10a/key.toml").parent.mkdir(parents=True)
    key.write_text(
        '[q4]\ntype = "proof"\n[q6]\ntype = "number"\nexpect = "132"\n'
        '[q7]\ntype = "number"\nexpect = "5"\n[q17]\ntype = "number"\nexpect = "1"\n'
        '[q10.a]\nexpect = "g/(1 - beta)"\nvars = { g = "real", beta = "real" }\n'
    )
    q4, q6, q7, q10, q17 = load_set("S-M10a", tmp_path).questions
    assert (list(q4.lean), q4.points, q17.lean) == (["core", "mathlib"], 1, {})
    assert q6.hints
    assert any("rounded down" in canary.advice for canary in q6.key.canaries)
    assert (q7.key.expect, q7.hints, q7.key.canaries) == ("5", (), ())
    assert q10.key.declared[1].range == "[0, 1)"
    used = run_json("verify", "S-M10a", "--course", tmp_path)["keys"]["S-M10a"]
    assert used == f"{key}, with help from the bundled set for q4, q6, q10.a"
    (tmp_path / "class/ann").mkdir(parents=True)
    assert used in run("grade", "S-M10a", "class", "--course", tmp_path, cwd=tmp_path).stdout


def test_a_set_in_ols_plain_format(home, tmp_path):
    (tmp_path / "solve/plain").mkdir(parents=True)
    (tmp_path / "rubrics").mkdir()
    (tmp_path / "rubrics/proof.md").write_text("# Proofs\n- [ ] Every step is justified\n")
    (tmp_path / "solve/plain/key.toml").write_text('[q1]\nexpect = "2"\n[q2]\ntype = "proof"\n')
    (tmp_path / "solve/plain/problems.md").write_text("**q1.** Add $1 + 1$.\n\n**q2.** Why?\n")
    env = {"OL_COURSE_ROOT": tmp_path, "OL_COURSE_HOME": tmp_path / "me"}
    assert run("verify", "plain", **env).returncode == 0
    assert run_json("show", "plain", "q1", **env)["questions"] == {"q1": "Add $1 + 1$."}
    run("start", "plain", **env)
    _edit(tmp_path / "me/solve/plain.toml", "answer = ''", "answer = '4/2'")
    (tmp_path / "me/solve/plain/q2.md").write_text(
        "Because two is defined as the successor of one."
    )
    assert run_json("check", "plain", "--ci", **env)["verdict"] == {
        "result": "pass", "self": True, "questions": {"q1": "pass", "q2": "self-skipped"},
    }  # fmt: skip
    done = run("check", "plain", stdin="y\n", **env)
    assert (done.returncode, "Every step is justified" in done.stderr) == (0, True)
