"""A course folder for students: a set with no expected answer, canary or solution in it."""

from pathlib import Path
from typing import Any

import tomlkit

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import write_whole
from proofcheck.course import fields
from proofcheck.course.folder import SETTINGS, Course
from proofcheck.course.keyfile import Key, blaming
from proofcheck.course.loading import read_set
from proofcheck.course.problems import ProblemSet, Question, plain_id
from proofcheck.course.sheets import LISTS
from proofcheck.course.solutions import skeleton_of
from proofcheck.toolchain.library import stem_of
from proofcheck.toolchain.track import Track

# A label may be the formula that gives the answer.
_SECRET = ("expect", "reject", "label", "solution")


def release(key: Key, out: Path) -> list[str]:
    """Writes the set into the course folder `out`, and returns the names of the files."""
    _require_fit(key, out)
    problem_set = read_set(key)
    bundled = Course.bundled()
    files = {f"solve/{key.id}/key.toml": tomlkit.dumps(_released_key(key, problem_set))}
    for track in Track:
        for sheet in problem_set.sheets(track):
            name = f"solve/{key.id}/{sheet.name}"
            if files.setdefault(name, sheet.cut.released) != sheet.cut.released:
                raise ToolError(f"{key.file}: two sources are named {sheet.name}. Rename one.")
            for module, found in sheet.library.modules.items():
                if key.course.file_of(module) != bundled.file_of(module):
                    files[f"{stem_of(module)}.lean"] = found.text
    if key.course.base and (settings := key.course.sets / SETTINGS).is_file():
        files[f"solve/{SETTINGS}"] = tomlkit.dumps(fields.parse(settings))
    for name, text in files.items():
        write_whole(out / name, text)
    return sorted(files)


def _require_fit(key: Key, out: Path) -> None:
    """Whatever is in `out` is handed out, and files of the course must not be written over."""
    if key.course.sets.resolve().is_relative_to(out.resolve()):
        raise ToolError(f"{out} holds the course itself. Name another folder with --out.")
    keys = list(out.glob("solve/*/key.toml"))
    if out.is_dir() and not keys and any(not path.name.startswith(".") for path in out.iterdir()):
        raise ToolError(f"{out} is not empty, and is no earlier release. Name another with --out.")
    for file in keys:
        if fields.parse(file).get("released") is not True:
            raise ToolError(f"{file} is not a released key, so {out} is not fit to hand out.")


def _released_key(key: Key, problem_set: ProblemSet) -> dict[str, Any]:
    """Written anew, so that no comment of the author's comes along."""
    document: dict[str, Any] = {"title": key.title, "released": True}
    for question in problem_set.questions:
        own = key.entries[plain_id(question.id)].table
        table = {"type": "expr"} | {name: own[name] for name in own if name not in _SECRET}
        *parents, last = question.id.split(".")
        parent = document
        for name in parents:
            parent = parent.setdefault(name, {})
        if question.context:
            (parent if parents else table)["text"] = question.context
        if not question.key:
            table["rubric"] = list(problem_set.rubric(question))
        if question.lean:
            with blaming(key.file, question.id):
                table["lean"] = {str(track): _lean(question, track) for track in question.lean}
        parent[last] = table
    return document


def _lean(question: Question, track: Track) -> dict[str, Any]:
    sheet = question.lean[track]
    _, *lists = vars(sheet.exercise(question.id)).values()
    named = [
        *zip(LISTS, map(list, lists), strict=True),
        ("hints", list(question.guides[track].hints)),
        ("skeleton", skeleton_of(question, track)),
    ]
    return {"source": sheet.name} | {name: all for name, all in named if all or name == "axioms"}
