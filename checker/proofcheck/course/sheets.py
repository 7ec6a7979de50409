"""The Lean files that a key's questions name."""

import os
from collections.abc import Iterator
from pathlib import Path

from proofcheck.course import fields
from proofcheck.course.answer_key import KeyFault
from proofcheck.course.declarations import blank_comments, mentions
from proofcheck.course.fields import Table
from proofcheck.course.folder import read_lean
from proofcheck.course.header import NAME, scan_imports
from proofcheck.course.keyfile import Entry, Key, blaming
from proofcheck.course.problems import Exercise, Guide, Sheet
from proofcheck.course.starter import cut
from proofcheck.toolchain.track import Track

USUAL_AXIOMS = ("propext", "Classical.choice", "Quot.sound")
# In the order of an exercise's fields.
LISTS = ("theorems", "ban", "axioms", "literals", "ban_tactics")


def read_sheets(key: Key) -> dict[str, dict[Track, Sheet]]:
    """For each question that has a Lean statement, its sheet on each track."""
    named: dict[tuple[Track, Path], list[tuple[Entry, str, Exercise]]] = {}
    for entry in key.entries.values():
        with blaming(key.file, entry.qid):
            for track, source, exercise in _exercises(entry):
                place = (track, _locate(key, entry, source))
                named.setdefault(place, []).append((entry, source, exercise))
    sheets: dict[str, dict[Track, Sheet]] = {}
    taken = set()
    for (track, path), users in named.items():
        entry, source, _ = users[0]
        with blaming(key.file, entry.qid):
            sheet = _read_sheet(entry, source, path, track, tuple(user[2] for user in users))
            if (file := (track, sheet.student_file.lower())) in taken:
                raise KeyFault(f"two sources would both be the student's {sheet.student_file}")
        taken.add(file)
        for exercise in sheet.exercises:
            sheets.setdefault(exercise.qid, {})[track] = sheet
    return sheets


def read_guide(entry: Entry, track: Track, sheet: Sheet) -> Guide:
    table = entry.table["lean"][track]
    skeleton = table.get("skeleton", False)
    if skeleton is True and sheet.is_released:
        raise KeyFault(f"{sheet.name} has no solution to derive a `skeleton` from")
    if not isinstance(skeleton, bool):
        if not (isinstance(skeleton, str) and mentions(blank_comments(skeleton), "sorry")):
            raise KeyFault("`skeleton` must be true, or Lean that leaves its steps as `sorry`")
        skeleton = skeleton.strip("\n")
    return Guide(fields.texts_in(table, "hints"), skeleton)


def _exercises(entry: Entry) -> Iterator[tuple[Track, str, Exercise]]:
    tracks = fields.table_in(entry.table, "lean") if entry.table.get("type") == "proof" else {}
    fields.allow_only(tracks, list(Track))
    for track in tracks:
        table = {"axioms": list(USUAL_AXIOMS), **fields.table_in(tracks, track)}
        fields.allow_only(table, {"source", "hints", "skeleton", *LISTS})
        exercise = Exercise(entry.qid, *(_names(table, name) for name in LISTS))
        if not ((source := fields.text_in(table, "source")) and exercise.theorems):
            raise KeyFault("each track under `lean` needs a `source` file and a list of `theorems`")
        if "sorryAx" in exercise.axioms:
            raise KeyFault("`axioms` may not hold sorryAx, which proves anything")
        yield Track(track), source, exercise


def _names(table: Table, field: str) -> tuple[str, ...]:
    names = fields.texts_in(table, field)
    for name in names:
        if not NAME.fullmatch(name):
            raise KeyFault(f"{name!r} in `{field}` is not a Lean name")
    return tuple(dict.fromkeys(names))


def _locate(key: Key, entry: Entry, source: str) -> Path:
    """Beside the key, or else from the top of the course."""
    beside, from_top = entry.course.sets / key.id / source, entry.course.root / source
    return Path(
        os.path.normpath(from_top if from_top.is_file() and not beside.exists() else beside)
    )


def _read_sheet(
    entry: Entry, source: str, path: Path, track: Track, exercises: tuple[Exercise, ...]
) -> Sheet:
    theorems = [theorem for exercise in exercises for theorem in exercise.theorems]
    if twice := next((theorem for theorem in theorems if theorems.count(theorem) > 1), None):
        raise KeyFault(f"{twice} of {source} is in the `theorems` of two questions")
    text, parts = read_lean(path), Path(os.path.normpath(source))
    # The name is used under a student's folder, which it must not leave.
    name = parts.name if parts.is_absolute() or ".." in parts.parts else parts.as_posix()
    if len(exercises) > 1 and parts.suffix != ".lean":
        raise KeyFault(f"the name of {source} must end in .lean")
    pieces = cut(text, source)
    imports = scan_imports(pieces.starter)
    library = entry.course.library(source, imports, track)
    modules = library.closure(imports)
    advice = tuple(
        advice
        for advice in entry.course.settings.advice
        if not advice.module or any(module.startswith(advice.module) for module in modules)
    )
    return Sheet(name, path, text, pieces, imports, exercises, library, advice)
