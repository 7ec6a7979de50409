"""Text in, result out. Proofs run in the background while the typed answers are graded."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from threading import Event
from typing import Self

from proofcheck.basics.errors import Cancelled, ProofcheckError, ToolError, as_fault
from proofcheck.basics.files import BOM
from proofcheck.basics.memory import Memory
from proofcheck.basics.progress import Progress
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import AnswerKey
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine import outcomes, proving
from proofcheck.engine.answering import Answerer
from proofcheck.engine.options import Options
from proofcheck.engine.prompts import prompt_of
from proofcheck.engine.proving import Prover
from proofcheck.engine.remembered import subject_of
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.work import selfgrade
from proofcheck.work.answer_file import Entry
from proofcheck.work.selfgrade import Ask
from proofcheck.work.submission import ProofFile, Submission

_BOM_WARNING = (
    "it starts with a byte-order mark (BOM), which Lean in your editor refuses. Save it as UTF-8 "
    "without BOM."
)


class Engine:
    """Grades any number of sets and submissions, from any thread, and keeps its processes between
    them. It holds no set, so it grades by the key and the library that it is given."""

    def __init__(self, options: Options | None = None, progress: Progress | None = None) -> None:
        self.options = options = options or Options()
        memory = Memory(reads=not (options.ci or options.fresh), writes=not options.ci)
        self.prover = Prover(options, memory, progress or Progress())
        self.answerer = Answerer(memory)
        self.closing = Event()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.closing.set()
        self.prover.close()
        self.answerer.close()

    def check(
        self,
        problem_set: ProblemSet,
        submission: Submission,
        qids: Sequence[str] = (),
        *,
        ask: Ask | None = None,
        self_grades: bool = True,
        starter_goals: bool = True,
        cancel: Event | None = None,
    ) -> Result:
        """`self_grades` is false for someone else's work: this user's replies are not theirs.
        `starter_goals` is false for a caller that has no use for the goals of an untouched file."""
        questions, error = problem_set.select(qids), None
        run = _Run(
            self,
            problem_set,
            submission,
            qids,
            starter_goals,
            ask,
            self_grades,
            cancel or self.closing,
        )
        pending, graded = {}, {}
        # A fault of the tool's at one question leaves the others' verdicts standing.
        for question in sorted(questions, key=lambda question: bool(question.key)):
            try:
                pending[question.id] = run.submit(question)
            except (ToolError, OSError) as fault:
                error = error or as_fault(fault)
        # Typed answers first, while Lean is busy.
        for question in sorted(questions, key=lambda question: not question.key):
            try:
                if question.id in pending:
                    graded[question.id] = pending[question.id]()
            except (ToolError, OSError) as fault:
                error = error or as_fault(fault)
        in_order = tuple(graded[question.id] for question in questions if question.id in graded)
        warnings = (*submission.warnings, *run.warnings)
        return self.result(problem_set, in_order, error, warnings)

    def result(
        self,
        problem_set: ProblemSet,
        graded: tuple[Outcome, ...] = (),
        error: ProofcheckError | None = None,
        warnings: tuple[str, ...] = (),
    ) -> Result:
        used = ", ".join(sorted({outcome.lean for outcome in graded if outcome.lean}))
        warnings = (*problem_set.warnings, *warnings)
        title, lean = problem_set.title, used or self._newest_lean
        return Result(problem_set.id, graded, error, warnings, title, lean, ci=self.options.ci)

    @cached_property
    def _newest_lean(self) -> str | None:
        from proofcheck.toolchain.lean import installed

        return next((toolchain.name for toolchain in installed()), None)

    def warm(self, problem_set: ProblemSet, submission: Submission) -> None:
        """Has processes wait for the next version of each Lean file."""
        files = {proof.name: (qid, proof.text) for qid, proof in submission.proofs.items()}
        for qid, text in files.values():
            if text and (sheets := problem_set.question(qid).lean):
                self.prover.checker.warm(sheets, text.removeprefix(BOM))


@dataclass
class _Run:
    """One call of `Engine.check`."""

    engine: Engine
    problem_set: ProblemSet
    submission: Submission
    qids: Sequence[str]
    starter_goals: bool
    ask: Ask | None
    self_grades: bool
    cancel: Event
    # A dict keeps the order, and has each once.
    warnings: dict[str, None] = field(default_factory=dict)
    _files: dict[str, proving.Pending] = field(default_factory=dict)

    @cached_property
    def _asked(self) -> list[str]:
        return [question.id for question in self.problem_set.select(self.qids)]

    def submit(self, question: Question) -> Callable[[], Outcome]:
        prompt = prompt_of(self.problem_set.id, question)
        blank = Outcome(question.id, Status.MISSING, points=question.points, prompt=prompt)
        if question.key:
            entry = self.submission.answers.get(question.id, Entry())
            file = self.submission.answer_file
            located = replace(blank, file=file, line=entry.line, text=entry.text)
            return self._answer(located, question.key, entry)
        proof = self.submission.proofs.get(question.id, ProofFile(f"proof of {question.id}", None))
        blank = replace(blank, file=proof.name, text=(proof.text or "").removeprefix(BOM))
        is_lean = bool(question.lean) and proof.name.lower().endswith(".lean")
        if fault := proof.fault:
            return lambda: outcomes.of_unreadable_proof(blank, fault)
        if proof.text is None:
            message = (
                f"There is no {proof.name}. `proofcheck start {self.problem_set.id}` writes it."
            )
            reason = Reason.THEOREM_MISSING if is_lean else Reason.NOT_LEAN
            return lambda: outcomes.missing(blank, reason, message)
        return (
            self._lean(blank, question, proof) if is_lean else lambda: self._paper(blank, question)
        )

    def _answer(self, blank: Outcome, key: AnswerKey, entry: Entry) -> Callable[[], Outcome]:
        if entry.fault:
            return lambda: outcomes.failed(blank, Reason.UNREADABLE, entry.fault)
        if not entry.text:
            return lambda: outcomes.missing(blank, Reason.UNREADABLE, "No answer yet.")
        verdict = self.engine.answerer.submit(self.problem_set, blank.qid, key, entry.text)

        def grade() -> Outcome:
            if self.engine.closing.is_set():
                raise Cancelled
            started = time.monotonic()
            return replace(outcomes.of_answer(blank, verdict()), seconds=time.monotonic() - started)

        return grade

    def _lean(self, blank: Outcome, question: Question, proof: ProofFile) -> Callable[[], Outcome]:
        """The questions of one file share one check."""
        prover, sheets, source = self.engine.prover, question.lean, blank.text
        if (subject := subject_of(sheets, source)) not in self._files:
            known = prover.known(sheets, source)
            if known and known.is_bare_starter and self.starter_goals:
                # A list of the whole set shows no goals, and should not wait for them.
                is_wanted = bool(self.qids) or self.engine.options.watching
                self._files[subject] = prover.with_goals(
                    sheets, source, known, self.cancel, is_wanted=is_wanted
                )
            elif known:
                self._files[subject] = lambda: (known, 0)
            else:
                stranger = "" if proof.is_own else proof.name
                self._files[subject] = prover.submit(sheets, source, self.cancel, stranger)

        def grade() -> Outcome:
            verdict, seconds = self._files[subject]()
            if proof.text != source:
                self.warnings[f"{proof.name}: {_BOM_WARNING}"] = None
            for note in verdict.strays:
                self.warnings[outcomes.stray_warning(proof.name, note)] = None
            outcome = outcomes.of_proof(blank, question, verdict, self._asked)
            return replace(outcome, seconds=seconds / len(verdict.questions))

        return grade

    def _paper(self, blank: Outcome, question: Question) -> Outcome:
        options, set_id = self.engine.options, self.problem_set.id
        if not selfgrade.is_written(blank.text):
            return outcomes.missing(blank, Reason.NOT_LEAN, "No proof yet.")
        if options.ci and question.lean:
            file = next(iter(question.lean.values())).student_file
            message = "In CI this question passes only with a Lean proof."
            advice = f"Prove it in Lean, and set proof = '{set_id}/{file}'."
            return outcomes.failed(blank, Reason.NOT_LEAN, message, advice)
        if options.ci or not self.self_grades:
            return outcomes.for_a_person(
                blank, "A pen-and-paper proof, which a person has to read."
            )
        unmet = selfgrade.unmet_lines(
            self.problem_set, question, str(blank.file), blank.text, self.ask, options.regrade
        )
        return outcomes.of_self_grade(blank, set_id, unmet)
