"""Finding a set's `key.toml`, and the table of each question in it."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.course import fields
from proofcheck.course.answer_key import KeyFault
from proofcheck.course.fields import Table
from proofcheck.course.folder import Course
from proofcheck.course.problems import plain_id

# Set and question names become file names and Lean module names.
_NAME = re.compile(r"[A-Za-z0-9][\w-]*(\.[\w-]+)*", re.ASCII)


@dataclass(frozen=True)
class Entry:
    """One question, as its key has it."""

    qid: str
    table: Table
    # The text that it shares with its other parts.
    context: str
    # Whose Lean files it names.
    course: Course
    is_borrower: bool = False


@dataclass(frozen=True)
class Key:
    id: str
    course: Course
    title: str
    is_released: bool
    # By their plain ids, in order.
    entries: dict[str, Entry]

    @property
    def file(self) -> Path:
        return self.course.key_file(self.id)


@contextmanager
def blaming(file: Path, qid: str) -> Iterator[None]:
    try:
        yield
    except KeyFault as fault:
        raise ToolError(f"{file} [{qid}]: {fault}", str(file)) from None


def find_key(name: str, course: Course) -> Key | None:
    """The course's own key of that name."""
    if not (_NAME.fullmatch(name) and (file := course.key_file(name)).is_file()):
        return None
    document, entries = fields.parse(file), {}
    for qid, table, parent in sorted(_question_tables(document), key=lambda q: _natural(q[0])):
        with blaming(file, qid):
            if not _NAME.fullmatch(qid) or plain_id(qid) in entries:
                raise KeyFault("a question needs a name of its own, such as q3 or q3.a")
            fields.allow_only({n for n, v in parent.items() if not isinstance(v, dict)}, {"text"})
            if table.get("type") == "lean":  # `ol`'s name for a proof that is stated in Lean.
                table = {**table, "type": "proof"}
            entries[plain_id(qid)] = Entry(qid, table, fields.text_in(parent, "text"), course)
    if not entries:
        raise ToolError(f"{file} has no questions. A question is a table with a `type`.", str(file))
    title, is_released = str(document.get("title", "")), document.get("released") is True
    return Key(name, course, title, is_released, entries)


def _question_tables(parent: Table, prefix: str = "") -> Iterator[tuple[str, Table, Table]]:
    for name, table in parent.items():
        if isinstance(table, dict):
            is_parent = any(isinstance(value, dict) for value in table.values())
            if is_parent and not table.keys() & {"type", "expect", "rubric"}:
                yield from _question_tables(table, f"{prefix}{name}.")
            else:
                yield prefix + name, table, parent if prefix else {}


def _natural(qid: str) -> list[str | int]:
    return [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", qid)]
