"""Grading a class: every subfolder is one student's work folder."""

from collections import Counter, defaultdict, deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from proofcheck.basics.errors import ToolError, as_fault
from proofcheck.engine.grading import Grader
from proofcheck.engine.result import Result, Status


def students_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ToolError(f"{folder} is not a folder. Name the one that holds the students' folders.")
    if students := sorted(p for p in folder.iterdir() if p.is_dir() and p.name[0] != "."):
        return students
    raise ToolError(f"{folder} has no subfolders. Each student's work folder goes in it.")


def grade_all(
    grader: Grader, students: list[Path], at_once: int
) -> Generator[tuple[str, Result], None, None]:
    """In order, holding only a few results at a time."""

    def grade(student: Path) -> tuple[str, Result]:
        try:
            return student.name, grader.check(student, self_grades=False)
        except Exception as error:  # Whatever one folder causes, the others are graded.
            return student.name, Result(grader.problem_set.id, error=as_fault(error))

    # Each thread mostly waits for Lean. With spare ones, a slow student holds up only one core.
    threads = ThreadPoolExecutor(2 * at_once)
    running: deque[Future[tuple[str, Result]]] = deque()
    try:
        for student in students:
            running.append(threads.submit(grade, student))
            if len(running) > 64 * at_once:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        threads.shutdown(wait=False, cancel_futures=True)


@dataclass
class Summary:
    """How the class did on each question."""

    statuses: defaultdict[str, Counter[Status]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    pitfalls: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        for outcome in result.outcomes:
            self.statuses[outcome.qid][outcome.status] += 1
            if outcome.status is Status.FAIL:
                # A proof's advice is general, while an answer's names the very slip.
                slip = outcome.advice if outcome.read_as else ""
                self.pitfalls[outcome.qid][slip or str(outcome.reason)] += 1

    def commonest(self, qid: str) -> list[tuple[str, int]]:
        return self.pitfalls[qid].most_common(3)
