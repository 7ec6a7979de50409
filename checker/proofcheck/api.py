"""The Python interface. It prints nothing, and returns the record that the commands show."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from proofcheck.basics.errors import ProofcheckError, ToolError
from proofcheck.course.keyfile import load_set
from proofcheck.engine.grading import Grader
from proofcheck.engine.options import Options
from proofcheck.engine.result import Note, Outcome, Result, Status

__all__ = [
    "Note", "Options", "Outcome", "ProofcheckError", "Result", "Status", "ToolError", "check",
    "check_proof",
]  # fmt: skip

_Place = str | PathLike[str]


def _grader(set_id: str, course: _Place | None, options: Options | None) -> Grader:
    return Grader(load_set(set_id, Path(course) if course else None), options or Options())


def check(
    set_id: str,
    folder: _Place = ".",
    questions: Sequence[str] = (),
    *,
    course: _Place | None = None,
    options: Options | None = None,
) -> Result:
    """Grades a work folder. An unknown set or question raises `ToolError`."""
    with _grader(set_id, course, options) as grader:
        return grader.check(Path(folder), questions)


def check_proof(
    set_id: str,
    question: str,
    file: _Place,
    *,
    course: _Place | None = None,
    options: Options | None = None,
) -> Result:
    """Grades one Lean file. An unknown set, question or file raises `ToolError`."""
    with _grader(set_id, course, options) as grader:
        return grader.check_file(question, Path(file))
