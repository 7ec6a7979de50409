"""The Python interface. It prints nothing, and returns the record that the commands show."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from os import PathLike
from pathlib import Path

from proofcheck.basics.errors import ProofcheckError, ToolError
from proofcheck.basics.reasons import Reason
from proofcheck.course.loading import load_set
from proofcheck.engine.engine import Engine
from proofcheck.engine.folders import check_file, check_folder
from proofcheck.engine.options import Options
from proofcheck.engine.result import Note, Outcome, Result, Status

__all__ = [
    "Engine", "Note", "Options", "Outcome", "ProofcheckError", "Reason", "Result", "Status",
    "ToolError", "check", "check_proof",
]  # fmt: skip

_Place = str | PathLike[str]


def _engine(engine: Engine | None, options: Options | None) -> AbstractContextManager[Engine]:
    if engine and options:
        raise ToolError("an engine has its own options: give them to `Engine`, not to this call")
    return nullcontext(engine) if engine else Engine(options)


def check(
    set_id: str,
    folder: _Place = ".",
    questions: Sequence[str] = (),
    *,
    course: _Place | None = None,
    options: Options | None = None,
    engine: Engine | None = None,
) -> Result:
    """Grades a work folder. An unknown set or question raises `ToolError`."""
    problem_set = load_set(set_id, Path(course) if course else None)
    with _engine(engine, options) as running:
        return check_folder(running, problem_set, Path(folder), questions)


def check_proof(
    set_id: str,
    question: str,
    file: _Place,
    *,
    course: _Place | None = None,
    options: Options | None = None,
    engine: Engine | None = None,
) -> Result:
    """Grades one Lean file. An unknown set, question or file raises `ToolError`."""
    problem_set = load_set(set_id, Path(course) if course else None)
    with _engine(engine, options) as running:
        return check_file(running, problem_set, question, Path(file))
