"""Who a submission is from, and what they uploaded."""

import re
import unicodedata
from dataclasses import dataclass, field

from proofcheck.basics.files import digest
from proofcheck.classroom.files import Node


@dataclass(slots=True)
class Person:
    """As much as the download and the roster tell."""

    name: str = ""
    email: str = ""
    login: str = ""
    number: str = ""
    canvas_id: str = ""
    moodle_id: str = ""


@dataclass(slots=True)
class Upload:
    node: Node
    # What the student called it. It is empty for the student's own folder.
    name: str = ""
    # The service's own measure of when it came, if it has one. A later upload has a higher one.
    order: int = 0


@dataclass(slots=True)
class Student:
    # The `student` of every file that is written. A roster does not change it.
    id: str
    person: Person
    uploads: list[Upload] = field(default_factory=list)
    # Files of theirs that hold no work, each with the reason.
    unused: tuple[tuple[str, str], ...] = ()
    # The same for the members of a team.
    team: str = ""
    is_absent: bool = False
    # Why it is unclear whose gradebook row this is.
    doubt: str = ""


def plain_key(text: str) -> str:
    """What is left of a name once a spreadsheet or a file system has had it."""
    text = " ".join(unicodedata.normalize("NFC", text).casefold().lstrip("' ").split())
    return text.lstrip("0") if text.isdecimal() else text


def give_distinct_ids(students: list[Student]) -> None:
    taken = set()
    for student in students:
        base = "".join(c if c.isprintable() else "_" for c in student.id).strip() or "_"
        student.id, count = base, 1
        while plain_key(student.id) in taken:
            student.id = f"{base} ({(count := count + 1)})"
        taken.add(plain_key(student.id))


def file_name(text: str) -> str:
    """A name that is safe on any system. No two texts come to the same one."""
    safe = re.sub(r"""[^\w @+,'()=.-]|^[. -]|[. ]$""", "_", text)
    if safe == text and len(text.encode()) < 200:
        return text
    stem, dot, ending = safe.rpartition(".") if "." in safe[-6:] else (safe, "", "")
    return f"{stem[-50:]}-{digest(text)[:6]}{dot}{ending}"
