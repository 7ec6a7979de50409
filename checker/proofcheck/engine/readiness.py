"""Preparing a track, by checking real proofs on it from end to end."""

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.course.keyfile import load_set, set_names
from proofcheck.engine.grading import Grader
from proofcheck.engine.options import Options
from proofcheck.engine.result import Status
from proofcheck.toolchain.vocabulary import Track


def try_track(track: Track, progress: Progress) -> None:
    """Has the first reference proof of each bundled set pass, which builds all that it needs."""
    for name in set_names(None):
        with Grader(load_set(name), Options(fresh=True), progress) as grader:
            question = next(q for q in grader.problem_set.questions if track in q.lean)
            reference = question.lean[track].reference
            outcome = grader.proofs.submit(question, reference, None, grader.closing)()
        if outcome.status is not Status.PASS:
            raise ToolError(f"a known proof of {name} {question.id} is refused ({outcome.reason})")
