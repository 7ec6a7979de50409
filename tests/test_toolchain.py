"""Finding and installing Lean."""

import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import conda, elan, install, judge_build, lean, mathlib_download
from support import contents, q4, run, run_json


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


def _deliver(prefix):
    """The last step of an elan."""
    toolchains = "$ELAN_HOME/toolchains"
    return (
        f"/bin/mkdir -p {toolchains} && /bin/mv {prefix} {toolchains}/leanprover--lean4---v4.33.1"
    )


def test_the_newest_complete_release_of_the_series_wins(no_lean, tmp_path, monkeypatch):
    versions = ("4.32.2", "4.33.0", "4.33.1", "4.33.2-rc1", "4.33.3", "4.34.0")
    prefixes = {version: _outline(tmp_path / version, version) for version in versions}
    (prefixes["4.33.3"] / "bin/lake").unlink()
    monkeypatch.setenv("PATH", os.pathsep.join(str(p / "bin") for p in prefixes.values()))
    assert [found.name for found in lean.installed()] == ["4.33.1", "4.33.0"]


def test_a_wrong_lean_on_the_path_is_passed_over(judge, tmp_path):
    wrong = _outline(tmp_path / "old", "4.9.0")
    assert judge(q4(), PATH=f"{wrong / 'bin'}:{os.environ['PATH']}")["status"] == "pass"


def test_an_old_release_gives_way_to_the_pin_when_elan_can_get_it(no_lean, home, tmp_path):
    _outline(tmp_path / "elan/toolchains/old", "4.33.0")
    ready = _outline(tmp_path / "download", "4.33.1")
    _script(no_lean / "elan", f'[ "$3" = leanprover/lean4:v4.33.1 ] && {_deliver(ready)}')
    assert install.newest_toolchain(Progress()).name == "4.33.0"
    os.utime(home / "upgrade-tried", (0, 0))
    assert install.newest_toolchain(Progress()).name == "4.33.1"


def test_an_elan_that_hangs_is_given_up(no_lean, monkeypatch):
    _script(no_lean / "elan", "exec /bin/sleep 600")
    monkeypatch.setattr(elan, "_STALL_SECONDS", 1)
    with pytest.raises(ToolError, match="no progress"):
        elan.install(Progress())


def test_an_elan_that_unpacks_slowly_is_waited_for(no_lean, tmp_path, monkeypatch):
    unpacking = "$ELAN_HOME/toolchains/leanprover--lean4---v4.33.tmp"
    slowly = f"for i in 1 2 3 4 5 6 7 8 9 10; do echo >> {unpacking}/file; /bin/sleep 0.2; done"
    ready = _outline(tmp_path / "download", "4.33.1")
    _script(no_lean / "elan", f"/bin/mkdir -p {unpacking}; {slowly}; {_deliver(ready)}")
    monkeypatch.setattr(elan, "_STALL_SECONDS", 1)
    elan.install(Progress())
    assert [found.name for found in lean.installed()] == ["4.33.1"]


def test_an_old_elan_that_stops_while_unpacking_in_place_leaves_nothing(no_lean, tmp_path):
    _script(no_lean / "elan", f"{_deliver(_outline(tmp_path / 'half', '4.33.1'))}; exit 1")
    with pytest.raises(ToolError):
        elan.install(Progress())
    assert lean.installed() == []


def _channel(folder, *versions):
    """A conda channel whose Lean is only an outline."""
    (folder / "noarch").mkdir(parents=True)
    packages = {}
    for version in versions:
        tree = _outline(folder / version, version)
        files = [str(file.relative_to(tree)) for file in contents(tree)]
        record = {"name": "lean4", "version": version, "build": "0", "build_number": 0}
        (tree / "info").mkdir()
        (tree / "info/index.json").write_text(json.dumps(record))
        (tree / "info/files").write_text("\n".join(files))
        archive = shutil.make_archive(folder / f"noarch/lean4-{version}-0", "bztar", tree)
        packages[os.path.basename(archive)] = record | {"subdir": "noarch"}  # noqa: PTH119
    (folder / "noarch/repodata.json").write_text(json.dumps({"packages": packages}))
    return folder.as_uri()


def test_an_interrupted_download_heals_even_with_two_runs_at_once(no_lean, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_HOME", str(home := tmp_path / "mes données"))
    _outline(home / "lean", "4.33.0")
    assert lean.installed() == []
    program = (
        "from proofcheck.cli.common import ShownProgress;"
        "from proofcheck.toolchain import conda, install;"
        f"conda._CHANNEL = {_channel(tmp_path / 'channel', '4.33.0', '4.34.0')!r};"
        "print(install.newest_toolchain(ShownProgress()).lean)"
    )

    def set_up(_):
        return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)

    with ThreadPoolExecutor() as threads:
        runs = list(threads.map(set_up, range(2)))
    assert [done.stdout for done in runs] == [f"{home / 'lean/bin/lean'}\n"] * 2, runs
    assert sum("MB)" in done.stderr for done in runs) == 1
    assert not conda.is_damaged()
    (home / "lean/lib/lean/Init.olean").unlink()
    assert conda.is_damaged()


def test_where_conda_forge_has_no_lean_elan_is_named(no_lean, tmp_path, monkeypatch):
    monkeypatch.setattr(conda, "_CHANNEL", _channel(tmp_path / "channel"))
    with pytest.raises(ToolError, match=r"no Lean for this machine.*Install elan") as fault:
        install.newest_toolchain(Progress())
    assert "network" not in fault.value.message


def test_condas_compiler_links_from_a_folder_with_a_space(machine, tmp_path):
    real, prefix = machine["toolchain"].prefix, tmp_path / "mes données"
    if not (specs := next(real.glob("lib/gcc/*/*/conda.specs"), None)):
        pytest.skip("Lean is not conda-forge's")
    # As if it had been installed there.
    (moved := prefix / specs.relative_to(real)).parent.mkdir(parents=True)
    moved.write_bytes(specs.read_bytes().replace(os.fsencode(real), os.fsencode(prefix)))
    for name in ("conda-meta", "include", "lib/lean"):
        (prefix / name).symlink_to(real / name)
    code = "#include <lean/lean.h>\nint main(void) { return lean_internal_panic ? 7 : 0; }"
    (tmp_path / "judge.c").write_text(code)
    conda.escape_compiler_specs(prefix)
    command = [*judge_build.compiler(prefix, "judge.c"), f"-specs={moved}", "-o", "main"]
    subprocess.run(command, cwd=tmp_path, env=machine["toolchain"].environment(), check=True)
    assert os.fsencode(prefix / "lib") in (tmp_path / "main").read_bytes()
    assert subprocess.run([tmp_path / "main"]).returncode == 7


@pytest.mark.parametrize("words", [["--help"], ["check", "S-M10a", "--json"]])
def test_windows_is_told_to_use_wsl(home, words):
    windows = (
        "import signal, sys; sys.platform = 'win32'; del signal.SIGHUP, signal.SIGKILL;"
        "sys.modules['fcntl'] = None; from proofcheck.cli import main; sys.exit(main())"
    )
    done = subprocess.run([sys.executable, "-c", windows, *words], capture_output=True, text=True)
    message = json.loads(done.stdout)["error"]["message"] if "--json" in words else done.stderr
    assert (done.returncode, "use WSL 2" in message) == (5, True), done.stderr


def test_doctor_names_the_version_the_sandbox_and_the_editor(home, machine):
    document = run_json("doctor")
    assert document["exit"] == 0
    assert machine["toolchain"].name in document["lean"]["message"]
    assert document["sandbox"]["message"].startswith(("bubblewrap", "landlock", "chroot", "none"))
    assert "Lean 4" in document["editor"]["message"]


def test_doctor_says_how_to_get_lean(no_lean):
    done = run("doctor")
    assert (done.returncode, "proofcheck setup" in done.stdout) == (5, True)


def test_mathlib_cannot_be_downloaded_without_elan(no_lean):
    done = run("setup", "--mathlib")
    assert done.returncode == 5
    assert done.stderr.index("GB") < done.stderr.index("Install elan")


@pytest.fixture
def official(no_lean, tmp_path):
    """elan's Lean, and the programs that Mathlib is downloaded with. All do nothing."""
    for name in ("elan", "git", "curl"):
        _script(no_lean / name, "exit 0")
    return _outline(tmp_path / "elan/toolchains/official", "4.33.1")


def test_a_missing_curl_is_named_before_mathlib_is_downloaded(official, no_lean, home):
    (no_lean / "curl").unlink()
    assert "Install curl." in run_json("setup", "--mathlib")["error"]["message"]
    assert not (home / "mathlib").exists()


def test_a_refused_download_of_mathlib_says_what_to_do(official, no_lean):
    _script(no_lean / "git", '[ "$1" != fetch ] || { echo "connection refused"; exit 128; }')
    message = run_json("setup", "--mathlib")["error"]["message"]
    assert "connection refused" in message
    assert "proofcheck setup --mathlib" in message


def test_mathlib_is_downloaded_again_only_if_it_has_changed(official, home):
    built, log = home / "mathlib/.lake/build/lib/lean", home / "log"
    unpack = f"/bin/mkdir -p {built}; echo built > {built}/Mathlib.olean"
    _script(official / "bin/lake", f'echo "$@" >> {log}; {unpack}')
    for _ in range(2):
        mathlib_download.download(Progress())
    assert log.read_text() == "exe cache get\n"
    (built / "Mathlib.olean").write_text("")
    mathlib_download.download(Progress())
    assert (built / "Mathlib.olean").read_text() == "built\n"
