"""The worked solution of a question, for a student who has earned it."""

from proofcheck.basics.errors import FAIL, ProofcheckError
from proofcheck.course.keyfile import blaming
from proofcheck.course.problems import ProblemSet
from proofcheck.course.solutions import worked_solution
from proofcheck.engine.engine import Engine
from proofcheck.engine.result import Status
from proofcheck.toolchain.track import Track
from proofcheck.work.submission import Submission


class Withheld(ProofcheckError):
    """Why there is no worked solution to show, in words for the student."""

    exit = FAIL


def explain(engine: Engine, problem_set: ProblemSet, submission: Submission, qid: str) -> str:
    """Markdown with $LaTeX$, and Lean in a fenced block. It checks the work first."""
    question = problem_set.question(qid)
    if problem_set.is_released:
        raise Withheld(f"{problem_set.id} was handed out without its solutions.")
    result = engine.check(problem_set, submission, [question.id])
    if result.error:
        raise result.error
    (outcome,) = result.outcomes
    if outcome.status not in (Status.PASS, Status.SELF):
        named = f"{problem_set.id} {question.id}"
        raise Withheld(
            f"{question.id} is not passed yet, and its worked solution waits until it is. "
            f"`proofcheck check {named}` says what is left, and `proofcheck hint {named}` helps."
        )
    parts = [question.solution] if question.solution else []
    if outcome.track and not (sheet := question.lean[Track(outcome.track)]).is_released:
        with blaming(problem_set.key_file, question.id):
            parts.append(f"```lean\n{worked_solution(sheet, question.id)}\n```")
    if not parts:
        on_paper = " on paper" if question.lean and not outcome.track else ""
        raise Withheld(f"{question.id} is passed, but its key has no worked solution{on_paper}.")
    return "\n\n".join(parts)
