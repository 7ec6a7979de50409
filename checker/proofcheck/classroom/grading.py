"""Grading a class: every subfolder is one student's work folder."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from proofcheck.basics.errors import ToolError, as_fault
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.engine.folders import check_folder
from proofcheck.engine.result import Result


def students_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ToolError(f"{folder} is not a folder. Name the one that holds the students' folders.")
    if students := sorted(p for p in folder.iterdir() if p.is_dir() and p.name[0] != "."):
        return students
    raise ToolError(f"{folder} has no subfolders. Each student's work folder goes in it.")


def grade_all(
    engine: Engine, problem_set: ProblemSet, students: list[Path], at_once: int
) -> Generator[tuple[str, Result], None, None]:
    """In order, holding only a few results at a time."""

    def grade(student: Path) -> tuple[str, Result]:
        try:
            return student.name, check_folder(engine, problem_set, student, self_grades=False)
        except Exception as error:  # Whatever one folder causes, the others are graded.
            return student.name, engine.result(problem_set, error=as_fault(error))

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
