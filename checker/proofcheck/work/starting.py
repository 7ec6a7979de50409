"""Starting a set in a work folder. Nothing that a student wrote is ever overwritten."""

from collections.abc import MutableMapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import tomlkit

from proofcheck.basics.files import write_whole
from proofcheck.course.problems import ProblemSet, Question, plain_id
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.vocabulary import Track
from proofcheck.work import lakeproject, ownership, selfgrade
from proofcheck.work.submission import BOM, Submission, field_of, load_submission

_HEADING = """\
# Your answers to {id}. Read the problems with `proofcheck show {id}`.
# Write between the single quotes: '3/7', 'x^2 + 1', '(0, 2]', 'true'. LaTeX works too.
"""


@dataclass
class Changes:
    wrote: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def start(
    problem_set: ProblemSet, folder: Path, track: Track, mathlib: Mathlib | None, *, switch: bool
) -> Changes:
    """With `switch`, an untouched starter of the other track gives way to this track's."""
    folder = folder.resolve()
    changes = Changes()
    submission = Submission(folder, problem_set.id)
    if (folder / submission.answer_file).exists():
        submission = load_submission(folder, problem_set)
    proofs = {}
    for question in problem_set.questions:
        if not question.key:
            proofs[question.id] = _start_proof(submission, question, track, switch, changes)
    if any(question.lean for question in problem_set.questions):
        changes.wrote += lakeproject.write(folder / "solve", problem_set.id, mathlib)
    _write_answer_file(submission, problem_set, proofs, changes)
    ownership.record_start(folder)
    return changes


def _start_proof(
    submission: Submission, question: Question, track: Track, switch: bool, changes: Changes
) -> str | None:
    """Writes the starter, and returns what the answer file should name if that is to change."""
    set_id, placeholder = submission.set_id, selfgrade.placeholder(submission.set_id, question.id)
    named = submission.proof_file(question)
    starters = {on: problem.starter for on, problem in question.lean.items()}
    target = f"{set_id}/{question.id}{'.lean' if starters else '.md'}"
    fresh = starters.get(track) or next(iter(starters.values()), placeholder)
    path = submission.folder / "solve" / target
    replaceable = [text for text in starters.values() if switch and text != fresh]
    if not path.exists() or any(_is_untouched(path, text) for text in replaceable):
        write_whole(path, fresh)
        changes.wrote.append(f"solve/{target}")
    else:
        changes.kept.append(f"solve/{target}")
    paper = submission.folder / named
    if starters and named.endswith(".md"):
        if not paper.exists() or _is_untouched(paper, placeholder):
            return target
        changes.notes.append(
            f"{question.id} keeps your {named}. To have Lean check it instead, set "
            f"proof = '{target}'."
        )
    return None if submission.entry(question).text else named.removeprefix("solve/")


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
    submission: Submission, problem_set: ProblemSet, proofs: dict[str, str | None], changes: Changes
) -> None:
    path = submission.folder / submission.answer_file
    before = path.read_bytes().decode() if path.exists() else ""
    document = tomlkit.parse(before.removeprefix(BOM))
    tables = _tables(document)
    added = "" if before else _HEADING.format(id=problem_set.id)
    for question in problem_set.questions:
        target, table = proofs.get(question.id), tables.get(plain_id(question.id))
        if table is None:
            added += f"\n[{question.id}]{_remark(question)}\n"
            added += f"{field_of(question)} = '{target or ''}'\n"
        elif target and isinstance(table, MutableMapping):
            table["proof"] = tomlkit.string(target, literal=True)
    added = added.replace("\n", "\r\n") if "\r\n" in before else added
    after = (BOM if before.startswith(BOM) else "") + document.as_string() + added
    if after == before:
        changes.kept.append(submission.answer_file)
    else:
        write_whole(path, after)
        changes.wrote.append(submission.answer_file)


def _remark(question: Question) -> str:
    if question.key is None:
        return ""
    names = ", ".join(question.key.variables)
    return f"  # {question.key.type}{names and f' in {names}'}"
