"""A broken machine gives the right verdict or exit 5, never a wrong verdict or a lost file."""

import os
import resource
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import psutil
import pytest

from proofcheck.basics.memory import Memory
from proofcheck.toolchain import store
from support import COMMAND, contents, each_route, processes_in, q4, run, run_json, wait_until

PASS = {"status": "pass", "reason": None}


def test_two_first_runs_at_once(own_cache, tmp_path):
    file = tmp_path / "q4.lean"
    file.write_text(q4())
    with ThreadPoolExecutor() as threads:
        runs = threads.map(lambda _: run("proof", "S-M10a", "q4", file), range(2))
    assert [done.returncode for done in runs] == [0, 0]


def test_a_kill_during_a_build_heals(own_cache, judge, tmp_path):
    file = tmp_path / "q4.lean"
    file.write_text(q4())
    with subprocess.Popen([*COMMAND, "proof", "S-M10a", "q4", file]) as first:
        wait_until(lambda: list(own_cache.glob("modules/*/sources")))
        first.kill()
    assert judge(q4()) == PASS


def test_a_damaged_cache_changes_no_verdict(own_cache, judge, tmp_path):
    unfinished = tmp_path / "unfinished.lean"
    unfinished.write_text(q4(proof="  sorry\n"))

    def assert_right_verdicts():
        assert run_json("proof", "S-M10a", "q4", unfinished)["details"]["q4"]["reason"] == "sorry"
        assert judge(q4()) == PASS

    assert_right_verdicts()
    for file in own_cache.glob("verdicts/*/*"):
        file.write_text(file.read_text().replace('"reason": "sorry"', '"reason": null'))
    for file in [
        *own_cache.glob("statements/*/report"),
        *own_cache.glob("snapshots/*/image/environment"),
    ]:
        with file.open("r+b") as stream:
            stream.write(b"\xff" * 200)
    assert_right_verdicts()

    # Damage that leaves size and time as they were, so that only loading it shows it.
    for file in own_cache.glob("snapshots/*/image/environment"):
        before = file.stat()
        file.write_bytes(bytes(before.st_size))
        os.utime(file, (before.st_atime, before.st_mtime))
    assert judge(q4()) == PASS


def _zero_a_stretch(file, share):
    before = file.stat()
    with file.open("r+b") as stream:
        stream.seek(int(before.st_size * share))
        stream.write(bytes(64 << 10))
    os.utime(file, (before.st_atime, before.st_mtime))


def test_damage_that_keeps_size_and_time_fails_nobody_and_is_mended(own_cache, judge):
    assert judge(q4()) == PASS
    for share in (0.3, 0.9):
        for file in own_cache.glob("snapshots/*/image/environment"):
            _zero_a_stretch(file, share)
        assert judge(q4()) == PASS
        assert judge(q4(proof="  sorry\n"))["reason"] == "sorry"
    (folder, *_) = (file.parent for file in own_cache.glob("snapshots/*/image/environment"))
    _zero_a_stretch(folder / "environment", 0.5)
    store.discard_all_damaged(own_cache)
    assert not store.is_sealed(folder)


def test_the_cache_is_bounded_by_bytes(tmp_path):
    def use(name, size):
        store.ensure(tmp_path / name, lambda made: (made / "data").write_bytes(bytes(size)), 5000)
        os.utime(tmp_path / name, (clock := next(ticks), clock))

    ticks = count(1)
    for name, size in (("a", 1000), ("b", 1000), ("c", 1000), ("a", 1000), ("large", 2500)):
        use(name, size)
    assert {seal.parent.name for seal in tmp_path.glob("*/seal.json")} == {"a", "c", "large"}


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("bwrap"), reason="needs root and bwrap")
def test_a_nearly_full_temporary_folder_fails_nobody(home, tmp_path, judge):
    assert judge(q4()) == PASS
    (small := tmp_path / "small").mkdir()
    entry = ["bwrap", "--dev-bind", "/", "/", "--size", "24576", "--tmpfs", small]
    words = ("proof", "S-M10a", "q4", tmp_path / "proof.lean", "--ci")
    done = subprocess.run([*entry, *COMMAND, *words], env=os.environ | {"TMPDIR": str(small)})
    assert done.returncode == 0


def test_verdicts_are_remembered_but_limits_are_not(home, tmp_path):
    file = tmp_path / "q4.lean"
    file.write_text(q4(f"-- {os.urandom(8).hex()}\n#eval IO.sleep 2000"))
    words = ("proof", "S-M10a", "q4", file)
    assert run_json(*words, PROOFCHECK_TIME_LIMIT=1)["details"]["q4"]["reason"] == "limit"
    assert run(*words).returncode == 0
    # No check could pass within this limit, so a pass is a remembered one.
    assert run(*words, PROOFCHECK_TIME_LIMIT=1).returncode == 0
    assert run(*words, "--fresh", PROOFCHECK_TIME_LIMIT=1).returncode == 1
    assert run(*words, "--ci", PROOFCHECK_TIME_LIMIT=1).returncode == 1


@each_route
def test_a_lean_that_is_killed_from_outside_fails_nobody(home, tmp_path, scratch, route):
    file = tmp_path / "q4.lean"
    file.write_text(q4('#eval IO.FS.writeFile "running" "" *> IO.sleep 30000'))
    with subprocess.Popen([*COMMAND, "proof", "S-M10a", "q4", file, route]) as checker:
        while checker.poll() is None:
            for flag in scratch.glob("*/running"):
                for process in processes_in(flag.parent):
                    if process.info["cmdline"] and process.info["cmdline"][0].endswith(
                        ("lean", "judge")
                    ):
                        with suppress(psutil.NoSuchProcess):
                            process.kill()
    assert checker.returncode == 5


@pytest.mark.parametrize("script", ["exit 0", "exit 1", "kill -SEGV $$"])
def test_a_lean_that_dies_silently_is_the_tools_fault(home, tmp_path, machine, script):
    real, prefix = machine["toolchain"].prefix, tmp_path / "elan/toolchains/silent"
    for name in ("include/lean/version.h", "lib/lean/Init.olean", "lib/lean/Lean.olean"):
        (prefix / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(real / name, prefix / name)
    (prefix / "bin").mkdir()
    for name in ("lean", "lake"):
        (prefix / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
        (prefix / "bin" / name).chmod(0o755)
    (home / "cache").unlink()
    (tmp_path / "q4.lean").write_text(q4())
    document = run_json("proof", "S-M10a", "q4", tmp_path / "q4.lean", ELAN_HOME=tmp_path / "elan")
    assert (document["exit"], document["verdict"]["questions"]) == (5, {})
    assert str(prefix) in document["error"]["message"]


def _with_no_room(*words):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))

    command = [*COMMAND, *map(str, words)]
    return subprocess.run(command, preexec_fn=no_room, capture_output=True, text=True)


def test_a_full_disk_loses_nothing(work):
    file = work / "solve/S-M10a.toml"
    file.write_text(f"[q7]\nanswer = '1/8 + 0*{os.getpid()}'\n")
    (work / "solve/S-M10a/q4.lean").write_text(q4())
    before = contents(work)
    assert _with_no_room("start", "S-M10a", "--dir", work).returncode == 5
    assert _with_no_room("check", "S-M10a", "q7", "--dir", work).returncode == 0
    assert _with_no_room("check", "S-M10a", "q4", "--ci", "--dir", work).returncode == 5
    assert contents(work) == before


def test_the_oldest_verdicts_are_forgotten(tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_HOME", str(tmp_path))
    monkeypatch.setattr("proofcheck.basics.memory._MOST_IN_A_FOLDER", 4)
    memory = Memory()
    for number in range(3000):
        memory.remember(number, "verdict")
    assert len(list(tmp_path.glob("cache/verdicts/*/*"))) <= 4 * 256
    assert (memory.recall(0), memory.recall(2999)) == (None, "verdict")
