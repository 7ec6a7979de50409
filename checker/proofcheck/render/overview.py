"""The instructor's page: what needs a person, the marks, each question, and alike proofs."""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from urllib.parse import quote

from proofcheck.classroom.similarity import Lead
from proofcheck.classroom.students import file_name
from proofcheck.classroom.summary import Summary
from proofcheck.engine.result import Status
from proofcheck.render.page import document, plain

_MOST_LEADS = 100
_MOST_NAMES = 30
_MOST_BARS = 20


def _link(path: str, words: str) -> str:
    return f'<a href="{quote(path)}">{plain(words)}</a>'


def _student(name: str) -> str:
    return _link(f"feedback/{file_name(name)}.html", name)


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    body = "".join(f"<tr><td>{'<td>'.join(row)}\n" for row in rows)
    heading = f"<h2>{title}</h2><table><thead><tr><th>{'<th>'.join(header)}<tbody>"
    return body and f"{heading}{body}</table>"


def _spread(summary: Summary) -> Iterator[str]:
    if not (totals := sorted(summary.totals.elements())):
        return
    width = max(1, math.ceil(summary.possible / _MOST_BARS))
    counts = Counter(int(total // width) for total in totals)
    yield (
        f"<h2>Marks</h2><p>Median {statistics.median(totals):.4g}, mean "
        f"{statistics.fmean(totals):.3g}, from {totals[0]:.4g} to {totals[-1]:.4g}, out of "
        f'{summary.possible:g}. Blank marks are left out.</p><div class="spread">'
    )
    for bar in range(int(summary.possible // width) + 1):
        height = f"{7 * counts[bar] / max(counts.values()):.2f}rem"
        yield f'<div>{counts[bar] or ""}<span style="height: {height}"></span>{bar * width}</div>'
    yield "</div>"


def _question(summary: Summary, qid: str) -> list[str]:
    share = summary.full[qid] / summary.marked[qid] if summary.marked[qid] else None
    rate = "" if share is None else f'<meter value="{share:.3f}"></meter> {share:.0%}'
    mistakes = [f"{count} × {plain(pitfall)}" for pitfall, count in summary.commonest(qid)]
    wrong = summary.wrong_answers[qid].most_common(3)
    answers = [f"{count} × <code>{plain(answer)}</code>" for answer, count in wrong]
    blank = summary.statuses[qid][Status.MISSING]
    return [qid, rate, str(blank), "<br>".join(mistakes), "<br>".join(answers)]


def _lead(lead: Lead) -> str:
    names = [*map(_student, lead.students[:_MOST_NAMES])]
    names += [f"{len(lead.students) - _MOST_NAMES} more"] * (len(lead.students) > _MOST_NAMES)
    names += ["the reference proof"] * lead.is_of_reference
    sides = (f"<div><b>{plain(name)}</b><pre>{plain(text)}</pre></div>" for name, text in lead.pair)
    return (
        f"<details><summary>{lead.question}, {lead.share:.0%} alike: {', '.join(names)}</summary>"
        f'<div class="pair">{"".join(sides)}</div></details>'
    )


def render(set_id: str, summary: Summary, leads: Iterator[Lead]) -> str:
    needs = (
        [
            _student(student),
            ", ".join(qids),
            plain(cause),
            "<br>".join(_link(file, file.rpartition("/")[2]) for file in files),
        ]
        for (student, cause, files), qids in summary.grouped_needs().items()
    )
    shown = [_lead(lead) for lead in islice(leads, _MOST_LEADS)]
    more = sum(1 for _ in leads)
    marks, files = (_link(name, name) for name in (f"{set_id}-marks.csv", f"{set_id}-files.csv"))
    body = [
        f"<p>Students: {summary.exits.total()}. Final marks: {summary.final}. Enter marks in "
        f"{marks}, and grade again. {files} says what became of every file.</p>",
        _table("Needs a person", ["Student", "Question", "Why", "Files"], needs),
        _table("Marks not applied", ["Where"], ([plain(row)] for row in summary.stray_marks)),
        f"<h2>Sent nothing</h2><p>{plain('; '.join(summary.absent))}</p>" * bool(summary.absent),
        *_spread(summary),
        _table(
            "Questions",
            ["", "Full points", "Blank", "Commonest mistakes", "Wrong answers"],
            (_question(summary, qid) for qid in summary.qids),
        ),
        "<h2>Alike proofs</h2><p>The strongest lead comes first. None is evidence by itself, and "
        "none has changed a mark.</p>"
        if shown
        else "<h2>Alike proofs</h2><p>None stands out.</p>",
        *shown,
        f"<p>{more} more are in {plain(set_id)}-grades.json.</p>" * bool(more),
        _table(
            "Notes", ["Student", ""], ([_student(who), plain(note)] for who, note in summary.notes)
        ),
        _table(
            "Files that are nobody's",
            ["File", "Why"],
            (list(map(plain, one)) for one in summary.strange_files),
        ),
    ]
    return document(f"{set_id}: the class", ['<div class="overview">', *body, "</div>"])
