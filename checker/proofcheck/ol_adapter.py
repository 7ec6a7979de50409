"""Lets `ol check` have a set graded by proofcheck. It needs the standard library only."""

import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

R = TypeVar("R")
_Document = Mapping[str, Any]

# What an exit code makes of the questions that were not graded. Any other is an `error`.
_UNGRADED = {1: "fail", 2: "missing"}
# `ol` prints a message after the question's name.
_MARGIN = " " * 17


class CheckerFault(RuntimeError):
    """proofcheck or its toolchain is at fault. The student must not be failed for it."""


class NotInstalled(CheckerFault):
    """There is no proofcheck to run."""


def _run(
    command: Sequence[str], verb: str, options: Sequence[str], *words: str, course: Path | None
) -> _Document:
    if not shutil.which(command[0]):
        raise NotInstalled(f"{command[0]} is needed to check proofs, and is not on the PATH")
    options = [*options, *([f"--course={course}"] if course else [])]
    try:
        # Standard error stays the user's, so that a first run shows Lean being set up. Standard
        # input stays `ol`'s, as it may hold the replies to a rubric.
        done = subprocess.run(
            [*command, verb, "--json", *options, "--", *words],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            check=False,
        )
        document: _Document = json.loads(done.stdout)
    except (OSError, ValueError) as error:
        raise CheckerFault(f"{command[0]} gave no result: {error}") from None
    return document


def _printable(text: str) -> str:
    """`ol` prints a message as it is, and Lean's messages can quote the student's text."""
    shown = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
    return shown.replace("\n", f"\n{_MARGIN}")


def _explain(details: _Document, status: str) -> str:
    place = ":".join(str(details[part]) for part in ("file", "line") if part in details)
    message = details["message"]
    lines = [message if message.startswith(place) else f"{place}: {message}"]
    if "read_as" in details:
        lines.append(f"read as {details['read_as']}")
    said = {message, ""}
    notes = details.get("notes", []) if status == "fail" else []
    for note in notes:
        lines.append(f"{note['line']} | {note['source']}")
        texts = (note.get(part, "") for part in ("text", "goal", "advice"))
        lines += [text for text in texts if text not in said]
    if details.get("advice", "") not in {*said, *lines}:
        lines.append(details["advice"])
    return "\n".join(lines)


def _fault_in(document: _Document, qid: str) -> str:
    return _printable(document.get("error", {}).get("message", f"{qid} was not graded"))


def to_result(document: _Document, qid: str, result: Callable[[str, str, str], R]) -> R:
    """One question of proofcheck's JSON, as `result(qid, status, msg)`: `ol`'s `Result`."""
    if not (status := document["verdict"]["questions"].get(qid)):
        raise CheckerFault(_fault_in(document, qid))
    if details := document["details"].get(qid):
        return result(qid, status, _printable(_explain(details, status)))
    is_typed = qid in document["read_as"]
    return result(qid, status, "" if is_typed else f"verified by Lean {document['lean']}")


def _awaits_rubric(details: _Document, status: str, ci: bool) -> bool:
    """`ol` asks for and keeps its own self-grades, so proofcheck's count for nothing there."""
    if details.get("reason") != "not-lean" or status == "missing":
        return False
    return status != "fail" or not (ci or details.get("file", "").lower().endswith(".lean"))


def grade_set(
    sid: str,
    qids: Sequence[str],
    learner: Path,
    result: Callable[[str, str, str], R],
    *,
    course: Path | None = None,
    ci: bool = False,
    command: Sequence[str] = ("proofcheck",),
) -> dict[str, R]:
    """Grades a set in one run. Of `qids`, only the proofs that await `ol`'s rubric are left out.
    One that a fault kept from being graded has the status `error`. Raises `NotInstalled`."""
    try:
        options = [f"--dir={learner}", *(["--ci"] if ci else [])]
        document = _run(command, "check", options, sid, course=course)
    except NotInstalled:
        raise
    except CheckerFault as fault:
        return {qid: result(qid, "error", str(fault)) for qid in qids}
    for warning in document.get("warnings", []):
        print(f"warning: {_printable(warning)}", file=sys.stderr)
    results = {}
    for qid in qids:
        if not (status := document["verdict"]["questions"].get(qid)):
            status = _UNGRADED.get(document["exit"], "error") if "error" in document else "error"
            results[qid] = result(qid, status, _fault_in(document, qid))
        elif not _awaits_rubric(document["details"].get(qid, {}), status, ci):
            results[qid] = to_result(document, qid, result)
    return results


def grade_proof(
    sid: str,
    qid: str,
    file: Path,
    result: Callable[[str, str, str], R],
    *,
    course: Path | None = None,
    command: Sequence[str] = ("proofcheck",),
) -> R:
    """Grades one Lean file. Raises `CheckerFault`."""
    if not file.is_file():
        return result(qid, "missing", f"no proof in {file} yet")
    return to_result(_run(command, "proof", [], sid, qid, str(file), course=course), qid, result)
