"""Grading typed answers, starting the answer checker only for those whose verdict is not known."""

from collections.abc import Callable
from dataclasses import asdict
from threading import Lock
from typing import TYPE_CHECKING

from proofcheck.answers.verdict import AnswerVerdict
from proofcheck.basics.errors import ToolError
from proofcheck.basics.memory import Memory
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import AnswerKey, KeyFault
from proofcheck.course.problems import ProblemSet

if TYPE_CHECKING:
    from proofcheck.answers.grader import AnswerGrader


class Answerer:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._grader: AnswerGrader | None = None
        self._lock = Lock()

    def close(self) -> None:
        if self._grader:
            self._grader.close()

    def _started(self) -> "AnswerGrader":
        from proofcheck.answers.grader import AnswerGrader

        with self._lock:
            self._grader = self._grader or AnswerGrader()
            return self._grader

    def submit(
        self, problem_set: ProblemSet, qid: str, key: AnswerKey, text: str
    ) -> Callable[[], AnswerVerdict]:
        """What the answer will need starts to load now. It is graded when the result is called."""
        if (known := self._memory.recall((key, text))) is not None:
            known["reason"] = known["reason"] and Reason(known["reason"])
            return lambda: AnswerVerdict(**known)
        grader = self._started()
        if not problem_set.is_released:
            grader.expect(key)

        def grade() -> AnswerVerdict:
            try:
                verdict = (grader.read_back if problem_set.is_released else grader.grade)(key, text)
            except KeyFault as fault:
                file = problem_set.key_file
                raise ToolError(f"{file} [{qid}]: {fault}", str(file)) from None
            if not verdict.timed_out:
                self._memory.remember((key, text), asdict(verdict))
            return verdict

        return grade
