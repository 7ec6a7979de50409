"""The class list, as the services export it, and which of its people each submission is from."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import astuple, replace
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.classroom.spreadsheet import Spreadsheet, read_spreadsheet
from proofcheck.classroom.students import Person, Student, plain_key

_HEADINGS = {
    "name": "name names fullname student students studentname",
    "first": "firstname givenname",
    "last": "lastname surname familyname",
    "email": "email emailaddress",
    "login": "username user login loginid sisloginid netid githubusername github",
    "number": "sid studentid studentnumber idnumber sisuserid",
    "id": "id",
    "section": "section",
    "identifier": "identifier",
}
_KNOWN = {heading: column for column, all in _HEADINGS.items() for heading in all.split()}
# The two rows of Canvas's gradebook that are nobody.
_NOBODY = ("points possible", "student, test", "test student")


def read_roster(path: Path) -> list[Person]:
    sheet = read_spreadsheet(path, _KNOWN)
    if not sheet.columns:
        if any("".join(row[1:]).strip() for row in sheet.rows):
            raise ToolError(
                f"{path} has no header row with a column such as Name, Email, Username or ID."
            )
        sheet.columns["name"] = 0
    found = (_person(sheet, row) for _, row in sheet.records())
    people = {astuple(one): one for one in found if one.name.lower() not in _NOBODY}
    people.pop(astuple(Person()), None)
    if not people:
        raise ToolError(f"{path} lists nobody.")
    return list(people.values())


def _person(sheet: Spreadsheet, row: list[str]) -> Person:
    cell = {column: sheet.cell(row, column) for column in _HEADINGS}
    person = Person(f"{cell['first']} {cell['last']}".strip(), cell["email"], cell["login"])
    person.name = person.name if cell["first"] and cell["last"] else cell["name"] or person.name
    is_canvas = {"id", "section"} <= sheet.columns.keys() and sheet.columns["id"] in (1, 2)
    person.canvas_id = cell["id"] if is_canvas else ""
    person.number = cell["number"] or ("" if is_canvas else cell["id"])
    if participant := re.fullmatch(r"Participant (\d+)", cell["identifier"]):
        person.moodle_id = participant[1]
    elif "@" in cell["identifier"]:
        person.email = person.email or cell["identifier"]
    else:  # GitHub Classroom's `name` is whatever the student put in their profile.
        person.name = cell["identifier"] or person.name
    return person


def _words(text: str) -> list[str]:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[^\W_]+", "".join(letters).casefold())


def _keys(person: Person) -> Iterator[tuple[str, str]]:
    yield from (("canvas", person.canvas_id), ("moodle", person.moodle_id))
    for text in (person.email, person.login, person.number, person.name):
        yield "exact", plain_key(text)
    yield from (
        ("loose", "".join(_words(text))) for text in (person.login, person.email.split("@")[0])
    )
    # Whichever name comes first.
    words = _words(person.name)
    yield from (("loose", "".join(words[n:] + words[:n])) for n in range(len(words)))


class _Index:
    def __init__(self, people: list[Person]) -> None:
        self._people = people
        self._places: defaultdict[tuple[str, str], list[int]] = defaultdict(list)
        for place, person in enumerate(people):
            for key in set(_keys(person)):
                if key[1]:
                    self._places[key].append(place)
        self._kinds = {kind for kind, _ in self._places}

    def find(self, student: Student) -> list[int]:
        """Those whom the best clue fits."""
        own = student.person
        if own.canvas_id and "canvas" in self._kinds:
            return self._places.get(("canvas", own.canvas_id), [])
        if own.moodle_id and "moodle" in self._kinds:
            # A team's folder has the team's number, which may be some student's too.
            places = self._places.get(("moodle", own.moodle_id), [])
            words = {"participant", *(w for one in places for w in _words(self._people[one].name))}
            return places if words & set(_words(own.name)) else []
        texts = (own.email, own.number, own.login, student.id, own.name)
        clues = [("exact", plain_key(text)) for text in texts]
        clues += [("loose", "".join(_words(text))) for text in texts]
        # GitHub Classroom puts the assignment's name first.
        parts = student.id.split("-")
        clues += [("exact", plain_key("-".join(parts[n:]))) for n in range(1, len(parts))]
        return next((self._places[clue] for clue in clues if clue in self._places), [])


def enrol(students: list[Student], people: list[Person]) -> None:
    """Says who each student is, and adds those who sent nothing."""
    index = _Index(people)
    senders: defaultdict[int, list[Student]] = defaultdict(list)
    for student in students:
        if len(places := index.find(student)) == 1:
            senders[places[0]].append(student)
        elif places:
            student.doubt = f"{len(places)} people on the roster have this name"
        else:
            student.doubt = "not on the roster"
    for place, person in enumerate(people):
        found = senders[place]
        for student in found:
            if others := [other.id for other in found if other is not student]:
                student.doubt = f"the same person on the roster as {', '.join(others[:3])}"
            known = zip(astuple(person), astuple(student.person), strict=True)
            student.person = Person(*(listed or own for listed, own in known))
        if not found:
            name = person.name or person.login or person.email or person.number
            students.append(Student(name, replace(person), is_absent=True))
