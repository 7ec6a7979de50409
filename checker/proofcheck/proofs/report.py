"""What the untrusted step says of a file. It is only what the file claims."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from proofcheck.proofs.verdict import NoteKind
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
class Counterexample:
    values: Mapping[str, str]
    # What the two sides of the goal come to, if it has sides.
    sides: tuple[str, ...]


@dataclass(frozen=True)
class Lack:
    kind: str
    terms: tuple[str, ...]
    # A tactic that was seen to close the goal.
    closer: str


@dataclass(frozen=True)
class Remark:
    """What the tutor found at an error, at a `sorry`, or where Lean printed something."""

    kind: NoteKind
    line: int
    column: int
    # Lean's message, without its goals.
    text: str = ""
    goals: tuple[str, ...] = ()
    # The line and column where an error ends.
    stop: tuple[int, ...] = ()
    # Whether it only follows from another error.
    follows: bool = False
    # Whether the goal, which is shown without, has a `(fun x => …) y`.
    has_redex: bool = False
    counterexample: Counterexample | None = field(default=None, hash=False)
    lack: Lack | None = None
    # The ban or the axiom that a suggestion rests on.
    offence: str = ""


@dataclass(frozen=True)
class Report:
    export: str
    passages: tuple[Passage, ...] = ()
    remarks: tuple[Remark, ...] = ()

    @cached_property
    def faulty(self) -> list[Passage]:
        return [passage for passage in self.passages if passage.errors]

    @property
    def errors(self) -> list[Message]:
        return [error for passage in self.passages for error in (*passage.before, *passage.errors)]


def _text(value: str) -> str:
    """Refuses what is no string, and a lone surrogate."""
    return value.encode().decode()


def _texts(values: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(_text, values))


def _passage(data: Mapping[str, Any]) -> Passage:
    errors, before = (
        tuple(Message(int(e["line"]), _text(e["text"]), int(e["column"])) for e in data[field])
        for field in ("errors", "before")
    )
    calls = tuple(Message(int(call["line"]), _text(call["tactic"])) for call in data["calls"])
    names = frozenset(map(_text, data["names"]))
    return Passage(int(data["first"]), int(data["last"]), names, errors, before, calls)


def _remark(data: Mapping[str, Any]) -> Remark:
    found, lack = data.get("counterexample"), data.get("lack")
    return Remark(
        NoteKind(data["kind"]),
        int(data["line"]),
        int(data["column"]),
        _text(data.get("text", "")),
        _texts(data.get("goals", ())),
        tuple(map(int, data.get("stop", ()))),
        bool(data.get("follows")),
        bool(data.get("hasRedex")),
        None
        if found is None
        else Counterexample(
            {_text(name): _text(value) for name, value in found["values"]}, _texts(found["sides"])
        ),
        None
        if lack is None
        else Lack(_text(lack["kind"]), _texts(lack["terms"]), _text(lack["closer"])),
        _text(data.get("offence", "")),
    )


def read_report(reply: bytes) -> Report:
    try:
        data = json.loads(reply)
        remarks = tuple(map(_remark, data["help"] or ()))
        report = Report(_text(data["export"]), tuple(map(_passage, data["passages"])), remarks)
        shown = sum(len(message.text.encode()) for message in report.errors)
        printed = max(shown, int(data["printed"]))
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise Died(0, "its report is unreadable") from None
    if printed > limits.OUTPUT_BYTES:
        raise limits.output_exceeded()
    if len(report.export) > limits.EXPORT_BYTES:
        raise limits.export_exceeded()
    return report
