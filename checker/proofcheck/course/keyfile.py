"""Finding a set, and reading its `key.toml`. Whatever is wrong here is the author's to mend."""

import re
import tomllib
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.course.answer_key import FIELDS, KeyFault, read_answer_key
from proofcheck.course.problems import LeanProblem, Plot, ProblemSet, Question, plain_id
from proofcheck.toolchain.vocabulary import Track

# Set and question names become file names and Lean module names.
_NAME = re.compile(r"[A-Za-z0-9][\w-]*(\.[\w-]+)*", re.ASCII)
_LEAN_NAME = re.compile(r"[\w'!?]+(\.[\w'!?]+)*")
_COMMON_FIELDS = {"type", "text", "hints", "points"}
# How many curvatures each kind of plot takes.
_PLOTS = {"step-limits": 1, "valley": 2, "momentum": 0, "bias": 0}

Table = Mapping[str, Any]


def set_names(course: Path | None) -> list[str]:
    folders = [paths.BUNDLED_SETS, *([course / "solve"] if course else [])]
    return sorted({key.parent.name for folder in folders for key in folder.glob("*/key.toml")})


def load_set(name: str, course: Path | None = None) -> ProblemSet:
    """A bundled set wins over the course's of the same name, unless that has Lean statements."""
    bundled = paths.BUNDLED_SETS / name / "key.toml"
    own = course / "solve" / name / "key.toml" if course else None
    if _NAME.fullmatch(name):
        if own and own.is_file():
            tables = _parse(own)
            if not bundled.is_file() or any("lean" in t for _, t, _ in _question_tables(tables)):
                return _read_set(name, own, tables, own.parent)
        if bundled.is_file():
            return _read_set(name, bundled, _parse(bundled), paths.PROJECT)
    known = ", ".join(set_names(course))
    more = "" if course else " For a set of your course, add --course FOLDER."
    raise ToolError(f"there is no set {name}. The sets are {known}.{more}")


def _parse(file: Path) -> Table:
    try:
        return tomllib.loads(file.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise ToolError(f"{file}: {error}", str(file)) from None


def _question_tables(parent: Table, prefix: str = "") -> Iterator[tuple[str, Table, Table]]:
    for name, table in parent.items():
        if isinstance(table, dict):
            is_parent = any(isinstance(value, dict) for value in table.values())
            if is_parent and not table.keys() & {"type", "expect", "rubric"}:
                yield from _question_tables(table, f"{prefix}{name}.")
            else:
                yield prefix + name, table, parent if prefix else {}


def _read_set(name: str, file: Path, tables: Table, lean_root: Path) -> ProblemSet:
    questions: dict[str, Question] = {}
    for qid, table, parent in _question_tables(tables):
        try:
            if not _NAME.fullmatch(qid) or plain_id(qid) in questions:
                raise KeyFault("a question needs a name of its own, such as q3 or q3.a")
            questions[plain_id(qid)] = _read_question(qid, table, parent, lean_root)
        except KeyFault as fault:
            raise ToolError(f"{file} [{qid}]: {fault}", str(file)) from None
    if not questions:
        raise ToolError(f"{file} has no questions. A question is a table with a `type`.", str(file))
    in_order = sorted(questions.values(), key=lambda question: _natural(question.id))
    return ProblemSet(name, str(tables.get("title", "")), file, tuple(in_order))


def _natural(qid: str) -> list[str | int]:
    return [int(part) if part.isdigit() else part for part in re.split(r"(\d+)", qid)]


def _read_question(qid: str, table: Table, parent: Table, lean_root: Path) -> Question:
    _allow_only({name for name, value in parent.items() if not isinstance(value, dict)}, {"text"})
    points = table.get("points", 1)
    if not _is_positive(points) and points != 0:
        raise KeyFault(f"`points` must be a number, 0 or more, not {points!r}")
    common = (qid, _text(parent, "text"), _text(table, "text"), _texts(table, "hints"), points)
    if table.get("type") != "proof":
        _allow_only(table, FIELDS | _COMMON_FIELDS | {"plot"})
        key = read_answer_key({name: table[name] for name in table if name in FIELDS})
        return Question(*common, key=key, plot=_read_plot(table))
    _allow_only(table, _COMMON_FIELDS | {"rubric", "lean"})
    named = table.get("rubric") or "proof"
    tracks = _table(table, "lean")
    _allow_only(tracks, list(Track))
    return Question(
        *common,
        rubric=named if isinstance(named, str) else _texts(table, "rubric"),
        lean={Track(track): _read_lean(_table(tracks, track), lean_root) for track in tracks},
    )


def _read_lean(table: Table, root: Path) -> LeanProblem:
    _allow_only(table, {"source", "theorems", "ban"})
    file, theorems, bans = _text(table, "source"), _texts(table, "theorems"), _texts(table, "ban")
    if not (file and theorems):
        raise KeyFault("each track under `lean` needs a `source` file and a list of `theorems`")
    for name in (*theorems, *bans):
        if not _LEAN_NAME.fullmatch(name):
            raise KeyFault(f"{name!r} is not the name of a Lean theorem")
    try:
        source = (root / file).read_text(encoding="utf-8-sig")
    except (OSError, ValueError) as error:
        raise KeyFault(f"cannot read its Lean source: {error}") from None
    problem = LeanProblem(source, theorems, bans)
    # A marker that is left over would hand students the reference proof.
    if problem.starter == problem.reference or re.search(r"(begin|end) solution", problem.starter):
        raise KeyFault(
            f"{file} must have each proof between the lines `-- begin solution` and "
            "`-- end solution`"
        )
    return problem


def _read_plot(question: Table) -> Plot | None:
    if not (table := _table(question, "plot")):
        return None
    _allow_only(table, {"kind", "curvature", "curvatures"})
    kind = _text(table, "kind")
    if kind not in _PLOTS:
        raise KeyFault(f"the `kind` of a plot is one of {', '.join(_PLOTS)}, not {kind!r}")
    values = [table["curvature"]] if "curvature" in table else table.get("curvatures", [])
    if not (isinstance(values, list) and len(values) == _PLOTS[kind]) or not all(
        map(_is_positive, values)
    ):
        raise KeyFault(f"a {kind} plot takes {_PLOTS[kind]} positive curvature(s)")
    return Plot(kind, tuple(values))


def _is_positive(value: Any) -> bool:
    return type(value) in (int, float) and 0 < value < float("inf")


def _allow_only(names: Collection[str], known: Collection[str]) -> None:
    for name in names:
        if name not in known:
            from difflib import get_close_matches

            near = get_close_matches(name, known, n=1)
            hint = f"did you mean `{near[0]}`?" if near else f"known: {', '.join(sorted(known))}"
            raise KeyFault(f"unknown field `{name}`; {hint}")


def _table(table: Table, name: str) -> Table:
    if not isinstance(value := table.get(name, {}), dict):
        raise KeyFault(f"`{name}` must be a table")
    return value


def _text(table: Table, name: str) -> str:
    if not isinstance(value := table.get(name, ""), str):
        raise KeyFault(f"`{name}` must be a string")
    return value.strip()


def _texts(table: Table, name: str) -> tuple[str, ...]:
    values = table.get(name, [])
    if not (isinstance(values, list) and all(isinstance(value, str) for value in values)):
        raise KeyFault(f"`{name}` must be a list of strings")
    return tuple(values)
