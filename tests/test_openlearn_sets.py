"""The bundled sets that hold only the proofs of a set of the `ol` course."""

import re
import shutil
import subprocess
from collections import Counter

import pytest

from proofcheck.course.loading import MAIN_SETS, load_set, set_names
from proofcheck.engine.verification import verify
from support import ROOT, grade_text, run_json

NAMES = [name for name in set_names(None) if name not in MAIN_SETS]
FOLDER = "Proofs/Core/Openlearn"


def _sheets():
    return [(name, sheet) for name in NAMES for sheet in load_set(name).sheets("core")]


def test_the_page_lists_every_question():
    page = (ROOT / "docs/ol.md").read_text()
    listed = re.findall(r"^\| (S-M\w+) (q\d+) \|", page, re.M)
    stated = [
        (name, q.id) for name in (*NAMES, "S-M10a") for q in load_set(name).questions if q.lean
    ]
    assert (sorted(listed), len(listed)) == (sorted(stated), 40)


def test_they_share_one_snapshot_and_each_starter_names_its_bans():
    assert len({sheet.imports for _, sheet in _sheets()}) == 1
    for name, sheet in _sheets():
        (exercise,) = sheet.exercises
        said = re.findall(r"`([^`]+)`", sheet.starter.partition("Banned:")[2].partition("-/")[0])
        assert {*exercise.bans, *exercise.tactics} == set(said), (name, exercise.qid)


@pytest.mark.parametrize("name", NAMES)
def test_references_pass_and_starters_and_skeletons_do_not(home, engine, name):
    problem_set = load_set(name)
    findings = list(verify(engine, problem_set))
    assert [one for one in findings if one.status != "pass"] == []
    count = Counter(one.subject for one in findings)
    assert count["core reference proof"] == count["core skeleton"] == len(problem_set.questions)
    assert all(question.hints for question in problem_set.questions)


@pytest.mark.parametrize(
    ("name", "qid", "shortcut"),
    [
        ("S-M01", "q25", "grind [HasDerivAt, HasLimitAt]"),
        ("S-M05", "q6", "ext; simp"),
        ("S-M05", "q36", "constructor <;> grind"),
        ("S-M05", "q36", "constructor <;> intros <;> lia"),
        ("S-M05", "q40", "exact ⟨hg.1.comp hf.1, hg.2.comp hf.2⟩"),
    ],
)
def test_a_shortcut_is_banned(home, engine, name, qid, shortcut):
    problem_set = load_set(name)
    text = problem_set.question(qid).lean["core"].starter.replace("sorry", shortcut)
    (outcome,) = grade_text(engine, problem_set, text, qid).outcomes
    assert outcome.reason == "banned"


def _bare_tactics_fail(name, sheet):
    """The starter, made to compile only if no bare tactic proves one of its theorems."""
    tactics = ("grind", "omega", "simp", "decide")
    tries = "".join(f"  fail_if_success ({tactic}; done)\n" for tactic in tactics)
    body = sheet.starter.partition("\n")[2].replace(":= by\n  sorry", f":= by\n{tries}  sorry")
    place = f"{name[2:]}.{sheet.exercises[0].qid}"
    return f"namespace {place}\n{body}\nend {place}\n"


def test_the_checks_build_without_a_warning_and_no_bare_tactic_does_an_exercise(home, tmp_path):
    shutil.copytree(ROOT / FOLDER, tmp_path / FOLDER)
    for file in (*ROOT.glob("Proofs/Core/*.lean"), *ROOT.glob("lake*.*"), ROOT / "lean-toolchain"):
        shutil.copy(file, tmp_path / file.relative_to(ROOT))
    header = "import Proofs.Core.Openlearn.Vocabulary\nset_option warn.sorry false\n"
    bare = "".join(_bare_tactics_fail(*pair) for pair in _sheets())
    (tmp_path / FOLDER / "Bare.lean").write_text(header + bare)
    command = ["lake", "build", "--wfail", "CoreTrack"]
    built = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout + built.stderr


def test_a_set_works_alone_and_brings_no_solution_along(home, tmp_path):
    started = run_json("start", "S-M06b", cwd=tmp_path)
    assert "solve/S-M06b/q29.lean" in started["wrote"]
    copied = [file.read_text() for file in tmp_path.glob("solve/Proofs/**/*.lean")]
    assert [text for text in copied if "begin solution" in text or "Descent" in text] == []
    reference = load_set("S-M06b").question("q29").lean["core"].reference
    (tmp_path / "solve/S-M06b/q29.lean").write_text(reference)
    assert run_json("check", "S-M06b", cwd=tmp_path)["verdict"]["questions"] == {"q29": "pass"}


def test_a_set_lends_its_statements_to_the_courses_key(tmp_path):
    (key := tmp_path / "solve/S-M05/key.toml").parent.mkdir(parents=True)
    key.write_text(
        '[q1]\nexpect = "1"\n[q6]\ntype = "proof"\nrubric = ["Both ways"]\n[q17]\ntype = "lean"\n'
        '[q18]\nexpect = "2"\n[q30]\ntype = "proof"\n'
    )
    questions = load_set("S-M05", tmp_path).questions
    assert {question.id: bool(question.lean) for question in questions} == {
        "q1": False, "q6": True, "q17": True, "q18": False, "q30": False,
    }  # fmt: skip
    assert questions[1].rubric == ("Both ways",)
