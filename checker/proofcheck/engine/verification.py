"""The author's check of a set: does it grade its own answers as it should?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from proofcheck.basics.errors import StatementFault, ToolError
from proofcheck.basics.reasons import Reason
from proofcheck.course.answer_key import KeyFault
from proofcheck.course.problems import ProblemSet, Question, Sheet
from proofcheck.course.solutions import skeleton_of, starter_with
from proofcheck.engine.engine import Engine
from proofcheck.engine.proving import Pending
from proofcheck.proofs.statement import Slip, SlipKind
from proofcheck.proofs.verdict import FileVerdict, ProofVerdict
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.track import Track

_SLIPS = {
    SlipKind.TYPO: "`{}` is not declared, so Lean has made it a variable. Mend or declare it",
    SlipKind.CLOSES_ITSELF: (
        "{} holds by its form alone, whatever it is about. For an answer that is to be found, "
        "state it about a hole, and list that under `literals`"
    ),
    SlipKind.ANSWERS_ITSELF: (
        "a student could fill {} with the other side of its statement. List it under `literals`"
    ),
    SlipKind.UNGRADED: "{} has a solution block, but no question grades it",
    SlipKind.NOT_A_HOLE: "`literals` names {}, which is no hole that the theorems are about",
    SlipKind.UNKNOWN_TACTIC: "`ban_tactics` names {}, which is no tactic here",
    SlipKind.UNKNOWN_AXIOM: "`axioms` names {}, which is no axiom here",
    SlipKind.UNKNOWN_BAN: "`ban` names {}, which nothing declares. Give the lemma's full name",
}


@dataclass(frozen=True)
class Finding:
    qid: str
    status: Literal["pass", "fail", "skipped"]
    subject: str
    message: str = ""


def _finding(qid: str, subject: str, fault: str) -> Finding:
    return Finding(qid, "fail" if fault else "pass", subject, fault)


def verify(engine: Engine, problem_set: ProblemSet) -> Iterator[Finding]:
    for warning in problem_set.warnings:
        yield _finding("", "lean-toolchain", warning)
    yield from _texts(problem_set)
    if problem_set.is_released:
        yield Finding("", "skipped", "answers and solutions", "a released set has none")
    else:
        for question in problem_set.questions:
            yield from _answers(engine, problem_set, question)
    for track in Track:
        yield from _proofs(engine, problem_set, track)


def _texts(problem_set: ProblemSet) -> Iterator[Finding]:
    if problem_set.is_plain:
        message = "the key is in ol's plain format, which has neither"
        yield Finding("", "skipped", "texts and hints", message)
        return
    for question in problem_set.questions:
        has_text = question.context or question.text
        yield _finding(question.id, "text", "" if has_text else "it has no `text`")
        if not question.key:
            try:
                problem_set.rubric(question)
            except ToolError as error:
                yield _finding(question.id, "rubric", error.message)


def _answers(engine: Engine, problem_set: ProblemSet, question: Question) -> Iterator[Finding]:
    if not (key := question.key):
        return
    qid = question.id
    try:
        verdict = engine.answerer.submit(problem_set, qid, key, key.expect)()
        fault = f"it is {verdict.reason}: {verdict.message}" if verdict.reason else ""
        yield _finding(qid, "expected answer", fault)
        for canary in key.canaries:
            verdict = engine.answerer.submit(problem_set, qid, key, canary.answer)()
            fault = f"it is {verdict.reason}: {verdict.message}" if verdict.reason else "it passes"
            refused = verdict.reason in (Reason.WRONG, Reason.INEXACT)
            yield _finding(qid, f"canary {canary.answer}", "" if refused else fault)
    except ToolError as error:
        yield _finding(qid, "key", error.message)


def _proofs(engine: Engine, problem_set: ProblemSet, track: Track) -> Iterator[Finding]:
    sheets = problem_set.sheets(track)
    if sheets and track is Track.MATHLIB and not mathlib.is_wanted():
        yield Finding("", "skipped", "the Mathlib track", "run `proofcheck setup --mathlib`")
        return

    def submit(sheet: Sheet, source: str) -> Pending:
        return engine.prover.submit({track: sheet}, source, engine.closing)

    fitting = []
    for sheet in sheets:
        if (chosen := sheet.library.track_of(sheet.imports)) is track:
            reference = None if sheet.is_released else submit(sheet, sheet.reference)
            fitting.append((sheet, submit(sheet, sheet.starter), reference))
        else:
            fault = f"its imports choose the {chosen} track"
            yield _finding(sheet.exercises[0].qid, f"{track} starter", fault)
    for sheet, starter, reference in fitting:
        try:
            blank, _ = starter()
            for qid, verdict in blank.questions.items():
                yield _finding(qid, f"{track} starter", _starter_fault(verdict))
            for slip in engine.prover.checker.statements(sheet).slips(engine.closing):
                yield _slip_finding(sheet, track, slip)
            if reference:
                yield from _reference(sheet, track, reference)
            for question in map(problem_set.question, blank.questions):
                if question.guides[track].skeleton:
                    fault = _skeleton_fault(engine, question, track, blank)
                    yield _finding(question.id, f"{track} skeleton", fault)
        except StatementFault as error:
            yield _finding(sheet.exercises[0].qid, f"{track} starter", error.message)


def _starter_fault(verdict: ProofVerdict) -> str:
    if verdict.proved:
        return f"it already proves {', '.join(verdict.proved)}"
    # Here an error is a given proof that waits for a hole. Any other has been raised.
    is_unproved = verdict.reason in (Reason.SORRY, Reason.COMPILE_ERROR)
    return verdict.set_fault or ("" if is_unproved else verdict.message)


def _skeleton_fault(engine: Engine, question: Question, track: Track, blank: FileVerdict) -> str:
    sheet = question.lean[track]
    try:
        skeleton = skeleton_of(question, track)
        source = starter_with(sheet, question.id, skeleton)
    except KeyFault as fault:
        return str(fault)
    if source.split() == sheet.starter.split():
        return "it shows no more than the starter. Write one out, or state the solution's steps"
    file, _ = engine.prover.submit({track: sheet}, source, engine.closing)()
    verdict, waiting = file.questions[question.id], {note.text for note in blank.strays}
    errors = [note.text for note in file.strays if note.text not in waiting]
    if verdict.proved:
        return f"it gives away the whole proof of {', '.join(verdict.proved)}"
    if verdict.reason is not Reason.SORRY:
        errors.insert(0, verdict.set_fault or verdict.message)
    return f"{errors[0]}\nThe skeleton is:\n{skeleton}" if errors else ""


def _slip_finding(sheet: Sheet, track: Track, slip: Slip) -> Finding:
    naming = (
        one.qid
        for one in sheet.exercises
        if slip.name in (*one.theorems, *one.bans, *one.axioms, *one.literals, *one.tactics)
    )
    qid = next(naming, sheet.exercises[0].qid if len(sheet.exercises) == 1 else "")
    place = f" (line {slip.line} of the starter of {sheet.name})" if slip.line else ""
    return _finding(qid, f"{track} statement", f"{_SLIPS[slip.kind].format(slip.name)}{place}")


def _reference(sheet: Sheet, track: Track, pending: Pending) -> Iterator[Finding]:
    solved, _ = pending()
    subject = f"{track} reference proof"
    for qid, verdict in solved.questions.items():
        fault = verdict.set_fault or f"line {verdict.line}: {verdict.message}"
        if verdict.reason is Reason.STATEMENT_CHANGED:
            fault += "\nA hole takes a `variable` only if it uses it, so write its signature whole."
        yield _finding(qid, subject, fault if verdict.reason else "")
    for note in solved.strays:
        yield _finding("", subject, f"{sheet.name}, line {note.line}: {note.text}")
