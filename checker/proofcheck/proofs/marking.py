"""From the judge's rulings and Lean's errors to a verdict for each question of a file.

Each theorem stands alone. An error counts against the theorems that it keeps from being proved,
and against the one that it is in.
"""

import re
from collections.abc import Mapping
from dataclasses import replace

from proofcheck.course.problems import Exercise, Sheet
from proofcheck.proofs import untouched
from proofcheck.proofs.feedback import Feedback
from proofcheck.proofs.judge import Finding, Ruling
from proofcheck.proofs.notes import Annotator
from proofcheck.proofs.report import Message, Report
from proofcheck.proofs.verdict import FileVerdict, Note, NoteKind, ProofVerdict, not_started

_MOST_STRAYS = 5
_MOST_PRINTED = 20
# The faults that are named before any error or banned tactic, the first of them first.
_CAUSES = (Finding.OF_THE_SET, Finding.NOT_IMPORTED)


def mark(
    feedback: Feedback, sheet: Sheet, starter: Report, report: Report, rulings: Mapping[str, Ruling]
) -> FileVerdict:
    is_unfinished = any(ruling.finding is not Finding.PROVED for ruling in rulings.values())
    given = list(untouched.goals_in(feedback.source, sheet, starter)) if is_unfinished else []
    seen = {remark.line for remark in report.remarks if remark.kind is NoteKind.GOAL}
    remarks = (*report.remarks, *(goal for _, goal in given if goal.line not in seen))
    feedback = replace(feedback, report=replace(report, remarks=remarks))
    annotator = feedback.annotator
    errors = {name: _errors_of(name, ruling, report, feedback) for name, ruling in rulings.items()}
    questions, counted = {}, set[Message]()
    for exercise in sheet.exercises:
        own = {error for name in exercise.theorems for error in errors[name]}
        # An error in a hole is shown at the first question about it, started or not.
        may_wait = len(sheet.exercises) > 1 and own <= counted
        if may_wait and _is_untouched(exercise, sheet, starter, feedback, rulings):
            goals = [annotator.on_goal(goal) for qid, goal in given if qid == exercise.qid]
            questions[exercise.qid] = not_started(feedback.line_of(exercise.theorems[0]), goals)
        else:
            questions[exercise.qid] = _question(feedback, exercise, report, rulings, errors)
        counted |= own
    # A missing import is the cause of whatever errors there are.
    lacks_import = any(ruling.finding is Finding.NOT_IMPORTED for ruling in rulings.values())
    explained = counted | annotator.echoes
    strays = [] if lacks_import else [error for error in report.errors if error not in explained]
    printed = _printed(feedback, sheet, starter, questions)
    return FileVerdict(questions, annotator.on_errors(strays, _MOST_STRAYS), printed=printed)


def _printed(
    feedback: Feedback, sheet: Sheet, starter: Report, questions: Mapping[str, ProofVerdict]
) -> dict[str, tuple[Note, ...]]:
    """Each output goes to the question that it is in, or else to the nearest that is started. What
    a chapter printed when it was handed out is no news."""
    owners = {name: one.qid for one in sheet.exercises for name in one.theorems}
    spans = [
        (owners[name], passage.first, passage.last)
        for passage in feedback.report.passages
        for name in sorted(passage.names & owners.keys())
    ]
    handed_out = Annotator(sheet.starter, feedback.sheets, feedback.track, starter).on_output()
    old = {(note.source, note.text) for note in handed_out if len(sheet.exercises) > 1}
    printed: dict[str, tuple[Note, ...]] = {}
    for note in feedback.annotator.on_output():
        distances = (
            (questions[qid].is_untouched, max(first - note.line, note.line - last), qid)
            for qid, first, last in spans
        )
        *_, qid = min(distances, default=(True, 0, sheet.exercises[0].qid))
        if (note.source, note.text) not in old and len(printed.get(qid, ())) < _MOST_PRINTED:
            printed[qid] = (*printed.get(qid, ()), note)
    return printed


def _errors_of(name: str, ruling: Ruling, report: Report, feedback: Feedback) -> list[Message]:
    passages = report.passages
    if ruling.finding is Finding.PROVED:
        return [error for one in report.faulty if name in one.names for error in one.errors]
    uses = {name, *ruling.uses}
    involved = [index for index, passage in enumerate(passages) if passage.names & uses]
    if ruling.finding is Finding.MISSING and (line := feedback.line_of(name)):
        involved += [
            i for i, passage in enumerate(passages) if passage.first <= line <= passage.last
        ]
        if not involved and passages:  # It is inside something that does not parse.
            return [*(error for one in passages for error in one.before), *passages[-1].errors]
    # A proof that ends too early, as by its indentation, leaves its rest before the next command.
    return [
        error
        for index in sorted(set(involved))
        for error in (
            *passages[index].errors,
            *(e for p in passages[index + 1 : index + 2] for e in p.before),
        )
    ]


def _banned_call(exercise: Exercise, ruling: Ruling, report: Report) -> Message | None:
    """A ban on `simp` covers its other forms: `simp?`, `simp!`, `simpa` and `simp_all`."""
    if not exercise.tactics:
        return None
    banned = re.compile(rf"(?:{'|'.join(map(re.escape, exercise.tactics))})(?:a?[?!']*|_.*)")
    helpers = {re.sub(r"\._proof[\d_]*$", "", helper) for helper in ruling.helpers}
    calls = (
        call for passage in report.passages if passage.names & helpers for call in passage.calls
    )
    return next((call for call in calls if banned.fullmatch(call.text)), None)


def _question(
    feedback: Feedback,
    exercise: Exercise,
    report: Report,
    rulings: Mapping[str, Ruling],
    errors: Mapping[str, list[Message]],
) -> ProofVerdict:
    own = {name: rulings[name] for name in exercise.theorems}
    calls = {name: _banned_call(exercise, ruling, report) for name, ruling in own.items()}
    faults = {name: ruling for name, ruling in own.items() if ruling.finding is not Finding.PROVED}
    proved = tuple(name for name in own if not (name in faults or errors[name] or calls[name]))
    assumes = tuple(dict.fromkeys(other for name in proved for other in own[name].assumes))
    causes = [name for cause in _CAUSES for name in faults if faults[name].finding is cause]
    grave = [name for name in faults if faults[name].finding is not Finding.SORRY]
    shown = list(dict.fromkeys(error for name in own for error in errors[name]))
    banned = [(name, call) for name, call in calls.items() if call]
    if causes:
        verdict = feedback.fault(exercise, causes[0], faults[causes[0]])
    elif banned:  # Mending a proof that calls a banned tactic would be work for nothing.
        verdict = feedback.banned_tactic(*banned[0])
    elif shown:
        verdict = feedback.compile_errors(shown)
    elif grave:
        verdict = feedback.fault(exercise, grave[0], faults[grave[0]])
    elif faults:
        verdict = feedback.unfinished(faults)
    else:
        verdict = feedback.waiting_for(assumes) if assumes else ProofVerdict(None)
    shapes = tuple(shape for name in proved for shape in own[name].shapes)
    return replace(verdict, proved=proved, assumes=assumes, shapes=shapes)


def _is_untouched(
    exercise: Exercise,
    sheet: Sheet,
    starter: Report,
    feedback: Feedback,
    rulings: Mapping[str, Ruling],
) -> bool:
    if any(rulings[name].finding is not Finding.SORRY for name in exercise.theorems):
        return False
    lines, written = sheet.starter.split("\n"), feedback.words
    passages = (one for one in starter.passages if one.names & set(exercise.theorems))
    texts = (" ".join(lines[passage.first - 1 : passage.last]) for passage in passages)
    return all(f"{' '.join(text.split())} " in written for text in texts)
