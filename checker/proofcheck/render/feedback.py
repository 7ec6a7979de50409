"""A student's marked work, as a page to hand back. It has nothing of the key."""

from dataclasses import replace

from proofcheck.basics.errors import TOOL_FAULT
from proofcheck.classroom.record import TOTAL, Graded
from proofcheck.engine.result import Status
from proofcheck.render import page
from proofcheck.render.page import plain


def render(graded: Graded) -> str:
    result, person = graded.result, graded.student.person

    def comment(qid: str) -> str:
        words = graded.marks[qid].comment if qid in graded.marks else ""
        return words and f"<blockquote>Marker: {plain(words.replace(chr(13), ''))}</blockquote>"

    marked, outcomes = {}, []
    waiting = {need.question for need in graded.needs}
    for outcome in result.outcomes:
        qid, points = outcome.qid, graded.points[outcome.qid]
        is_given = qid in graded.marks and graded.marks[qid].points is not None
        status = "waiting" if qid in waiting else "marked" if is_given else outcome.status
        marked[qid] = (status, "–" if points is None else f"{points:.4g}", comment(qid))
        is_read = status != "waiting" and outcome.status is Status.SELF_SKIPPED
        outcomes.append(
            replace(outcome, message=f"On paper: {outcome.file}") if is_read else outcome
        )
    total, possible = graded.total, sum(graded.worth.values())
    score = "No mark yet" if total is None else f"{round(total, 2):g} of {possible:g} points"
    if total is not None and any(waiting):
        score += " so far. A person still has to mark the rest"
    body = [f"<p>{plain(person.name or graded.student.id)}: {score}.</p>", comment(TOTAL)]
    # A fault of the tool's may quote the key.
    if result.error and result.exit != TOOL_FAULT:
        body.append(f"<pre>Not graded automatically: {plain(result.error.message)}</pre>")
    for qid, points in graded.points.items():
        if qid not in marked and qid in graded.marks:
            given = "" if points is None else f"{points:.4g} of {graded.worth[qid]:g} points"
            body += [f"<p>{qid}: {given}</p>", comment(qid)]
    questions = page.questions(replace(result, outcomes=tuple(outcomes)), marked)
    return page.document(page.title_of(result), body + questions)
