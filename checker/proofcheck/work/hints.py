"""How many of a question's hints a student has been given."""

from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import digest, write_whole
from proofcheck.course.problems import Question


def one_more(folder: Path, set_id: str, question: Question) -> tuple[str, ...]:
    """Those that were given before, and the next."""
    record = paths.home() / "hints" / digest(str(folder.resolve()), set_id, question.id)
    # One mark for each hint that has been given.
    given = question.hints[: (record.stat().st_size if record.exists() else 0) + 1]
    write_whole(record, "|" * len(given))
    return given
