"""Lets `ol check` have Lean proofs verified. It needs the standard library only."""

import json
import subprocess
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, TypeVar

R = TypeVar("R")


class CheckerFault(RuntimeError):
    """proofcheck or its toolchain is at fault. The student must not be failed for it."""


def to_result(document: Mapping[str, Any], qid: str, result: Callable[[str, str, str], R]) -> R:
    """One question of proofcheck's JSON, as `result(qid, status, msg)`: `ol`'s `Result`."""
    if qid not in document["verdict"]["questions"]:
        raise CheckerFault(document.get("error", {}).get("message", f"{qid} was not graded"))
    details = document["details"].get(qid)
    message = f"verified by Lean {document['lean']}"
    if details:
        place = ":".join(str(details[part]) for part in ("file", "line") if part in details)
        message = f"{place}: {details['message']}\n{details.get('advice', '')}".strip()
    # `ol` prints the message as it is, and Lean's messages can quote the student's text.
    printable = "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in message)
    return result(qid, document["verdict"]["questions"][qid], printable)


def grade_proof(
    sid: str,
    qid: str,
    file: Path,
    result: Callable[[str, str, str], R],
    *,
    course: Path | None = None,
    command: Sequence[str] = ("proofcheck",),
) -> R:
    if not file.is_file():
        return result(qid, "missing", f"no proof in {file} yet")
    options = ["--json", *(["--course", str(course)] if course else [])]
    try:
        # Standard error stays the user's, so that a first run shows Lean being set up.
        done = subprocess.run(
            [*command, "proof", *options, "--", sid, qid, file], stdout=subprocess.PIPE, check=False
        )
        document = json.loads(done.stdout)
    except (OSError, ValueError) as error:
        raise CheckerFault(f"could not run {command[0]}: {error}") from None
    return to_result(document, qid, result)
