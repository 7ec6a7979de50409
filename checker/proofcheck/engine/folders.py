"""Handing the engine what is on disk."""

from collections.abc import Sequence
from pathlib import Path

from proofcheck.basics.errors import ProofcheckError
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.engine.result import Result
from proofcheck.work.folder import WorkFolder, lone_proof
from proofcheck.work.selfgrade import Ask


def check_folder(
    engine: Engine,
    problem_set: ProblemSet,
    folder: Path,
    qids: Sequence[str] = (),
    *,
    ask: Ask | None = None,
    self_grades: bool = True,
) -> Result:
    questions = problem_set.select(qids)
    try:
        submission = WorkFolder(folder, problem_set).submission(questions)
    except ProofcheckError as error:
        return engine.result(problem_set, error=error)
    return engine.check(problem_set, submission, qids, ask=ask, self_grades=self_grades)


def check_file(engine: Engine, problem_set: ProblemSet, qid: str, file: Path) -> Result:
    submission = lone_proof(problem_set, problem_set.question(qid), file)
    return engine.check(problem_set, submission, [qid])
