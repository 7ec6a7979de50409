"""Submission in, result out. Proofs run in the background while the typed answers are graded."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING, Self

from proofcheck.answers.verdict import AnswerVerdict
from proofcheck.basics.errors import (
    BadFile,
    Cancelled,
    FileTooLarge,
    ProofcheckError,
    ToolError,
    as_fault,
)
from proofcheck.basics.files import read_student_text
from proofcheck.basics.memory import Memory
from proofcheck.basics.progress import Progress
from proofcheck.course.answer_key import AnswerKey, KeyFault
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine.options import Options
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.proofs.grader import Pending, ProofGrader
from proofcheck.work import selfgrade
from proofcheck.work.selfgrade import Ask
from proofcheck.work.submission import BOM, Submission, load_submission

if TYPE_CHECKING:
    from proofcheck.answers.grader import AnswerGrader


class Grader:
    """Keeps its workers between calls, so that `watch` and `grade` start them once."""

    def __init__(
        self, problem_set: ProblemSet, options: Options, progress: Progress | None = None
    ) -> None:
        self.problem_set = problem_set
        self._options = options
        self._memory = Memory(reads=not (options.ci or options.fresh), writes=not options.ci)
        self.proofs = ProofGrader(options, self._memory, progress or Progress())
        self._answers: AnswerGrader | None = None
        self._lock = Lock()
        self.closing = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, fault: type[BaseException] | None, *_: object) -> None:
        self.closing.set()
        if fault is KeyboardInterrupt:
            from proofcheck.toolchain import trusted

            trusted.stop_all()
        self.proofs.close()
        if self._answers:
            self._answers.close()

    def check(
        self,
        folder: Path,
        qids: Sequence[str] = (),
        *,
        ask: Ask | None = None,
        self_grades: bool = True,
        cancel: Event | None = None,
    ) -> Result:
        """`self_grades` is false for someone else's folder: this user's replies are not theirs."""
        questions = self.problem_set.select(qids)
        try:
            submission = load_submission(folder, self.problem_set)
        except ProofcheckError as error:
            return Result(self.problem_set.id, error=error)
        pending = [
            self._answer(question, question.key, submission)
            if question.key
            else self._proof(question, submission, ask, self_grades, cancel or self.closing)
            for question in questions
        ]
        # Typed answers first, while Lean is busy.
        jobs = sorted(zip(questions, pending, strict=True), key=lambda job: not job[0].key)
        return self._collect(jobs, *submission.warnings)

    def check_file(self, qid: str, path: Path) -> Result:
        question = self.problem_set.question(qid)
        if not question.lean:
            raise ToolError(f"{question.id} of {self.problem_set.id} has no Lean statement")
        if not path.is_file():
            raise ToolError(f"there is no file {path}. Name the Lean file that proves {qid}.")
        try:
            if path.suffix.lower() != ".lean":
                raise BadFile(f"{path} is not a Lean file: its name must end in .lean", str(path))
            text = read_student_text(path, str(path))
            pending = self._located(self.proofs.submit(question, text, path, self.closing), path)
        except BadFile as fault:
            pending = _unreadable_proof(question, fault)
        return self._collect([(question, pending)])

    def _collect(self, jobs: Sequence[tuple[Question, Pending]], *warnings: str) -> Result:
        """A fault of the tool's at one question leaves the others' verdicts standing."""
        outcomes, error = {}, None
        for question, pending in jobs:
            try:
                outcomes[question.id] = replace(pending(), points=question.points)
            except (ToolError, OSError) as fault:
                error = error or as_fault(fault)
        in_order = (outcomes[q.id] for q in self.problem_set.questions if q.id in outcomes)
        warnings += tuple(f"{o.file}: {o.warning}" for o in outcomes.values() if o.warning)
        return Result(self.problem_set.id, tuple(in_order), error, warnings, ci=self._options.ci)

    # Typed answers

    def _answer_grader(self) -> "AnswerGrader":
        from proofcheck.answers.grader import AnswerGrader

        with self._lock:
            self._answers = self._answers or AnswerGrader()
            return self._answers

    def grade_answer(self, question: Question, key: AnswerKey, text: str) -> AnswerVerdict:
        try:
            verdict = self._answer_grader().grade(key, text)
        except KeyFault as fault:
            file = self.problem_set.key_file
            raise ToolError(f"{file} [{question.id}]: {fault}", str(file)) from None
        if not verdict.timed_out:
            self._memory.remember((key, text), asdict(verdict))
        return verdict

    def _answer(self, question: Question, key: AnswerKey, submission: Submission) -> Pending:
        entry = submission.entry(question)
        located = Outcome(question.id, Status.FAIL, file=submission.answer_file, line=entry.line)

        known = self._memory.recall((key, entry.text))
        if entry.text and known is None:
            self._answer_grader().expect(key)

        def grade() -> Outcome:
            if self.closing.is_set():
                raise Cancelled
            if entry.fault:
                return replace(located, reason="unreadable", message=entry.fault)
            if not entry.text:
                return replace(
                    located, status=Status.MISSING, reason="unreadable", message="No answer yet."
                )
            verdict = (
                AnswerVerdict(**known) if known else self.grade_answer(question, key, entry.text)
            )
            return replace(
                located,
                status=Status.FAIL if verdict.reason else Status.PASS,
                reason=verdict.reason,
                message=verdict.message,
                advice=verdict.advice,
                read_as=verdict.read_as,
            )

        return grade

    # Proofs

    def _proof(
        self,
        question: Question,
        submission: Submission,
        ask: Ask | None,
        self_grades: bool,
        cancel: Event,
    ) -> Pending:
        entry, name = submission.entry(question), submission.proof_file(question)
        try:
            if entry.fault:
                raise BadFile(entry.fault, submission.answer_file, entry.line)
            text = submission.read(name)
        except BadFile as fault:
            if fault.file == submission.answer_file:
                fault.line = entry.line
            return _unreadable_proof(question, fault)
        is_lean = bool(question.lean) and name.lower().endswith(".lean")
        if text is None:
            message = f"There is no {name}. `proofcheck start {submission.set_id}` writes it."
            reason = "theorem-missing" if is_lean else "not-lean"
            return self._located(
                lambda: Outcome(question.id, Status.MISSING, reason, message), name
            )
        if is_lean:
            path = submission.folder / name
            return self._located(self.proofs.submit(question, text, path, cancel), name)
        paper = text.removeprefix(BOM)
        return self._located(lambda: self._paper(question, name, paper, ask, self_grades), name)

    def _paper(
        self, question: Question, name: str, text: str, ask: Ask | None, self_grades: bool
    ) -> Outcome:
        if not selfgrade.is_written(text):
            return Outcome(question.id, Status.MISSING, "not-lean", "No proof yet.")
        if self._options.ci and question.lean:
            return Outcome(
                question.id,
                Status.FAIL,
                "not-lean",
                "In CI this question passes only with a Lean proof.",
                f"Prove it in Lean, and set proof = '{self.problem_set.id}/{question.id}.lean'.",
            )
        if self._options.ci or not self_grades:
            message = "A pen-and-paper proof, which a person has to read."
            return Outcome(question.id, Status.SELF_SKIPPED, "not-lean", message)
        again = self._options.regrade
        return selfgrade.self_grade(self.problem_set, question, name, text, ask, again)

    @staticmethod
    def _located(pending: Pending, file: str | Path) -> Pending:
        return lambda: replace(pending(), file=str(file))


def _unreadable_proof(question: Question, fault: BadFile) -> Pending:
    reason = "limit" if isinstance(fault, FileTooLarge) else "not-lean"
    return lambda: Outcome(
        question.id, Status.FAIL, reason, fault.message, file=fault.file, line=fault.line
    )
