"""One student's loop, and a class, against `lake build` and comparator."""

import json
import os
import shutil
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from bench.answers import write_answers
from bench.timing import PROOFCHECK, Job, medians, row
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.track import Track

SET = load_set("S-M10a")
# The goals, as shares of the peer's time, on the core and the Mathlib track.
_CHECK, _WATCH, _COMPARATOR, _CLASS = (0.5, 0.25), (0.35, 0.1), (0.1, 0.02), (0.5, 0.25)
_THINKING_SECONDS = 1.5


class Student:
    """A solved work folder, whose proofs can be made new to every cache."""

    def __init__(self, folder: Path, track: Track, q17: Path | None) -> None:
        self.folder, self.track = folder, track
        self.column = list(Track).index(track)
        self.proofs = {q.id: q.lean[track].reference for q in SET.questions if q.lean}
        if q17:
            self.proofs["q17"] = q17.read_text(encoding="utf-8")
        toolchain = Installation.for_track(track, Progress()).toolchain
        folder.mkdir()
        Job([PROOFCHECK, "start", SET.id, "--track", track], folder).seconds()
        write_answers(folder, SET, lambda key: key.expect)
        self.edit("q4", "q17")
        self.lake = Job([toolchain.lake, "build"], folder / "solve", toolchain.environment())
        self.check = Job([PROOFCHECK, "check", SET.id], folder)

    def edit(self, *qids: str, folder: Path | None = None) -> None:
        for qid in qids:
            file = (folder or self.folder) / f"solve/{SET.id}/{qid}.lean"
            file.write_text(f"{self.proofs[qid]}-- {os.urandom(8).hex()}\n", encoding="utf-8")

    def after_edit(self, job: Job, *qids: str) -> Job:
        return replace(job, before=lambda: self.edit(*qids))


def loop(student: Student, runs: int) -> None:
    track, column = student.track, student.column
    check, lake = (student.after_edit(job, "q17") for job in (student.check, student.lake))
    helper = replace(student.check, command=[PROOFCHECK, "--help"])
    timers = [lake.seconds, check.seconds, student.check.seconds, helper.seconds]
    built, edited, unchanged, helped = medians(timers, runs)
    _, megabytes = check.seconds_and_megabytes(0.02)
    row(f"{track}: `check` after an edit", edited, "`lake build`", built, _CHECK[column], megabytes)
    row(f"{track}: `check`, nothing changed", unchanged, "`lake build`", built, 0.1)
    if track is Track.CORE:
        row("`--help`", helped, "`lake build`", built, 0.1)
    watched, built = _watch(student, runs)
    row(f"{track}: `watch`, save to verdict", watched, "`lake build`", built, _WATCH[column])

    ci = replace(student.check, command=[*student.check.command, "--ci"])
    both = student.after_edit(student.lake, "q4", "q17")
    verified, built = medians([ci.seconds, both.seconds], runs)
    _, megabytes = ci.seconds_and_megabytes(0.02)
    row(f"{track}: `check --ci`, both proofs", verified, "`lake build`", built, 1.5, megabytes)


def _watch(student: Student, runs: int) -> list[float]:
    command = [PROOFCHECK, "watch", SET.id]
    with subprocess.Popen(command, cwd=student.folder, stdout=subprocess.PIPE, text=True) as watch:

        def next_verdict() -> None:
            screen = ""
            while "Watching" not in screen:
                screen += watch.stdout.readline() or "Watching"
            if "Nothing is left" not in screen:
                raise SystemExit(f"watch did not pass the set:\n{screen}")

        def save() -> float:
            time.sleep(_THINKING_SECONDS)
            started = time.perf_counter()
            student.edit("q17")
            next_verdict()
            return time.perf_counter() - started

        def build() -> float:
            time.sleep(_THINKING_SECONDS)
            return student.lake.seconds()

        try:
            next_verdict()
            return medians([save, build], runs)
        finally:
            watch.terminate()


def against_comparator(student: Student, comparator: Path, runs: int) -> None:
    project = student.folder / "comparator"
    shutil.copytree(student.folder / "solve", project)
    problem = SET.question("q17").lean[student.track]
    (project / "Challenge.lean").write_text(problem.starter, encoding="utf-8")
    with (project / "lakefile.lean").open("a") as lakefile:
        lakefile.write("\nlean_lib Challenge\nlean_lib Solution\n")
    config = {
        "challenge_module": "Challenge",
        "solution_module": "Solution",
        "theorem_names": problem.exercises[0].theorems,
        "permitted_axioms": ["propext", "Quot.sound", "Classical.choice"],
        "enable_nanoda": False,
    }
    (project / "config.json").write_text(json.dumps(config))

    def edit() -> None:
        student.edit("q17")
        shutil.copy(student.folder / f"solve/{SET.id}/q17.lean", project / "Solution.lean")

    command = [student.lake.command[0], "env", comparator, "config.json"]
    peer = replace(student.lake, command=command, cwd=project, before=edit)
    theirs, ours = medians([peer.seconds, student.check.seconds], runs)
    what = f"{student.track}: `check` after an edit"
    row(what, ours, "comparator", theirs, _COMPARATOR[student.column])


def whole_class(student: Student, sizes: list[int], sample: int) -> None:
    """Lake is timed on `sample` students, two at a time, in projects built before."""

    def build_some(seat: Path) -> None:
        job = replace(student.lake, cwd=seat / "solve")
        for _ in range(sample // 2):
            student.edit("q4", "q17", folder=seat)
            job.seconds()

    seats = [student.folder / f"seat{number}" for number in (1, 2)]
    for seat in seats:
        shutil.copytree(student.folder / "solve", seat / "solve")
        replace(student.lake, cwd=seat / "solve").seconds()
    started = time.perf_counter()
    with ThreadPoolExecutor(2) as threads:
        list(threads.map(build_some, seats))
    each = (time.perf_counter() - started) / (sample // 2 * 2)

    for size in sizes:
        students = student.folder / f"class{size}"
        for number in range(size):
            folder = students / str(number)
            (folder / "solve" / SET.id).mkdir(parents=True)
            shutil.copy(student.folder / f"solve/{SET.id}.toml", folder / "solve")
            student.edit("q4", "q17", folder=folder)
        grade = replace(student.check, command=[PROOFCHECK, "grade", SET.id, students])
        seconds, megabytes = grade.seconds_and_megabytes(0.25)
        what = f"{student.track}: `grade`, each of {size} students"
        row(what, seconds / size, "`lake build`", each, _CLASS[student.column], megabytes)
