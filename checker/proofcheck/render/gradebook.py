"""A class's results as tables: a row for each student, a row for each file, and a summary."""

import csv
from collections.abc import Iterable, Mapping
from typing import Any, TextIO

from proofcheck.classroom.record import Graded, tidy
from proofcheck.classroom.spreadsheet import inert
from proofcheck.classroom.summary import Summary
from proofcheck.engine.result import Status
from proofcheck.render.text import printable

_MOST_LINES = 20


class Table:
    def __init__(self, file: TextIO, header: Iterable[str], *, for_excel: bool = True) -> None:
        # Without a byte-order mark, Excel misreads accented names. Quotes keep `a;=1` one cell.
        file.write("\ufeff" * for_excel)
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self.write(*header)

    def write(self, *cells: str | float | None) -> None:
        self._writer.writerow(
            inert(printable(cell).replace("\n", " ")) if isinstance(cell, str) else cell
            for cell in cells
        )


class Gradebook(Table):
    def __init__(self, file: TextIO, worth: Mapping[str, float]) -> None:
        first = ["student", "result", "points", "of", *worth, "lean", "error"]
        later = ["name", "waiting", "notes", *(f"{qid} points" for qid in worth)]
        super().__init__(file, first + later)

    def add(self, graded: Graded) -> None:
        result = graded.result
        statuses = {outcome.qid: outcome.status.value for outcome in result.outcomes}
        waiting = (f"{need.question}: {need.cause}".lstrip(": ") for need in graded.needs)
        self.write(
            *(graded.student.id, result.word, graded.total, tidy(sum(graded.worth.values()))),
            *(statuses.get(qid, "") for qid in graded.worth),
            result.lean or "",
            result.error.message if result.error else "",
            graded.student.person.name,
            "; ".join(need.partition("\n")[0] for need in waiting),
            " ".join(graded.notes),
            *graded.points.values(),
        )


class FileList(Table):
    def __init__(self, file: TextIO, nobodys: Iterable[tuple[str, str]]) -> None:
        super().__init__(file, ["student", "file", "used", "remark"])
        for name, remark in nobodys:
            self.write("", name, "no", remark)

    def add(self, graded: Graded) -> None:
        for use in graded.uses:
            self.write(graded.student.id, use.file, "yes" if use.is_used else "no", use.remark)


def student_json(graded: Graded) -> dict[str, Any]:
    """The checker's result, and what a marker and the download add to it."""
    return graded.result.to_json() | {
        "mark": {"points": graded.total, "questions": graded.points, "final": graded.is_final},
        "waiting": [
            {"question": need.question, "cause": need.cause, "files": need.files}
            for need in graded.needs
        ],
        "unused": {use.file: use.remark for use in graded.uses if not use.is_used},
    }


def summary_json(summary: Summary) -> dict[str, Any]:
    return {
        qid: {
            "statuses": summary.statuses[qid],
            "pitfalls": [{"pitfall": p, "students": n} for p, n in summary.commonest(qid)],
        }
        for qid in summary.qids
    }


def summary_text(summary: Summary) -> str:
    shown = (Status.PASS, Status.FAIL, Status.MISSING, Status.SELF_SKIPPED)
    lines = [f"{'':<8}{'pass':>6}{'fail':>6}{'blank':>6}{'paper':>6}  commonest pitfalls"]
    for qid in summary.qids:
        counts = "".join(f"{summary.statuses[qid][status]:>6}" for status in shown)
        pitfalls = (f"{count} × {pitfall}" for pitfall, count in summary.commonest(qid))
        lines.append(f"{qid:<8}{counts}  {(chr(10) + ' ' * 34).join(pitfalls)}".rstrip())
    return "\n".join(lines)


def loose_ends(summary: Summary) -> str:
    """A few of each kind. The page has them all."""
    kinds = {
        "to settle": [
            f"{student}{' ' * any(qids)}{_some(qids)}: {cause.splitlines()[0]}"
            for (student, cause, _), qids in summary.grouped_needs().items()
        ],
        "not applied": summary.stray_marks,
        "sent nothing": summary.absent,
        "note": [f"{student}: {note}" for student, note in summary.notes],
        "not used": [f"{file}: {why}" for file, why in summary.strange_files],
    }
    lines = []
    for kind, found in kinds.items():
        more = [f"and {len(found) - _MOST_LINES} more"] * (len(found) > _MOST_LINES)
        lines += [f"{kind:<13}{line}" for line in found[:_MOST_LINES] + more]
    return "\n".join(lines)


def _some(qids: list[str]) -> str:
    return ", ".join(qids) if len(qids) < 5 else f"{qids[0]} and {len(qids) - 1} more"
