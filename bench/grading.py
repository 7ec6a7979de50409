"""A class of different students, against `lake build` and against two warm REPLs."""

import random
import shutil
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from bench.answers import write_answers
from bench.edits import SET, a_class
from bench.peers import Repl
from bench.proofs import Student, wait_for_snapshots
from bench.timing import PROOFCHECK, megabytes_of, row

Files = dict[str, str]
_LAKE_GOALS, _REPL_GOAL = (0.5, 0.25), 1.1
_LAKE_SAMPLE = 12


def _each(workers: Sequence[Callable[[Files], object]], students: Sequence[Files]) -> float:
    """The seconds for each student, when the workers take one after another."""
    waiting, started = iter(students), time.perf_counter()
    with ThreadPoolExecutor(len(workers)) as threads:
        list(threads.map(lambda work: [work(files) for files in waiting], workers))
    return (time.perf_counter() - started) / len(students)


def _write(folder: Path, files: Files) -> None:
    (folder / "solve" / SET.id).mkdir(parents=True, exist_ok=True)
    for qid, text in files.items():
        (folder / f"solve/{SET.id}/{qid}.lean").write_text(text, encoding="utf-8")


def _with_lake(student: Student, students: Sequence[Files]) -> float:
    def seat(folder: Path) -> Callable[[Files], object]:
        shutil.copytree(student.folder / "solve", folder / "solve", dirs_exist_ok=True)
        (job := replace(student.lake, cwd=folder / "solve", exits=(0, 1))).seconds()
        return lambda files: (_write(folder, files), job.seconds())

    return _each([seat(student.folder / f"seat{n}") for n in (1, 2)], students[:_LAKE_SAMPLE])


def _with_repls(student: Student, students: Sequence[Files], program: Path) -> tuple[float, float]:
    """They have loaded the imports, and compiled both reference proofs, before the clock starts."""
    texts = [text for files in students for text in files.values()]
    with ExitStack() as running:
        repls = [running.enter_context(Repl(student.lake, program, texts)) for _ in range(2)]
        workers = [lambda files, r=repl: list(map(r.compiles, files.values())) for repl in repls]
        for work in workers:
            if not all(work(student.proofs)):
                raise SystemExit("the REPL refuses a reference proof")
        return _each(workers, students), sum(megabytes_of(repl.process.pid) for repl in repls)


def whole_class(student: Student, size: int, repl: Path | None) -> None:
    students, chance = (
        list(a_class(student.track, size, student.new_modules(1)[0])),
        random.Random(0),
    )
    download = student.folder / f"class{size}"
    for number, files in enumerate(students):
        _write(download / str(number), files)
        write_answers(
            download / str(number),
            SET,
            lambda key: chance.choice([key.expect] * 8 + [one.answer for one in key.canaries]),
        )
    command = [PROOFCHECK, "grade", SET.id, download, "--out", f"grades{size}"]
    seconds, megabytes = replace(student.check, command=command, exits=(1,)).with_memory(2)
    wait_for_snapshots()
    what = f"{student.track}: `grade`, each of {size} students"
    lake, goal = _with_lake(student, students), _LAKE_GOALS[student.column]
    row(what, seconds / size, "`lake build`", lake, goal, megabytes)
    if repl:
        theirs, their_megabytes = _with_repls(student, students, repl)
        row(what, seconds / size, "two warm REPLs", theirs, _REPL_GOAL, megabytes, their_megabytes)
