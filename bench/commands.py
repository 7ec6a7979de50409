"""The commands that have no peer, and the first verdict on a machine that has only Lean."""

import os
import shutil
import subprocess
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.edits import SET
from bench.proofs import Student, wait_for_snapshots
from bench.timing import PROOFCHECK, Job, medians


def _on_a_new_machine(student: Student) -> dict[str, float]:
    """It has Lean, and nothing that proofcheck builds."""
    home = student.folder / "home"
    env = {**student.lake.env, "PROOFCHECK_HOME": str(home)}
    check = Job([PROOFCHECK, "check", SET.id, "q17"], student.folder, env)
    start = Job([PROOFCHECK, "start", SET.id, "--track", "core"], student.folder, env)

    def empty_home() -> None:
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir()
        (home / "upgrade-tried").touch()

    return {
        "the first `check` of a proof, with only Lean there": replace(
            check, before=empty_home
        ).seconds(),
        "`start`, with only Lean there": replace(start, before=empty_home).seconds(),
        "the first `check`, once what that `start` began has ended": replace(
            check, before=wait_for_snapshots
        ).seconds(),
    }


def _serve(folder: Path) -> float:
    command, started = [PROOFCHECK, "serve", "--port", "0", "--no-browser"], time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:
        next(line for line in server.stdout if "http" in line)
        seconds = time.perf_counter() - started
        server.terminate()
    return seconds


def alone(student: Student, runs: int) -> None:
    def command(words: str) -> Callable[[], float]:
        def run() -> float:
            new = student.folder.with_name(os.urandom(4).hex())
            return Job(
                [PROOFCHECK, *words.replace("NEW", str(new)).split()], student.folder
            ).seconds()

        return run

    student.check.seconds()
    listed = [
        *("start S-M10a --track core --dir NEW", "show S-M10a", "hint S-M10a q17"),
        *("explain S-M10a q17", "report S-M10a", "proof S-M10a q17 solve/S-M10a/q17.lean --fresh"),
        *("verify S-M10a", "release S-M10a --out NEW", "autograder S-M10a --out NEW"),
        *("setup", "doctor", "completion bash"),
    ]
    timers = {f"`{words}`": command(words) for words in listed}
    timers["`serve`, until it listens"] = partial(_serve, student.folder)
    print("\n| Command | Time |\n|---|---|")
    for what, timer in timers.items():
        print(f"| {what} | {medians([timer], min(runs, 3))[0]:.2f} s |", flush=True)
    for what, seconds in _on_a_new_machine(student).items():
        print(f"| {what} | {seconds:.2g} s |")
