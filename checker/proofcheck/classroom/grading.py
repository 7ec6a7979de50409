"""Grading what students sent, and saying what is left for a person."""

from collections import deque
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path

from proofcheck.basics.errors import (
    TOOL_FAULT,
    BadFile,
    NotStarted,
    ProofcheckError,
    ToolError,
    as_fault,
)
from proofcheck.basics.files import digest
from proofcheck.basics.reasons import Reason
from proofcheck.classroom.excerpts import excerpt_of
from proofcheck.classroom.files import Unpacker, on_disk
from proofcheck.classroom.intake import Intake
from proofcheck.classroom.marks import ASKING, CHANGED, TOTAL, Marks
from proofcheck.classroom.naming import Names
from proofcheck.classroom.record import Graded, Need, Use
from proofcheck.classroom.sent import Sent, SentFile
from proofcheck.classroom.students import Student, Upload, file_name
from proofcheck.course.problems import ProblemSet
from proofcheck.engine import outcomes
from proofcheck.engine.engine import Engine
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.work.answer_file import Entry

_ON_PAPER = "Work on paper, which a person has to read."


def require_answers(problem_set: ProblemSet) -> ProblemSet:
    if problem_set.is_released:
        raise ToolError(
            f"{problem_set.key_file} is a released key, which has no answers to grade by. Name "
            "your own course with --course."
        )
    return problem_set


def check_upload(
    engine: Engine, problem_set: ProblemSet, folder: Path, qids: Sequence[str] = ()
) -> Result:
    """One student's files, however they are laid out."""
    with Unpacker() as unpacker:
        top = replace(on_disk(str(folder), ""), is_folder=True)
        return _check(
            engine, problem_set, Intake(Sent([Upload(top)], unpacker), Names(problem_set)), qids
        )


def _check(
    engine: Engine, problem_set: ProblemSet, intake: Intake, qids: Sequence[str] = ()
) -> Result:
    if intake.is_empty:
        nothing = f"nothing here is work on {problem_set.id}: no answer file, Lean file or paper"
        return engine.result(problem_set, error=NotStarted(nothing))
    asked = [question.id for question in problem_set.select(qids)]
    causes = dict.fromkeys(intake.obstacles[qid] for qid in asked if qid in intake.obstacles)
    error = BadFile("\n".join(causes)) if causes else None
    if not (free := [qid for qid in asked if qid not in intake.obstacles]):
        return engine.result(problem_set, error=error)
    result = engine.check(
        problem_set,
        intake.submission,
        free if causes else qids,
        self_grades=False,
        starter_goals=False,
    )

    def with_papers(outcome: Outcome) -> Outcome:
        if outcome.status is not Status.MISSING or outcome.qid not in intake.papers:
            return outcome
        paper = replace(outcome, file=intake.papers[outcome.qid][0].path, line=None, notes=())
        paper = paper if outcome.prompt.is_typed else replace(paper, text="")
        if result.ci and problem_set.question(outcome.qid).lean:
            return outcomes.failed(paper, Reason.NOT_LEAN, "Only a Lean proof counts here.")
        return outcomes.for_a_person(paper, _ON_PAPER)

    graded = tuple(map(with_papers, result.outcomes))
    return replace(result, outcomes=graded, error=result.error or error)


@dataclass
class Grader:
    engine: Engine
    names: Names
    marks: Marks
    # Where the files that a person has to read are copied to.
    papers: Path

    def __post_init__(self) -> None:
        self._set = self.names.problem_set
        self._questions = {question.id: question for question in self._set.questions}
        self._worth = {question.id: question.points for question in self._set.questions}

    def grade_all(self, students: Sequence[Student], at_once: int) -> Generator[Graded, None, None]:
        """In order, holding only a few results at a time."""
        # Each thread mostly waits for Lean. With spare ones, a slow student holds up only one core.
        threads = ThreadPoolExecutor(2 * at_once)
        running: deque[Future[Graded]] = deque()
        try:
            for student in students:
                running.append(threads.submit(self._grade_safely, student))
                if len(running) > 64 * at_once:
                    yield self._marked(running.popleft().result())
            while running:
                yield self._marked(running.popleft().result())
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def _grade_safely(self, student: Student) -> Graded:
        fault: ProofcheckError = NotStarted("sent nothing")
        try:
            if not student.is_absent:
                with Unpacker() as unpacker:
                    return self._grade(student, Sent(student.uploads, unpacker))
        except Exception as error:  # Whatever one student's files cause, the others are graded.
            fault = as_fault(error)
        uses = tuple(Use(upload.node.shown, False, fault.message) for upload in student.uploads)
        work = dict.fromkeys([*self._worth, TOTAL], "") if student.is_absent else {}
        result = self.engine.result(self._set, error=fault)
        return Graded(student, result, self._worth, uses=uses, work=work)

    def _grade(self, student: Student, sent: Sent) -> Graded:
        intake = Intake(sent, self.names)
        result = _check(self.engine, self._set, intake)
        tracks = {outcome.qid: outcome.track for outcome in result.outcomes}
        excerpts = {
            qid: excerpt_of(self._questions[qid], proof.text, tracks.get(qid, ""))
            for qid, proof in intake.submission.proofs.items()
            if proof.text
        }
        work = {qid: _checksum(qid, intake, excerpts) for qid in self._worth}
        unread = [file.checksum for file in sent.files] if intake.is_empty else []
        work[TOTAL] = digest(work, sorted(unread))[:8]
        needs = tuple(self._needs(student, intake, result))
        uses = [Use(file.node.shown, file.is_used, file.remark) for file in sent]
        uses += [Use(file, False, remark) for file, remark in student.unused]
        notes = tuple(intake.notes)
        return Graded(student, result, self._worth, needs, tuple(uses), notes, work, excerpts)

    def _needs(self, student: Student, intake: Intake, result: Result) -> Iterator[Need]:
        copies: dict[SentFile, str] = {}

        def need(qid: str, cause: str, files: Sequence[SentFile]) -> Need:
            for file in files:
                if file not in copies:
                    copies[file] = self._copy(student, file)
            return Need(qid, cause, tuple(dict.fromkeys(filter(None, map(copies.get, files)))))

        if result.error and not result.outcomes and result.exit != TOOL_FAULT:
            yield need(TOTAL, result.error.message, [*chain(*intake.papers.values())])
            return
        for qid, cause in intake.obstacles.items():
            yield need(qid, cause, intake.papers[qid])
        for outcome in result.outcomes:
            papers, is_typed = intake.papers.get(outcome.qid, []), outcome.prompt.is_typed
            may_be_on_paper = not (is_typed or (result.ci and self._questions[outcome.qid].lean))
            is_short = outcome.earned < outcome.points
            if outcome.status is Status.SELF_SKIPPED:
                yield need(outcome.qid, "on paper", papers)
            elif papers and may_be_on_paper and is_short:
                cause = f"on paper, beside a Lean proof that earns {outcome.earned:.4g}"
                yield need(outcome.qid, cause, papers)
            elif outcome.reason is Reason.UNDECIDED:
                yield Need(outcome.qid, f"shown neither right nor wrong: {outcome.text[:200]}")

    def _copy(self, student: Student, file: SentFile) -> str:
        """Under a name that follows the content, so that a copy with a marker's notes is kept."""
        name = Path(file.name or file.node.name or "folder")
        # A page would run its scripts when it is opened.
        ending = name.suffix + ".txt" * name.suffix.lower().startswith((".htm", ".svg", ".xht"))
        stem = f"{name.stem}-{digest(file.checksum)[:6]}"
        target = self.papers / file_name(student.id) / file_name(stem + ending)
        if file.node.fault or file.node.is_folder:
            return ""
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            draft = target.with_name(".draft")
            try:
                with draft.open("wb") as copy, suppress(BadFile):
                    copy.writelines(file.unpacker.chunks(file.node))
                    copy.close()
                    draft.replace(target)
            finally:
                draft.unlink(missing_ok=True)
        return target.relative_to(self.papers.parent).as_posix() if target.exists() else ""

    def _marked(self, graded: Graded) -> Graded:
        """With the marker's marks, and without the needs that they settle."""
        student, result = graded.student, graded.result
        marks = self.marks.of(student.id, graded.work)
        given = {qid for qid, mark in marks.items() if mark.points is not None}
        settled = {TOTAL, *self._worth} if TOTAL in given or given >= set(self._worth) else given
        needs = [need for need in graded.needs if need.question not in settled]
        for need in needs:
            worth = self._worth.get(need.question, sum(self._worth.values()))
            cause = need.cause.partition("\n")[0]
            note = " ".join([f"{ASKING}{worth:g}: {cause.rstrip('.:')}.", *need.files])
            self.marks.ask(student.id, need.question, note)
        for qid in (qid for qid, mark in marks.items() if mark.is_stale):
            files = next((need.files for need in graded.needs if need.question == qid), ())
            needs.append(Need(qid, "the work changed after it was marked", files))
            self.marks.ask(student.id, qid, CHANGED)
        if result.error and result.exit == TOOL_FAULT and TOTAL not in settled:
            needs.append(Need("", result.error.message))
        if student.doubt:
            needs.append(Need("", student.doubt))
        return replace(graded, needs=tuple(needs), marks=marks)


def _checksum(qid: str, intake: Intake, excerpts: Mapping[str, tuple[str, int]]) -> str:
    entry = intake.submission.answers.get(qid, Entry())
    # The first line of a fault has the line's number, and the rest has the line.
    text = entry.text or entry.fault.partition("\n")[2]
    if qid in intake.submission.proofs:
        text = excerpts[qid][0] if qid in excerpts else ""
    papers = sorted({file.checksum for file in intake.papers.get(qid, ())})
    return digest(text.split(), papers)[:8]
