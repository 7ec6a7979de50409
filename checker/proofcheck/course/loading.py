"""Loading a set. Whatever is wrong here is the author's to mend."""

import re
from dataclasses import replace
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.course import fields
from proofcheck.course.answer_key import FIELDS, KeyFault, read_answer_key
from proofcheck.course.folder import SETTINGS, Course
from proofcheck.course.keyfile import Entry, Key, blaming, find_key
from proofcheck.course.lending import lend
from proofcheck.course.plots import read_plot
from proofcheck.course.problems import ProblemSet, Question, Sheet
from proofcheck.course.sheets import read_guide, read_sheets
from proofcheck.toolchain.track import Track

_COMMON_FIELDS = {"type", "text", "hints", "points", "solution"}
# The bundled set that a newcomer starts with.
TUTORIAL = "first-steps"
MAIN_SETS = (TUTORIAL, "S-M10a", "stability")


def _course(folder: Path | None) -> Course:
    return Course.at(folder) if folder else Course.bundled()


def set_names(course: Path | None) -> list[str]:
    """The tutorial comes first, then the main sets, and then the rest by name."""
    names = _course(course).set_names()
    return [*(name for name in MAIN_SETS if name in names), *sorted(names - {*MAIN_SETS})]


def load_key(name: str, folder: Path | None) -> Key:
    course = _course(folder)
    own, bundled = find_key(name, course), course.base and find_key(name, course.base)
    if own and bundled and not own.is_released:
        return lend(bundled, own)
    if key := own or bundled:
        return key
    known = ", ".join(set_names(folder))
    more = "" if folder else " For a set of your course, add --course FOLDER."
    raise ToolError(f"there is no set {name}. The sets are {known}.{more}")


def load_set(name: str, course: Path | None = None) -> ProblemSet:
    return read_set(load_key(name, course))


def read_set(key: Key) -> ProblemSet:
    sheets, questions = read_sheets(key), []
    texts = key.file.with_name("problems.md")
    problems = texts.read_text(encoding="utf-8-sig") if texts.is_file() else None
    for entry in key.entries.values():
        with blaming(key.file, entry.qid):
            question = _read_question(key, entry, sheets.get(entry.qid, {}))
        if problems is not None and not question.text:
            question = replace(question, context=_part_of(problems, question.id))
        questions.append(question)
    files = {key.file, texts, key.course.sets / SETTINGS}
    for sheet in (sheet for tracks in sheets.values() for sheet in tracks.values()):
        files |= {sheet.path, *map(key.course.file_of, sheet.library.modules)}
    own = [entry.table for entry in key.entries.values() if not entry.is_borrower]
    warning = key.course.toolchain_warning() if sheets else ""
    return ProblemSet(
        key.id,
        key.title,
        key.file,
        tuple(questions),
        borrowers=tuple(entry.qid for entry in key.entries.values() if entry.is_borrower),
        is_released=key.is_released,
        is_plain=not any(table.get(name) for table in own for name in ("text", "hints", "lean")),
        warnings=(warning,) if warning else (),
        files=tuple(sorted(files)),
    )


def _part_of(problems: str, qid: str) -> str:
    """An `ol` set has all its problems in one file. Each runs from its name to the next one's."""
    number = re.escape(qid.split(".")[0])
    pattern = rf"^[#*\-\s]*{number}\b[.:*]*(.*?)(?=^[#*\-\s]*q\d+\b|^#|\Z)"
    return found[1].strip() if (found := re.search(pattern, problems, re.M | re.S)) else ""


def _read_question(key: Key, entry: Entry, sheets: dict[Track, Sheet]) -> Question:
    table = entry.table
    if not fields.is_number(points := table.get("points", 1)) or points < 0:
        raise KeyFault(f"`points` must be a number, 0 or more, not {points!r}")
    text, hints = fields.text_in(table, "text"), fields.texts_in(table, "hints")
    common = (entry.qid, entry.context, text, hints, points)
    solution = fields.text_in(table, "solution")
    if table.get("type") == "proof":
        fields.allow_only(table, _COMMON_FIELDS | {"rubric", "lean"})
        named = table.get("rubric") or "proof"
        rubric = named if isinstance(named, str) else fields.texts_in(table, "rubric")
        lean = {track: sheets[track] for track in Track if track in sheets}
        guides = {track: read_guide(entry, track, sheet) for track, sheet in lean.items()}
        return Question(*common, solution=solution, rubric=rubric, lean=lean, guides=guides)
    fields.allow_only(table, FIELDS | _COMMON_FIELDS | {"plot"})
    typed = {name: table[name] for name in table if name in FIELDS}
    use = fields.table_in(table, "plot")
    plot = read_plot(use, key.course.settings.plots) if use else None
    answer_key = read_answer_key(typed, sealed=key.is_released)
    return Question(*common, solution=solution, key=answer_key, plot=plot)
