"""Pen-and-paper proofs, which students grade themselves against a rubric."""

import hashlib
import json
from collections.abc import Callable, Sequence
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import write_whole
from proofcheck.course.problems import ProblemSet, Question

# Takes the file's name and the rubric. Returns a reply to each line, or None for "not now".
Ask = Callable[[str, Sequence[str]], list[bool] | None]

_FORMAT = 1
_SHORTEST_PROOF = 40


def placeholder(set_id: str, qid: str) -> str:
    """The same text as `ol start` writes, so that either tool knows the other's."""
    return f"# {set_id} {qid}\n\nWrite your proof here.\n"


def is_written(text: str) -> bool:
    """`ol`'s rule: enough characters outside the headings."""
    body = [line for line in text.splitlines() if not line.lstrip().startswith("#")]
    return len("\n".join(body).strip()) >= _SHORTEST_PROOF


def _record(problem_set: ProblemSet, question: Question, text: str) -> Path:
    name = hashlib.sha256(text.encode()).hexdigest()
    return paths.home() / "self-grades" / problem_set.id / question.id / f"{name}.json"


def _recall(record: Path) -> list[str] | None:
    try:
        return [str(line) for line in json.loads(record.read_bytes())["unmet"]]
    except (OSError, ValueError, KeyError, TypeError):
        return None


def unmet_lines(
    problem_set: ProblemSet, question: Question, file: str, text: str, ask: Ask | None, again: bool
) -> list[str] | None:
    """The lines of the rubric that got a no, or None if the student has not graded this text."""
    record = _record(problem_set, question, text)
    unmet = None if again else _recall(record)
    if unmet is None and ask:
        rubric = problem_set.rubric(question)
        if (replies := ask(file, rubric)) is not None:
            unmet = [line for line, met in zip(rubric, replies, strict=True) if not met]
            write_whole(record, json.dumps({"format": _FORMAT, "unmet": unmet}))
    return unmet
