"""What the page is sent. Fields are chosen one by one, so nothing of a key can slip in. Only
those named `html` are put into the page as markup."""

from dataclasses import asdict

from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine.prompts import prompt_of
from proofcheck.engine.result import Outcome, Result
from proofcheck.render import markup
from proofcheck.toolchain.track import Track
from proofcheck.work.hints import Hints
from proofcheck.workbench.pages import Json


def of_prose(markdown: str) -> Json:
    return {"html": markup.render(markdown)}


def of_set(problem_set: ProblemSet) -> Json:
    questions = [
        {"id": question.id, "points": question.points, "isTyped": bool(question.key)}
        for question in problem_set.questions
    ]
    return {"id": problem_set.id, "title": problem_set.title, "questions": questions, "fault": ""}


def of_hints(hints: Hints) -> Json:
    return {"given": list(map(of_prose, hints.given)), "total": len(hints.all)}


def of_question(
    problem_set: ProblemSet, question: Question, hints: Hints, tracks: list[Track]
) -> Json:
    prompt = prompt_of(problem_set.id, question)
    sheet = next(iter(question.lean.values()), None)
    return {
        "context": of_prose(prompt.context),
        "text": of_prose(prompt.text),
        "wanted": prompt.wanted,
        "type": question.key.type if question.key else "proof",
        "points": question.points,
        "hints": of_hints(hints),
        "tracks": tracks,
        "theorems": sheet.exercise(question.id).theorems if sheet else (),
        "hasPlot": bool(question.plot),
    }


def _of_outcome(outcome: Outcome) -> Json:
    return {
        "status": outcome.status,
        "reason": outcome.reason,
        "message": outcome.message,
        "advice": outcome.advice,
        "line": outcome.line,
        "notes": list(map(asdict, outcome.notes)),
        "earned": outcome.earned,
        "isWaiting": outcome.is_waiting,
        "track": outcome.track,
        "lean": outcome.lean,
        "theorems": outcome.theorems,
        "proved": outcome.proved,
    }


def of_result(result: Result) -> Json:
    return {
        "outcomes": {outcome.qid: _of_outcome(outcome) for outcome in result.outcomes},
        "warnings": result.warnings,
        "fault": result.error.message if result.error else "",
    }
