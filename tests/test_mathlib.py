"""The Mathlib track. Without a real Mathlib, the tests that need one are skipped."""

import re
import shutil
import subprocess

import pytest

from proofcheck.toolchain.mathlib import Mathlib
from support import ROOT, SET, built_modules, outcome, q4, run, run_json, solve_all

Q4 = SET.question("q4").lean["mathlib"]


@pytest.mark.parametrize("setting", ["", "/no/such/checkout"])
def test_without_mathlib_its_track_is_exit_5_and_the_core_track_works(work, setting):
    (work / "solve/S-M10a/q4.lean").write_text(q4())
    (work / "solve/S-M10a/q17.lean").write_text(SET.question("q17").lean["mathlib"].reference)
    document = run_json("check", "S-M10a", "--dir", work, PROOFCHECK_MATHLIB=setting)
    assert (document["exit"], outcome(document, "q4")["status"]) == (5, "pass")
    assert "q17" not in document["verdict"]["questions"]
    assert "setup --mathlib" in document["error"]["message"]


@pytest.mark.parametrize("name", ["S-M10a", "stability"])
def test_verify_holds_on_both_tracks(with_mathlib, name):
    findings = run_json("verify", name)["sets"][name]
    assert [finding for finding in findings if finding["status"] != "pass"] == []
    assert any(finding["subject"] == "mathlib reference proof" for finding in findings)


def test_tracks_can_be_mixed(with_mathlib, tmp_path):
    assert run_json("start", "S-M10a", "--dir", tmp_path)["track"] == "mathlib"
    solve_all(tmp_path, "mathlib")
    (tmp_path / "solve/S-M10a/q4.lean").write_text(q4())
    shown = run("check", "S-M10a", "--dir", tmp_path).stdout
    assert re.findall(r"proved on the (\w+) track", shown) == ["core", "mathlib"]


def test_a_ban_names_the_lemma_and_the_way_to_it(with_mathlib, judge):
    assert "ConvexOn.add" in Q4.starter
    source = Q4.starter.replace("  sorry", "  simpa [add_comm] using (hf.neg.add hg.neg).neg")
    message = judge(source)["message"]
    assert message == "q4 rests on ConvexOn.add (through ConcaveOn.add), which this question bans."


def test_mathlibs_own_modules_may_stand_for_ours(with_mathlib, judge):
    imports = "import Mathlib.Analysis.Convex.Function\nimport Mathlib.Data.Real.Basic"
    assert judge(Q4.reference.replace("import Proofs.Mathlib.Defs", imports))["status"] == "pass"


def test_all_of_mathlib_may_be_imported(with_mathlib, judge):
    whole = Mathlib(with_mathlib).olean("Mathlib")
    modules = ["Mathlib"] if whole else built_modules(with_mathlib)
    imports = "".join(f"import {module}\n" for module in modules)
    assert judge(imports + Q4.reference)["status"] == "pass"


def test_a_misspelt_module_is_the_students_slip(with_mathlib, judge):
    assert judge("import Mathlib.Analysis.Konvex\n" + Q4.reference)["reason"] == "import"


@pytest.fixture
def partial(with_mathlib, tmp_path, monkeypatch):
    """The real sources, with only the first module built."""
    root = tmp_path / "partial"
    built = root / ".lake/build/lib/lean/Mathlib"
    built.mkdir(parents=True)
    (root / "Mathlib").symlink_to(with_mathlib / "Mathlib")
    shutil.copy(Mathlib(with_mathlib).require("Mathlib.Init"), built)
    monkeypatch.setenv("PROOFCHECK_MATHLIB", str(root))
    return built


def _fault(tmp_path):
    (tmp_path / "q4.lean").write_text(Q4.reference)
    document = run_json("proof", "S-M10a", "q4", tmp_path / "q4.lean")
    assert document["exit"] == 5
    assert "lake exe cache get" in document["error"]["message"]
    return document["error"]["message"]


def test_a_module_that_is_not_built_is_never_compiled(partial, tmp_path):
    assert "is not built" in _fault(tmp_path)
    assert [file.name for file in partial.iterdir()] == ["Init.olean"]
    assert run_json("start", "S-M10a", "--dir", tmp_path)["track"] == "core"


def test_files_built_by_another_lean(partial, tmp_path):
    olean = partial / "Init.olean"
    olean.chmod(0o644)
    data = olean.read_bytes()
    olean.write_bytes(data[:40] + b"0" * 40 + data[80:])
    assert "another Lean" in _fault(tmp_path)


def _lake(folder, *words):
    done = subprocess.run(["lake", *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_students_project_and_ours_build_against_the_shared_mathlib(with_mathlib, tmp_path):
    run("start", "S-M10a", "--dir", tmp_path)
    solve = tmp_path / "solve"
    # As in a fresh clone.
    shutil.rmtree(solve / ".lake")
    run("start", "S-M10a", "--dir", tmp_path)
    vocabulary = "".join(file.read_text() for file in (ROOT / "Proofs/Mathlib").rglob("*.lean"))
    _lake(solve, "build", "--no-build", *set(re.findall(r"^import (Mathlib\S+)", vocabulary, re.M)))
    assert "S-M10a/q4.lean" in _lake(solve, "build")

    project = tmp_path / "project"
    shutil.copytree(ROOT / "Proofs", project / "Proofs")
    (project / ".lake").mkdir()
    shutil.copy(solve / ".lake/package-overrides.json", project / ".lake")
    for name in ("lakefile.lean", "lake-manifest.json", "lean-toolchain"):
        shutil.copy(ROOT / name, project)
    built = _lake(project, "-R", "-Kmathlib=on", "build", "MathlibTrack")
    assert "Proofs.Mathlib.Checks.Bridge" in built
    assert "warning: Proofs" not in built
