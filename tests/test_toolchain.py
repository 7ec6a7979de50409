"""Finding and installing Lean."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import conda, elan, install, lean
from support import q4, run, run_json


def _outline(prefix, version):
    """The files by which a toolchain is recognised."""
    for name in ("bin/lean", "bin/lake", "lib/lean/Init.olean", "lib/lean/Lean.olean"):
        (prefix / name).parent.mkdir(parents=True, exist_ok=True)
        (prefix / name).touch(0o755)
    (prefix / "include/lean").mkdir(parents=True)
    (prefix / "include/lean/version.h").write_text(f'#define LEAN_VERSION_STRING "{version}"\n')
    return prefix


@pytest.fixture
def no_lean(home, tmp_path, monkeypatch):
    """A PATH with nothing on it but one folder, for the test to fill."""
    (tmp_path / "bin").mkdir()
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    return tmp_path / "bin"


def _script(file, text):
    file.write_text(f"#!/bin/sh\n{text}\n")
    file.chmod(0o755)


def test_the_newest_complete_release_of_the_series_wins(no_lean, tmp_path, monkeypatch):
    versions = ("4.32.2", "4.33.0", "4.33.1", "4.33.2-rc1", "4.33.3", "4.34.0")
    prefixes = {version: _outline(tmp_path / version, version) for version in versions}
    (prefixes["4.33.3"] / "bin/lake").unlink()
    monkeypatch.setenv("PATH", os.pathsep.join(str(p / "bin") for p in prefixes.values()))
    assert [found.name for found in lean.installed()] == ["4.33.1", "4.33.0"]


def test_a_wrong_lean_on_the_path_is_passed_over(judge, tmp_path):
    wrong = _outline(tmp_path / "old", "4.9.0")
    assert judge(q4(), PATH=f"{wrong / 'bin'}:{os.environ['PATH']}")["status"] == "pass"


@pytest.mark.skipif(not shutil.which("elan"), reason="no elan")
def test_a_toolchain_linked_in_elan_is_used(judge, machine, tmp_path, monkeypatch):
    prefix = machine["toolchain"].prefix
    monkeypatch.setenv("ELAN_HOME", str(tmp_path / "elan"))
    subprocess.run(["elan", "toolchain", "link", lean.pinned_name(), prefix], check=True)
    others = (folder for folder in os.get_exec_path() if folder != str(prefix / "bin"))
    monkeypatch.setenv("PATH", os.pathsep.join(others))
    assert [found.prefix for found in lean.installed()] == [prefix]
    assert judge(q4(), "--ci")["status"] == "pass"


def test_an_old_release_gives_way_to_the_pin_when_elan_can_get_it(no_lean, home, tmp_path):
    _outline(tmp_path / "elan/toolchains/old", "4.33.0")
    ready = _outline(tmp_path / "download", "4.33.1")
    _script(
        no_lean / "elan",
        f'[ "$3" = leanprover/lean4:v4.33.1 ] && /bin/mv {ready} $ELAN_HOME/toolchains',
    )
    assert install.newest_toolchain(Progress()).name == "4.33.0"
    os.utime(home / "upgrade-tried", (0, 0))
    assert install.newest_toolchain(Progress()).name == "4.33.1"


def test_an_elan_that_hangs_is_given_up(no_lean, monkeypatch):
    _script(no_lean / "elan", "exec /bin/sleep 600")
    monkeypatch.setattr(elan, "_STALL_SECONDS", 1)
    with pytest.raises(ToolError, match="no progress"):
        elan.install(Progress())


def test_an_interrupted_download_heals_even_with_two_runs_at_once(no_lean, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_HOME", str(home := tmp_path / "mes données"))
    _outline(home / "lean", "4.33.0")
    assert lean.installed() == []
    program = (
        "from proofcheck.cli.common import ShownProgress; from proofcheck.toolchain import install;"
        "print(install.newest_toolchain(ShownProgress()).lean)"
    )

    def set_up(_):
        return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    try:
        with ThreadPoolExecutor() as threads:
            runs = list(threads.map(set_up, range(2)))
        assert [done.stdout for done in runs] == [f"{home / 'lean/bin/lean'}\n"] * 2, runs
        assert sum("MB)" in done.stderr for done in runs) == 1
        (tmp_path / "q4.lean").write_text(q4())
        done = run("proof", "S-M10a", "q4", tmp_path / "q4.lean", "--ci", PATH=os.defpath)
        assert done.returncode == 0, done.stderr
        assert not conda.is_damaged()
        (home / "lean/lib/lean/Init/Core.olean").unlink()
        assert conda.is_damaged()
    finally:
        shutil.rmtree(home)


def test_doctor_names_the_version_the_sandbox_and_the_editor(home, machine):
    document = run_json("doctor")
    assert document["exit"] == 0
    assert machine["toolchain"].name in document["lean"]["message"]
    assert document["sandbox"]["message"].startswith(("bubblewrap", "landlock", "none"))
    assert "Lean 4" in document["editor"]["message"]


def test_doctor_says_how_to_get_lean(no_lean):
    done = run("doctor")
    assert (done.returncode, "proofcheck setup" in done.stdout) == (5, True)


def test_mathlib_cannot_be_downloaded_without_elan(no_lean):
    done = run("setup", "--mathlib")
    assert done.returncode == 5
    assert done.stderr.index("GB") < done.stderr.index("Install elan")


def test_a_refused_download_of_mathlib_says_what_to_do(no_lean, tmp_path):
    _outline(tmp_path / "elan/toolchains/official", "4.33.1")
    _script(no_lean / "elan", "exit 0")
    _script(no_lean / "git", '[ "$1" != fetch ] || { echo "connection refused"; exit 128; }')
    message = run_json("setup", "--mathlib")["error"]["message"]
    assert "connection refused" in message
    assert "proofcheck setup --mathlib" in message
