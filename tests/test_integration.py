"""The ways in for other programs: the API, the `ol` adapter and the installed package."""

import ast
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest

from proofcheck import api, ol_adapter
from proofcheck.course.loading import load_set
from support import COMMAND, ROOT, q4, solve_all

OlResult = namedtuple("OlResult", "qid status msg")
OL_QIDS = ["q1.a", "q1.b", "q6", "q17", "q27", "q30"]


def test_the_api(work, capfd):
    solve_all(work)
    assert api.check("S-M10a", work).exit == 0
    (file := work / "other.lean").write_text(q4(proof="  sorry\n"))
    (outcome,) = api.check_proof("S-M10a", "q4", file, options=api.Options(fresh=True)).outcomes
    assert (outcome.status, outcome.reason, outcome.line) == (api.Status.FAIL, "sorry", 8)
    with pytest.raises(api.ToolError):
        api.check("nonsense")
    assert capfd.readouterr() == ("", "")


def test_the_adapter(home, tmp_path, monkeypatch):
    file = tmp_path / "q4.lean"

    def grade():
        return ol_adapter.grade_proof("S-M10a", "q4", file, OlResult, command=COMMAND)

    assert grade().status == "missing"
    file.write_text(q4())
    assert grade()[:2] == ("q4", "pass")
    file.write_text(q4(proof="  sorry\n"))
    _, status, message = grade()
    assert (status, message.split("\n")[0]) == ("fail", f"{file}:8: q4 rests on `sorry`.")
    assert "⊢ IsConvex" in message
    file.write_text("import Proofs.Mathlib.Defs\n")
    with pytest.raises(ol_adapter.CheckerFault, match="setup --mathlib"):
        grade()


PROSE = "Each side is contained in the other, as one sees at once.\n"


@pytest.fixture
def learner(home, tmp_path):
    """A course in `ol`'s format, and a learner's folder as `ol start` leaves it."""
    (key := tmp_path / "course/solve/S-M05/key.toml").parent.mkdir(parents=True)
    proofs = "".join(f'[{qid}]\ntype = "lean"\nrubric = ["It holds"]\n' for qid in OL_QIDS[2:])
    key.write_text('[q1.a]\nexpect = "1/8"\n[q1.b]\nexpect = "2"\n' + proofs)
    (solve := tmp_path / "me/solve/S-M05").mkdir(parents=True)
    (solve.parent / "S-M05.toml").write_text('[q1.a]\nanswer = ""\n[q1.b]\nanswer = ""\n')
    return tmp_path / "me"


def _grade_set(learner, **options):
    options = {"course": learner.parent / "course", "command": COMMAND} | options
    return ol_adapter.grade_set("S-M05", OL_QIDS, learner, OlResult, **options)


def _statuses(results):
    return {qid: result.status for qid, result in results.items()}


def test_the_adapter_grades_a_whole_set(learner, capfd):
    (learner / "solve/S-M05.toml").write_text(
        "[q1.a]\nanswer = '\\frac{1}{8}'\n[q1.b]\nanswer = '6/2'\n[q99]\nanswer = '1'\n"
        "[q30]\nproof = 'S-M05/q30.lean'\n"
    )
    sheets = {qid: load_set("S-M05").question(qid).lean["core"] for qid in ("q17", "q27")}
    files = {
        "q6.md": PROSE,
        "q17.lean": sheets["q17"].reference,
        "q27.lean": sheets["q27"].starter.replace("sorry", "show _\n  sorry -- \x1b[2J"),
        "q30.lean": f"-- {PROSE}",
    }
    for name, text in files.items():
        (learner / "solve/S-M05" / name).write_text(text)
    results = _grade_set(learner)
    # The proof on paper, and the Lean file that has no statement, are left to `ol`'s rubric.
    assert _statuses(results) == {"q1.a": "pass", "q1.b": "fail", "q17": "pass", "q27": "fail"}
    assert "read as 6/2" in results["q1.b"].msg
    assert "⊢ n ^ 2 < 2 ^ n" in results["q27"].msg
    assert "\x1b" not in results["q27"].msg
    assert "[q99] is no question" in capfd.readouterr().err


def test_in_ci_the_adapter_fails_prose_only_where_there_is_a_statement(learner):
    for qid in ("q6", "q30"):
        (learner / f"solve/S-M05/{qid}.md").write_text(PROSE)
    statuses = _statuses(_grade_set(learner, ci=True))
    assert (statuses["q6"], statuses["q17"], "q30" in statuses) == ("fail", "missing", False)


def test_the_adapter_tells_the_students_faults_from_the_checkers(learner):
    with pytest.raises(ol_adapter.NotInstalled):
        _grade_set(learner, command=[str(learner / "proofcheck")])
    crashed = _grade_set(learner, command=[sys.executable, "-c", "exit(1)"])
    assert _statuses(crashed) == dict.fromkeys(OL_QIDS, "error")
    (learner / "solve/S-M05.toml").write_text("This is no answer file.\n")
    assert _statuses(_grade_set(learner)) == dict.fromkeys(OL_QIDS, "fail")
    (learner / "solve/S-M05.toml").unlink()
    assert _statuses(_grade_set(learner)) == dict.fromkeys(OL_QIDS, "missing")
    (learner.parent / "course/solve/S-M05/key.toml").write_text("[q1]\nexpekt = 1\n")
    faulty = _grade_set(learner)
    assert _statuses(faulty) == dict.fromkeys(OL_QIDS, "error")
    assert "expekt" in faulty["q6"].msg


def test_the_patch_for_ol_holds_the_adapter(tmp_path):
    patch = ROOT / "examples/ol.patch"
    subprocess.run(["git", "apply", "--include=*/ol_adapter.py", patch], cwd=tmp_path, check=True)
    (added,) = tmp_path.glob("course/harness/src/olcourse/*")
    assert added.read_text() == Path(ol_adapter.__file__).read_text()


def test_the_adapter_needs_only_the_standard_library():
    nodes = list(ast.walk(ast.parse(Path(ol_adapter.__file__).read_text())))
    modules = [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    modules += [node.names[0].name for node in nodes if isinstance(node, ast.Import)]
    assert {module.partition(".")[0] for module in modules} <= sys.stdlib_module_names


@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_an_installed_copy_grades_the_set(work, tmp_path, origin):
    source, site = f"git+file://{ROOT}", tmp_path / "site"
    if origin == "wheel":
        # By way of the source archive, as a release is built.
        subprocess.run([sys.executable, "-m", "build", "-o", tmp_path, ROOT], check=True)
        (source,) = tmp_path.glob("*.whl")
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", site, source]
    subprocess.run(pip, check=True)
    solve_all(work)

    def run_installed(*words):
        env = os.environ | {"PYTHONPATH": str(site)}
        return subprocess.run(words, cwd=work, env=env, capture_output=True, text=True)

    where = run_installed(
        sys.executable, "-c", "from proofcheck.basics import paths; print(paths.PROJECT)"
    )
    assert where.stdout.startswith(str(site))
    done = run_installed(site / "bin/proofcheck", "check", "S-M10a")
    assert (done.returncode, "26 of 26" in done.stdout) == (0, True), done.stderr
