"""The marks file, which is the marker's, and the record of the work that each mark was given for.

A run adds rows to the marks file and writes in its `note` column. It changes nothing else there.
"""

import json
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import replacing
from proofcheck.classroom.spreadsheet import Spreadsheet, read_spreadsheet
from proofcheck.classroom.students import Student, plain_key
from proofcheck.course.problems import ProblemSet, plain_id

# In place of a question: the mark for the whole set.
TOTAL = "total"
CHANGED = "The work changed after it was marked. Change the points, or write ok here to keep them."
ASKING = "Out of "
_NOT_NEEDED = "No longer needs a mark."
_COLUMNS = ["student", "question", "points", "comment", "note"]
_KNOWN = {name: name for name in _COLUMNS} | {"comments": "comment", "mark": "points"}
_NUMBER = re.compile(r"\+?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d+)?")
_MOST_FAULTS = 10
_FORMAT = 1


@dataclass(slots=True)
class Mark:
    # None if the marker only left a comment.
    points: float | None
    comment: str
    is_confirmed: bool = False
    is_stale: bool = False


class Marks:
    def __init__(self, folder: Path, problem_set: ProblemSet, students: Sequence[Student]) -> None:
        self.path = folder / f"{problem_set.id}-marks.csv"
        self._record = folder / f"{problem_set.id}-marked-work.jsonl"
        self._most = {question.id: question.points for question in problem_set.questions}
        self._most[TOTAL] = sum(self._most.values())
        self._qids = {plain_id(qid): qid for qid in self._most}
        self._ids = _ids_by_name(students)
        # Rows that have a mark and no student in this download.
        self.strays: list[str] = []
        # For each student, a line of JSON: the work as of the last run, and what each mark is for.
        self._known = self._read_record()
        self._marks = self._parse(self._read())
        self._notes: dict[tuple[str, str], str] = {}

    def _read(self) -> Spreadsheet:
        if not self.path.exists():
            return Spreadsheet(self.path, [[*_COLUMNS]], 0, {c: n for n, c in enumerate(_COLUMNS)})
        sheet = read_spreadsheet(self.path, _KNOWN)
        if not sheet.columns.keys() >= {"student", "question", "points"}:
            raise ToolError(f"{self.path} needs a header row with student, question and points.")
        return sheet

    def _read_record(self) -> dict[str, str]:
        if not self._record.exists():
            return {}
        try:
            with self._record.open(encoding="utf-8") as lines:
                known = {json.loads(line)["student"]: line for line in lines}
        except (ValueError, KeyError, TypeError):
            raise ToolError(
                f"{self._record} is damaged. Restore it, or delete it: the marks then stay, and "
                "are taken to be for the work as it is now."
            ) from None
        # One who sent nothing went by the roster's name, and now has the download's.
        for name in list(known):
            if (student := self._ids.get(plain_key(name), name)) not in known:
                known[student] = known.pop(name)
        return known

    def _place(self, sheet: Spreadsheet, row: list[str]) -> tuple[str, str]:
        student, question = sheet.cell(row, "student"), sheet.cell(row, "question")
        return self._ids.get(plain_key(student), ""), self._qids.get(plain_id(question), "")

    def _parse(self, sheet: Spreadsheet) -> dict[str, dict[str, Mark]]:
        marks: dict[str, dict[str, Mark]] = {}
        faults = []
        for number, row in sheet.records():
            written, comment = sheet.cell(row, "points"), sheet.cell(row, "comment")
            student, qid = self._place(sheet, row)
            place = f"{self.path}, row {number}"
            if not (written or comment):
                continue
            if not student:
                name = sheet.cell(row, "student")
                self.strays.append(f"{place}: {name!r} is no student of this download")
                # If their work comes later, this mark was not given for it.
                self._known.setdefault(name, _line(name, {}, {}))
            elif fault := self._fault(sheet, row, qid):
                faults.append(f"{place}: {fault}")
            else:
                points = float(written.replace(",", ".")) if written else None
                mark = marks.setdefault(student, {}).setdefault(qid, Mark(points, comment))
                if None not in (mark.points, points) and mark.points != points:
                    faults.append(f"{place}: {student} has another mark for {qid} above. Keep one.")
                mark.points = mark.points if points is None else points
                mark.comment = "\n".join(filter(None, dict.fromkeys((mark.comment, comment))))
                mark.is_confirmed |= _is_ok(sheet.cell(row, "note"))
        if faults:
            raise ToolError("\n".join([*faults[:_MOST_FAULTS], "Nothing was graded or changed."]))
        return marks

    def _fault(self, sheet: Spreadsheet, row: list[str], qid: str) -> str:
        written, comment = sheet.cell(row, "points"), sheet.cell(row, "comment")
        if not qid:
            question = sheet.cell(row, "question")
            return f"there is no question {question!r}. Name one, or write {TOTAL}."
        most = self._most[qid]
        if written.isdecimal() and comment.isdecimal() and sheet.separator == ",":
            return f"is {written},{comment} one number? Write it as {written}.{comment}."
        if written and not (
            _NUMBER.fullmatch(written) and float(written.replace(",", ".")) <= most + 1e-9
        ):
            return f"{qid} has {written!r} for its points. Write a number from 0 to {most:g}."
        return ""

    def of(self, student: str, work: Mapping[str, str]) -> dict[str, Mark]:
        """The student's marks. `work` has a checksum for each question, and for the total,
        unless a fault kept the work from being read."""
        known = json.loads(self._known.get(student, "{}"))
        marks, marked = self._marks.get(student, {}), {}
        if not work:
            return marks
        for qid, mark in marks.items():
            if mark.points is not None:
                points, basis = known.get("marked", {}).get(qid, (None, ""))
                if points != mark.points or mark.is_confirmed:
                    # The marker can only have seen what the last run did.
                    basis = known.get("work", work).get(qid, "")
                marked[qid] = (mark.points, basis)
                mark.is_stale = basis != work[qid]
        # A row may be away for a run, as when an older copy of the file is put back.
        marked = known.get("marked", {}) | marked
        self._known[student] = _line(student, work, marked)
        return marks

    def ask(self, student: str, qid: str, note: str) -> None:
        self._notes[student, qid] = note

    def save(self) -> None:
        """Reads the file again, as the marker may have saved it during the run."""
        sheet, listed = self._read(), set()
        before = [list(row) for row in sheet.rows] if self.path.exists() else None
        for _, row in list(sheet.records()):
            listed.add(place := self._place(sheet, row))
            note, is_marked = sheet.cell(row, "note"), bool(sheet.cell(row, "points"))
            new = _note_after(note, self._notes.get(place, ""), is_marked=is_marked)
            if all(place) and new != note:
                sheet.put(row, "note", new)
        for (student, qid), note in self._notes.items():
            if (student, qid) not in listed:
                sheet.rows.append(row := [""] * len(sheet.rows[sheet.header]))
                for column, text in (("student", student), ("question", qid), ("note", note)):
                    sheet.put(row, column, text)
        if sheet.rows != before:
            sheet.write()
        with replacing(self._record) as file:
            file.writelines(self._known.values())


def _line(student: str, work: Mapping[str, str], marked: Mapping[str, object]) -> str:
    entry = {"format": _FORMAT, "student": student, "work": work, "marked": marked}
    return json.dumps(entry, separators=(",", ":")) + "\n"


def _is_ok(note: str) -> bool:
    return note.lower().rstrip(".!") == "ok"


def _note_after(note: str, wanted: str, *, is_marked: bool) -> str:
    """Whatever the marker wrote there stays, other than an `ok` that no longer holds."""
    if not is_marked:
        return (wanted or _NOT_NEEDED) if note.startswith((ASKING, _NOT_NEEDED)) else note
    rest = note.removeprefix(CHANGED).strip()
    return f"{CHANGED} {'' if _is_ok(rest) else rest}".strip() if wanted == CHANGED else rest


def _ids_by_name(students: Sequence[Student]) -> dict[str, str]:
    """A marker may write any name of a student's that is theirs alone."""

    def names(student: Student) -> set[str]:
        person = student.person
        return set(
            map(plain_key, filter(None, (person.name, person.email, person.login, person.number)))
        )

    holders = Counter(name for student in students for name in names(student))
    others = {name: one.id for one in students for name in names(one) if holders[name] == 1}
    return others | {plain_key(student.id): student.id for student in students}
