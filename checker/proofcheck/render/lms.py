"""The files that Canvas and Moodle import. Each has only the marks that are final: to Canvas, a
blank would erase the mark that it has."""

from typing import TextIO

from proofcheck.classroom.record import Graded, tidy
from proofcheck.render.gradebook import Table


class CanvasImport(Table):
    def __init__(self, file: TextIO, assignment: str, possible: float) -> None:
        header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", assignment]
        super().__init__(file, header, for_excel=False)
        self.write("Points Possible", "", "", "", "", tidy(possible))

    def add(self, graded: Graded) -> None:
        if graded.is_final and graded.total is not None:
            person = graded.student.person
            name, login = person.name or graded.student.id, person.login or person.email
            self.write(name, person.canvas_id, person.number, login, "", round(graded.total, 2))


class MoodleImport(Table):
    """An assignment's grading worksheet. The gradebook's import takes it too, by another column."""

    def __init__(self, file: TextIO, possible: float) -> None:
        names = ["Identifier", "Full name", "Email address", "Username", "ID number"]
        marks = ["Grade", "Maximum Grade", "Last modified (grade)"]
        super().__init__(file, names + marks, for_excel=False)
        self._possible = tidy(possible)

    def add(self, graded: Graded) -> None:
        if graded.is_final and graded.total is not None:
            person = graded.student.person
            self.write(
                person.moodle_id and f"Participant {person.moodle_id}",
                *(person.name or graded.student.id, person.email, person.login, person.number),
                *(round(graded.total, 2), self._possible, ""),
            )
