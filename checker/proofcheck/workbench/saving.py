"""Writing a student's work. What a save would replace unseen is first copied aside."""

import os
from collections.abc import Iterator, MutableMapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomlkit

from proofcheck.answers.limits import MAX_CHARACTERS
from proofcheck.basics.errors import BadFile, FileTooLarge
from proofcheck.basics.files import (
    BOM,
    MAX_FILE_BYTES,
    copy_file,
    digest,
    with_line_feeds,
    write_whole,
)
from proofcheck.course.problems import Question, plain_id
from proofcheck.work.answer_file import field_of, read_entries
from proofcheck.work.folder import WorkFolder


@dataclass(frozen=True)
class Kept:
    """The version that gave way, and the file that now holds it."""

    file: str
    text: str


def _path(work: WorkFolder, name: str) -> Path:
    path = Path(os.path.realpath(work.root / name))
    if not path.is_relative_to(work.root) or (path.exists() and not path.is_file()):
        raise BadFile(f"{name} is not an ordinary file in the work folder, so it is not written.")
    return path


def _copy_aside(work: WorkFolder, name: str, data: bytes, text: str) -> Kept:
    copy = f"solve/.replaced/{digest(data)[:8]}/{name.removeprefix('solve/')}"
    copy_file(_path(work, name), _path(work, copy))
    return Kept(copy, text)


def save_proof(work: WorkFolder, name: str, text: str, seen: str | None) -> Kept | None:
    """`seen` is the text that the page last had from the file. With None, any text is kept."""
    path, kept = _path(work, name), None
    data = path.read_bytes() if path.exists() else b""
    written = text.replace("\n", "\r\n") if b"\r\n" in data else text
    if len(written.encode(errors="backslashreplace")) > MAX_FILE_BYTES:
        raise FileTooLarge(f"{name} would be past the file size limit of 1 MB.")
    present = with_line_feeds(data.decode("utf-8-sig", "replace"), name)
    if present and present not in (seen, text):
        kept = _copy_aside(work, name, data, present)
    write_whole(path, written)
    return kept


def _places(parent: Any, qid: str, prefix: str = "") -> Iterator[tuple[Any, str]]:
    """Each table that has the question as one of its names, with that name."""
    for name, value in parent.items():
        if plain_id(prefix + name) == plain_id(qid):
            yield parent, name
        elif isinstance(value, MutableMapping):
            yield from _places(value, qid, prefix + name)


def _with_entry(source: str, question: Question, text: str) -> str:
    document, field = tomlkit.parse(source), field_of(question)
    is_plain = text.isprintable() and "'" not in text
    places = list(_places(document, question.id))
    for table, name in places:
        if isinstance(table[name], MutableMapping):
            table = table[name]
            name = next((own for own in table if own.lower() == field), field)
        table[name] = tomlkit.string(text, literal=is_plain)
    added = f"\n[{question.id}]\n{field} = {tomlkit.string(text, literal=is_plain).as_string()}\n"
    return document.as_string() + ("" if places else added)


def save_entry(work: WorkFolder, question: Question, text: str, seen: str | None) -> Kept | None:
    """A typed answer, or the name of a proof's file. All else in the answer file stays as it is."""
    if len(text) > MAX_CHARACTERS:
        raise BadFile(f"The answer is longer than {MAX_CHARACTERS:,} characters.")
    work.read_answer_file()
    name, present = work.answer_file, work.entry(question)
    data = _path(work, name).read_bytes()
    after = _with_entry(with_line_feeds(data.decode("utf-8-sig"), name), question, text)
    entries, _ = read_entries(after, name, work.problem_set)
    if question.id not in entries or entries[question.id].text != text:
        raise BadFile(f"{name} has {question.id} in a form that cannot be changed from here.")
    is_unseen = seen is not None and (present.fault or present.text not in ("", seen, text))
    kept = _copy_aside(work, name, data, present.text) if is_unseen else None
    after = after.replace("\n", "\r\n") if b"\r\n" in data else after
    write_whole(_path(work, name), BOM * data.startswith(BOM.encode()) + after)
    return kept
