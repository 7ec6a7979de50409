"""Typed answers, against `ol`'s own checker."""

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from itertools import count
from pathlib import Path

import tomlkit

from bench.timing import PROOFCHECK, Job, medians, row
from proofcheck.course.answer_key import AnswerKey
from proofcheck.course.loading import load_set
from proofcheck.course.problems import ProblemSet

_OL = (
    "import sys; from pathlib import Path; from olcourse import solve;"
    "solve.grade(Path(sys.argv[1]), Path(), sys.argv[2])"
)


def write_answers(folder: Path, problem_set: ProblemSet, pick: Callable[[AnswerKey], str]) -> None:
    (folder / "solve").mkdir(parents=True, exist_ok=True)
    tables = (
        f"[{question.id}]\nanswer = {tomlkit.string(pick(question.key)).as_string()}\n"
        for question in problem_set.questions
        if question.key
    )
    (folder / f"solve/{problem_set.id}.toml").write_text("".join(tables), encoding="utf-8")


def against_ol(folder: Path, source: Path, course: Path, runs: int) -> None:
    def jobs(name: str, folder: Path) -> tuple[Job, Job]:
        ours = Job([PROOFCHECK, "check", name, "--course", course], folder, exits=(0, 1))
        env = os.environ | {"PYTHONPATH": str(source)}
        return ours, Job([sys.executable, "-c", _OL, course, name], folder, env)

    def afresh(job: Job) -> Job:
        return replace(job, command=[*job.command, "--fresh"])

    main, serial = load_set("S-M10a"), count(os.getpid() * 1000)
    write_answers(folder, main, lambda key: key.expect)
    ours, ol = jobs(main.id, folder)
    theirs, whole = medians([ol.seconds, afresh(ours).seconds], runs)
    row("24 typed answers, nothing remembered", whole, "`ol`", theirs, 1)

    def change_numbers() -> None:
        n = next(serial)
        write_answers(folder, main, lambda key: key.expect + f" * {n}/{n}" * (key.type == "number"))

    changed, theirs = medians([replace(ours, before=change_numbers).seconds, ol.seconds], runs)
    row("24 typed answers, every number changed", changed, "`ol`", theirs, 0.5)

    names = sorted(key.parent.name for key in course.glob("solve/*/key.toml"))
    picks: dict[str, Callable[[AnswerKey], str]] = {
        "right": lambda key: key.expect,
        "wrong": lambda key: key.canaries[0].answer if key.canaries else key.expect,
    }
    for kind, pick in picks.items():
        timers = []
        for name in names:
            write_answers(folder / kind, load_set(name, course), pick)
            ours, ol = jobs(name, folder / kind)
            timers += [afresh(ours).seconds, ol.seconds]
        times = medians(timers, min(runs, 3))
        what = f"{len(names)} course sets, {kind} answers"
        row(what, sum(times[::2]), "`ol`", sum(times[1::2]), 0.5)
