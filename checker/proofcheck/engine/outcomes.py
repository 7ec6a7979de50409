"""What each kind of verdict comes to in the result record. `blank` has all that is known before."""

from collections.abc import Sequence
from dataclasses import replace

from proofcheck.answers.verdict import AnswerVerdict
from proofcheck.basics.errors import BadFile, FileTooLarge, StatementFault
from proofcheck.basics.reasons import Reason
from proofcheck.course.problems import Question
from proofcheck.engine.result import Note, Outcome, Status
from proofcheck.proofs.verdict import FileVerdict
from proofcheck.toolchain.track import Track


def failed(blank: Outcome, reason: Reason, message: str, advice: str = "") -> Outcome:
    return replace(blank, status=Status.FAIL, reason=reason, message=message, advice=advice)


def missing(blank: Outcome, reason: Reason, message: str) -> Outcome:
    return replace(blank, status=Status.MISSING, reason=reason, message=message)


def of_answer(blank: Outcome, verdict: AnswerVerdict) -> Outcome:
    statuses = {None: Status.PASS, Reason.SEALED: Status.SELF_SKIPPED}
    return replace(
        blank,
        status=statuses.get(verdict.reason, Status.FAIL),
        reason=verdict.reason,
        message=verdict.message,
        advice=verdict.advice,
        read_as=verdict.read_as,
    )


def of_unreadable_proof(blank: Outcome, fault: BadFile) -> Outcome:
    reason = Reason.LIMIT if isinstance(fault, FileTooLarge) else Reason.NOT_LEAN
    return replace(failed(blank, reason, fault.message), file=fault.file, line=fault.line)


def of_proof(
    blank: Outcome, question: Question, file: FileVerdict, asked: Sequence[str]
) -> Outcome:
    """`asked` are the questions of this check. The first of them that is in the file also shows
    what was printed near the others, which are not asked."""
    verdict = file.questions[question.id]
    if verdict.set_fault:
        raise StatementFault(verdict.set_fault)
    exercises = question.lean[Track(file.track)].exercises if file.track else ()
    is_first = question.id == next((qid for qid in asked if qid in file.questions), None)
    printed = [
        note
        for qid, notes in file.printed.items()
        if qid == question.id or (is_first and qid not in asked)
        for note in notes
    ]
    unproved = Status.MISSING if verdict.is_untouched else Status.FAIL
    return replace(
        blank,
        status=unproved if verdict.reason else Status.PASS,
        reason=verdict.reason,
        message=verdict.message,
        advice=verdict.advice,
        line=verdict.line,
        track=file.track,
        lean=file.lean,
        notes=(*verdict.notes, *printed),
        theorems=next((one.theorems for one in exercises if one.qid == question.id), ()),
        proved=verdict.proved,
        assumes=verdict.assumes,
        shapes=verdict.shapes,
    )


def of_self_grade(blank: Outcome, set_id: str, unmet: list[str] | None) -> Outcome:
    if unmet:
        advice = "Mend the proof and you are asked again, as you are with --regrade."
        return failed(blank, Reason.NOT_LEAN, f"You said no to: {'; '.join(unmet)}", advice)
    if unmet is None:
        return for_a_person(
            blank, f"Not graded yet. `proofcheck check {set_id}` asks you its rubric."
        )
    message = "Graded by you, not verified by Lean."
    return replace(blank, status=Status.SELF, reason=Reason.NOT_LEAN, message=message)


def for_a_person(blank: Outcome, message: str) -> Outcome:
    return replace(blank, status=Status.SELF_SKIPPED, reason=Reason.NOT_LEAN, message=message)


def stray_warning(file: str, note: Note) -> str:
    first_line = note.text.partition("\n")[0][:300]
    return f"{file}:{note.line}: this error costs no points: {first_line}\n{note.advice}".rstrip()
