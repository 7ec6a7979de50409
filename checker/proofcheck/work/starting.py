"""Starting a set in a work folder. Nothing that a student wrote is ever overwritten."""

from collections.abc import Callable, MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import BOM, write_whole
from proofcheck.course.problems import ProblemSet, Question, plain_id
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work import lakeproject, ownership, selfgrade
from proofcheck.work.answer_file import field_of
from proofcheck.work.folder import WorkFolder

_HEADING = """\
# Your answers to {id}. `proofcheck watch {id}` checks them at each save.
# Write between the single quotes: '3/7', 'x^2 + 1', '(0, 2]', 'true'. LaTeX works too.
"""


@dataclass
class Changes:
    wrote: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def start(
    problem_set: ProblemSet,
    folder: Path,
    track: Track,
    mathlib: Mathlib | None,
    lay_out: Callable[[str], str],
    *,
    switch: bool,
) -> Changes:
    """`lay_out` turns a question's Markdown into printable lines. With `switch`, an untouched
    starter of the other track gives way to this track's."""
    work, changes = WorkFolder(folder, problem_set), Changes()
    _keep_apart(work)
    if (work.root / work.answer_file).exists():
        work.read_answer_file()
    proofs = {}
    for question in problem_set.questions:
        if not question.key:
            proofs[question.id] = _start_proof(work, question, track, switch, changes)
    if any(question.lean for question in problem_set.questions):
        wrote, notes = lakeproject.write(work.root / "solve", problem_set, track, mathlib)
        changes.wrote += wrote
        changes.notes += notes
    _write_answer_file(work, proofs, lay_out, changes)
    ownership.record_start(work.root)
    changes.notes += problem_set.warnings
    return changes


def _keep_apart(work: WorkFolder) -> None:
    """A student's file must not be the very file that it is held to."""
    for sheet in (sheet for track in Track for sheet in work.problem_set.sheets(track)):
        if (work.root / "solve" / work.problem_set.id / sheet.student_file) == sheet.path.resolve():
            raise ToolError(
                f"{work.root} is the course's folder, where {sheet.name} states the problems. "
                "Work in another folder, or name one with --dir."
            )


def _start_proof(
    work: WorkFolder, question: Question, track: Track, switch: bool, changes: Changes
) -> str | None:
    """Writes the starter, and returns what the answer file should name if that is to change."""
    set_id = work.problem_set.id
    placeholder, named = selfgrade.placeholder(set_id, question.id), work.proof_file(question)
    sheet = question.lean.get(track) or next(iter(question.lean.values()), None)
    target = f"{set_id}/{sheet.student_file if sheet else f'{question.id}.md'}"
    others = [other.starter for other in question.lean.values() if switch and other is not sheet]

    def gives_way(name: str) -> bool:
        path = work.root / name
        return not path.exists() or any(_is_untouched(path, text) for text in others)

    if (file := f"solve/{target}") not in (*changes.wrote, *changes.kept):
        if gives_way(file):
            write_whole(work.root / file, sheet.starter if sheet else placeholder)
            changes.wrote.append(file)
        else:
            changes.kept.append(file)
    if sheet and named.endswith(".md"):
        if gives_way(named) or _is_untouched(work.root / named, placeholder):
            return target
        changes.notes.append(
            f"{question.id} keeps your {named}. To have Lean check it instead, set "
            f"proof = '{target}'."
        )
    elif named != file and named in work.usual_files(question) and gives_way(named):
        return target
    return None if work.entry(question).text else named.removeprefix("solve/")


def _is_untouched(path: Path, original: str) -> bool:
    return path.read_text(encoding="utf-8-sig", errors="replace").split() == original.split()


def _tables(parent: Any, prefix: str = "") -> dict[str, Any]:
    """Every table and value of the document, by the question that it would stand for."""
    found = {}
    for name, value in parent.items():
        found[plain_id(prefix + name)] = value
        if isinstance(value, MutableMapping):
            found |= _tables(value, prefix + name)
    return found


def _write_answer_file(
    work: WorkFolder, proofs: dict[str, str | None], lay_out: Callable[[str], str], changes: Changes
) -> None:
    problem_set, path = work.problem_set, work.root / work.answer_file
    before = path.read_bytes().decode() if path.exists() else ""
    document = tomlkit.parse(before.removeprefix(BOM))
    tables = _tables(document)
    added = "" if before else _HEADING.format(id=problem_set.id)
    last_context = ""
    for question in problem_set.questions:
        target, table = proofs.get(question.id), tables.get(plain_id(question.id))
        if table is None:
            if question.context and question.context != last_context:
                added += "\n" + _comment(lay_out(question.context))
            last_context = question.context
            added += f"\n{_comment(lay_out(question.text))}[{question.id}]{_remark(question)}\n"
            added += f"{field_of(question)} = '{target or ''}'\n"
        elif target and isinstance(table, MutableMapping):
            table["proof"] = tomlkit.string(target, literal=True)
    added = added.replace("\n", "\r\n") if "\r\n" in before else added
    after = (BOM if before.startswith(BOM) else "") + document.as_string() + added
    if after == before:
        changes.kept.append(work.answer_file)
    else:
        write_whole(path, after)
        changes.wrote.append(work.answer_file)


def _comment(text: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in text.splitlines())


def _remark(question: Question) -> str:
    if question.key is None:
        return ""
    names = ", ".join(question.key.variables)
    return f"  # {question.key.type}{names and f' in {names}'}"
