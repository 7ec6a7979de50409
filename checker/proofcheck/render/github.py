"""GitHub Actions: annotations as workflow commands, and a step summary in Markdown."""

import html
import os
from pathlib import Path

from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import text

# GitHub shows ten errors a step, and the runner adds one of its own for the exit code.
_SHOWN = 9


def _data(value: str) -> str:
    return value.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _error(title: str, message: str, file: str | None, line: int | None, folder: Path) -> str:
    # GitHub wants the path from the top of the repository.
    top = os.environ.get("GITHUB_WORKSPACE") or "."
    path = file and text.printable(os.path.relpath(folder / file, top))
    properties = ",".join(
        f"{name}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for name, value in {"file": path, "line": line, "title": title}.items()
        if value
    )
    return f"::error {properties}::{_data(message)}\n"


def annotations(result: Result, folder: Path) -> str:
    """A fault, then each failure, then the blanks as one: GitHub drops all past the tenth."""

    def one(o: Outcome) -> str:
        return _error(f"{result.id} {o.qid}", text.describe(o), o.file, o.line, folder)

    def merged(outcomes: list[Outcome], words: str) -> list[str]:
        if len(outcomes) < 2:
            return list(map(one, outcomes))
        message = f"{len(outcomes)} {words}: {', '.join(o.qid for o in outcomes)}"
        return [_error(str(result.id), message, outcomes[0].file, outcomes[0].line, folder)]

    faults = []
    if fault := result.error:
        message = text.printable(fault.message)
        faults.append(_error(str(result.id), message, fault.file, fault.line, folder))
    undone = [o for o in result.outcomes if not result.is_done(o)]
    failures = [o for o in undone if o.status is Status.FAIL]
    blanks = merged([o for o in undone if o.status is not Status.FAIL], "questions are not done")
    singly = _SHOWN - len(faults) - len(blanks) - 1
    rest = merged(failures[singly:], "more questions fail (see the summary)")
    return "".join([*faults, *map(one, failures[:singly]), *rest, *blanks])


def quoted(output: str) -> str:
    """Keeps the runner from obeying a workflow command in a student's text."""
    token = os.urandom(16).hex()
    return f"::stop-commands::{token}\n{output}::{token}::\n"


def _block(words: str) -> str:
    # On one line, so that no blank line ends the HTML and lets Markdown back in.
    return f"<pre>{html.escape(text.printable(words)[:3000]).replace(chr(10), '&#10;')}</pre>"


def summary(result: Result) -> str:
    rows = "".join(
        f"<tr><td>{o.qid}</td><td>{o.status}</td><td>{_block(text.describe(o))}</td></tr>\n"
        for o in result.outcomes
    )
    opening = _block(result.error.message) if result.error else text.score(result)
    heading = "<tr><th>Question</th><th>Status</th><th>Details</th></tr>"
    return f"## {result.id}\n\n{opening}\n\n" + (rows and f"<table>\n{heading}\n{rows}</table>\n\n")


def append_summary(result: Result) -> None:
    if path := os.environ.get("GITHUB_STEP_SUMMARY"):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(summary(result))
