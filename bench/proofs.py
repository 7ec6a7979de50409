"""One student's loop, against `lake build`, the language server and comparator."""

import json
import random
import shutil
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil

from bench.answers import write_answers
from bench.edits import BENEATH, CASES, SET, broken, edited
from bench.timing import PROOFCHECK, Job, medians, row
from bench.watching import against_the_language_server
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import saving as saver
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot
from proofcheck.toolchain.track import Track

# The goals, as shares of the peer's time, on the core and the Mathlib track.
_CHECK, _COMPARATOR = (0.3, 0.1), (0.1, 0.02)


class Student:
    """A solved work folder, whose proofs can be made new to every cache."""

    def __init__(self, folder: Path, track: Track, q17: Path | None = None) -> None:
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

    def file(self, qid: str) -> Path:
        return self.folder / f"solve/{SET.id}/{qid}.lean"

    def edit(self, *qids: str, change: Callable[[str], str] = edited) -> None:
        for qid in qids:
            self.file(qid).write_text(change(self.proofs[qid]), encoding="utf-8")

    def new_modules(self, count: int) -> list[str]:
        """Some that are built, and that neither starter has beneath it."""
        installation, loaded = Installation.for_track(self.track, Progress()), set()
        for sheet in SET.sheets(self.track):
            loaded |= Snapshot(installation, sheet.library, sheet.imports).loaded_modules()
        pattern = "Std/Data/*/*.olean" if self.track is Track.CORE else "Mathlib/**/*.olean"
        built = (f.relative_to(top) for top in installation.libraries for f in top.glob(pattern))
        names = {".".join(file.with_suffix("").parts) for file in built}
        return random.sample(sorted(names - loaded), count)

    def after_edit(self, job: Job, *qids: str) -> Job:
        return replace(job, before=lambda: self.edit(*qids))


def loop(student: Student, runs: int) -> None:
    track, goal = student.track, _CHECK[student.column]
    check, lake = (student.after_edit(job, "q17") for job in (student.check, student.lake))
    helper = replace(student.check, command=[PROOFCHECK, "--help"])
    timers = [lake.seconds, check.seconds, student.check.seconds, helper.seconds]
    built, changed, unchanged, helped = medians(timers, runs)
    memory = [job.with_memory(0.05)[1] for job in (check, lake)]
    row(f"{track}: `check` after an edit", changed, "`lake build`", built, goal, *memory)
    row(f"{track}: `check`, nothing changed", unchanged, "`lake build`", built, 0.1)
    if track is Track.CORE:
        row("`--help`", helped, "`lake build`", built, 0.1)

    def compare(what: str, change: Callable[[str], str], goal: float | None, code: int = 0) -> None:
        jobs = (student.check, student.lake)
        edit = partial(student.edit, "q17", change=change)
        ours, theirs = medians([replace(j, before=edit, exits=(code,)).seconds for j in jobs], runs)
        row(f"{track}: `check`, {what}", ours, "`lake build`", theirs, goal)

    beneath = BENEATH[track]
    compare("a false step", broken, None, 1)
    compare("an import that adds nothing", lambda text: f"import {beneath}\n{edited(text)}", goal)
    _new_imports(student)

    ci = replace(student.check, command=[*student.check.command, "--ci"])
    both = student.after_edit(student.lake, "q4", "q17")
    built, verified = medians([both.seconds, ci.seconds], runs)
    row(f"{track}: `check --ci`, both proofs", verified, "`lake build`", built, 1.5)


def _new_imports(student: Student) -> None:
    """A list that no snapshot has been made of. The snapshot is waited for, as it takes a core."""
    header = "".join(f"import {module}\n" for module in student.new_modules(2))
    student.edit("q17", change=lambda text: header + edited(text))
    theirs, ours = student.lake.seconds(), student.check.seconds()
    row(f"{student.track}: `check`, a new list of imports", ours, "`lake build`", theirs, 1)
    wait_for_snapshots()


def wait_for_snapshots() -> None:
    saving = psutil.process_iter(["cmdline"])
    psutil.wait_procs([one for one in saving if saver.__name__ in (one.info["cmdline"] or ())])


def watch(student: Student, runs: int) -> None:
    helpers = (CASES / student.track / "honest/q17-calc-helpers.lean").read_text("utf-8")
    for what, text in (("q17", student.proofs["q17"]), ("q17 with helpers", helpers)):
        what, file = f"{student.track}: `watch`, {what}", student.file("q17")
        against_the_language_server(what, [SET.id], file, text, student.lake, runs)
    student.edit("q17")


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
        shutil.copy(student.file("q17"), project / "Solution.lean")

    command = [student.lake.command[0], "env", comparator, "config.json"]
    peer = replace(student.lake, command=command, cwd=project, before=edit)
    theirs, ours = medians([peer.seconds, student.check.seconds], runs)
    what = f"{student.track}: `check` after an edit"
    row(what, ours, "comparator", theirs, _COMPARATOR[student.column])
