"""Mapping a snapshot, and having it ready before it is needed."""

import shutil
from contextlib import closing
from dataclasses import replace
from threading import Event

import pytest

from proofcheck import api
from proofcheck.basics.errors import Cancelled
from proofcheck.proofs.report import read_report
from proofcheck.sandbox.process import Process
from proofcheck.toolchain import store
from support import SET, compile_request, q4, run, wait_until


def test_an_address_that_is_taken_changes_nothing(home, machine, tmp_path):
    with api.Engine() as engine:
        launcher = engine.prover.checker.statements(SET.question("q4").lean["core"]).launcher
    usual, image = launcher.elaborator("compile"), tmp_path / "image"
    shutil.copytree(launcher.snapshot.image(), image)
    files = (machine["toolchain"].library / f"Init/{name}.olean" for name in ("Core", "Prelude"))
    one, other = (file.read_bytes()[80:88] for file in files)
    parts = (image / "parts").read_bytes()
    assert one in parts
    (image / "parts").write_bytes(parts.replace(one, other))
    clashing = replace(
        usual, arguments=(*usual.arguments[:-1], str(image)), readable=(*usual.readable, image)
    )

    def report_of(command):
        with closing(Process(command)) as process:
            return read_report(process.ask(compile_request(q4()), Event(), last=True))

    assert report_of(clashing) == report_of(usual)


def test_start_on_a_new_machine_leaves_the_checker_to_the_background(home, machine, tmp_path):
    (home / "cache").unlink()
    for built in ("editor", "modules"):
        if (machine["cache"] / built).exists():
            shutil.copytree(machine["cache"] / built, home / "cache" / built)
    started = run("start", "S-M10a", "--dir", tmp_path / "work")
    assert "in the background" in started.stderr
    assert not list(home.glob("cache/judge/*/seal.json"))
    wait_until(lambda: list(home.glob("cache/snapshots/*/image/seal.json")), 600)
    (tmp_path / "work/solve/S-M10a/q4.lean").write_text(q4())
    checked = run("check", "S-M10a", "q4", "--dir", tmp_path / "work")
    assert checked.returncode == 0
    assert "Building" not in checked.stderr


def test_the_wait_for_another_runs_build_can_be_cancelled(tmp_path):
    (cancel := Event()).set()
    with store.locked(tmp_path / "built"), pytest.raises(Cancelled):
        store.ensure(tmp_path / "built", pytest.fail, cancel=cancel)
