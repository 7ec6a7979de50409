"""The author's check of a set: does it grade its own answers as it should?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from proofcheck.basics.errors import StatementFault, ToolError
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine.grading import Grader
from proofcheck.engine.result import Status
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.vocabulary import Track


@dataclass(frozen=True)
class Finding:
    qid: str
    status: Literal["pass", "fail", "skipped"]
    subject: str
    message: str = ""


def _finding(question: Question, subject: str, fault: str) -> Finding:
    return Finding(question.id, "fail" if fault else "pass", subject, fault)


def verify(grader: Grader) -> Iterator[Finding]:
    problem_set = grader.problem_set
    yield from _texts(problem_set)
    for question in problem_set.questions:
        yield from _answers(grader, question)
    for track in Track:
        yield from _proofs(grader, track)


def _texts(problem_set: ProblemSet) -> Iterator[Finding]:
    if not any(q.text or q.hints or q.lean for q in problem_set.questions):
        message = "the key is in ol's plain format, which has neither"
        yield Finding("", "skipped", "texts and hints", message)
        return
    for question in problem_set.questions:
        has_text = any(problem_set.wording(question))
        yield _finding(question, "text", "" if has_text else "it has no `text`")
        yield _finding(question, "hints", "" if question.hints else "it has no `hints`")
        if not question.key:
            try:
                problem_set.rubric(question)
            except ToolError as error:
                yield _finding(question, "rubric", error.message)


def _answers(grader: Grader, question: Question) -> Iterator[Finding]:
    if not (key := question.key):
        return
    try:
        verdict = grader.grade_answer(question, key, key.expect)
        fault = f"it is {verdict.reason}: {verdict.message}" if verdict.reason else ""
        yield _finding(question, "expected answer", fault)
        for canary in key.canaries:
            verdict = grader.grade_answer(question, key, canary.answer)
            fault = f"it is {verdict.reason}: {verdict.message}" if verdict.reason else "it passes"
            refused = verdict.reason in ("wrong", "inexact")
            yield _finding(question, f"canary {canary.answer}", "" if refused else fault)
    except ToolError as error:
        yield _finding(question, "key", error.message)


def _proofs(grader: Grader, track: Track) -> Iterator[Finding]:
    questions = [question for question in grader.problem_set.questions if track in question.lean]
    if questions and track is Track.MATHLIB and not mathlib.is_wanted():
        yield Finding("", "skipped", "the Mathlib track", "run `proofcheck setup --mathlib`")
        return
    pending = [
        (
            question,
            grader.proofs.submit(question, question.lean[track].starter, None, grader.closing),
            grader.proofs.submit(question, question.lean[track].reference, None, grader.closing),
        )
        for question in questions
    ]
    for question, starter, reference in pending:
        try:
            blank, solved = starter(), reference()
        except StatementFault as error:
            yield _finding(question, f"{track} starter", error.message)
            continue
        fault = ""
        if blank.proved:
            fault = f"it already proves {', '.join(blank.proved)}"
        elif blank.reason != "sorry":
            fault = blank.message
        elif blank.track != track:
            fault = f"its imports choose the {blank.track} track"
        yield _finding(question, f"{track} starter", fault)
        fault = "" if solved.status is Status.PASS else f"line {solved.line}: {solved.message}"
        yield _finding(question, f"{track} reference proof", fault)
