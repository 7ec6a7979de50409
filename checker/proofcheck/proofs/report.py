"""What the untrusted step says of a file. It is only what the file claims."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from proofcheck.sandbox import limits
from proofcheck.sandbox.process import Died


@dataclass(frozen=True)
class Message:
    line: int
    text: str
    column: int | None = None


@dataclass(frozen=True)
class Passage:
    """One command of the file."""

    first: int
    last: int
    names: frozenset[str]
    errors: tuple[Message, ...]
    # The errors of what stands before it and is no command.
    before: tuple[Message, ...]
    # The text of each is the name of a tactic.
    calls: tuple[Message, ...]


@dataclass(frozen=True)
class Report:
    export: str
    passages: tuple[Passage, ...] = ()
    goals: tuple[Message, ...] = ()

    @property
    def errors(self) -> list[Message]:
        return [error for passage in self.passages for error in (*passage.before, *passage.errors)]


def _text(value: str) -> str:
    """Refuses what is no string, and a lone surrogate."""
    return value.encode().decode()


def _passage(data: Mapping[str, Any]) -> Passage:
    errors, before = (
        tuple(Message(int(e["line"]), _text(e["text"]), int(e["column"])) for e in data[field])
        for field in ("errors", "before")
    )
    calls = tuple(Message(int(call["line"]), _text(call["tactic"])) for call in data["calls"])
    names = frozenset(map(_text, data["names"]))
    return Passage(int(data["first"]), int(data["last"]), names, errors, before, calls)


def read_report(reply: bytes) -> Report:
    try:
        data = json.loads(reply)
        open_goals = data["help"]["goals"] if data["help"] else ()
        goals = tuple(Message(int(goal["line"]), _text(goal["goal"])) for goal in open_goals)
        report = Report(_text(data["export"]), tuple(map(_passage, data["passages"])), goals)
        shown = sum(len(message.text.encode()) for message in (*report.errors, *goals))
        printed = max(shown, int(data["printed"]))
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise Died(0, "its report is unreadable") from None
    if printed > limits.OUTPUT_BYTES:
        raise limits.output_exceeded()
    if len(report.export) > limits.EXPORT_BYTES:
        raise limits.export_exceeded()
    return report
