"""A class's results: a CSV with a row for each student, and a summary by question."""

import csv
from typing import Any, TextIO

from proofcheck.basics.errors import TOOL_FAULT
from proofcheck.classroom.summary import Summary
from proofcheck.engine.result import Result, Status
from proofcheck.render.text import printable


def _cell(text: str) -> str:
    """A spreadsheet runs a cell that starts with one of these, unless a quote comes first."""
    text = printable(text).replace("\n", " ")
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


class Gradebook:
    def __init__(self, qids: list[str], possible: float, file: TextIO) -> None:
        self._qids = qids
        self._possible = possible
        # Without a byte-order mark, Excel misreads accented names. Quotes keep `a;=1` one cell.
        file.write("\ufeff")
        self._writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        self._writer.writerow(["student", "result", "points", "of", *self._qids, "lean", "error"])

    def add(self, student: str, result: Result) -> None:
        statuses = {outcome.qid: outcome.status.value for outcome in result.outcomes}
        self._writer.writerow(
            [
                _cell(student),
                result.word,
                "" if result.exit == TOOL_FAULT else result.score,
                self._possible,
                *(statuses.get(qid, "") for qid in self._qids),
                result.lean or "",
                _cell(result.error.message) if result.error else "",
            ]
        )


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
