"""The ways in for other programs: the API, the `ol` adapter and the installed package."""

import ast
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import pytest

from proofcheck import api, ol_adapter
from support import COMMAND, ROOT, q4, solve_all

OlResult = namedtuple("OlResult", "qid status msg")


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
    assert grade() == ("q4", "fail", f"{file}:8: q4 rests on `sorry`.")
    file.write_text("import Proofs.Mathlib.Defs\n")
    with pytest.raises(ol_adapter.CheckerFault, match="setup --mathlib"):
        grade()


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
