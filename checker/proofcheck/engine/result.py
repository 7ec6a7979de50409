"""The one result record. Every output format is written from it."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from proofcheck.basics.errors import FAIL, NOT_STARTED, PASS, TOOL_FAULT, ProofcheckError


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    MISSING = "missing"
    SELF = "self"
    SELF_SKIPPED = "self-skipped"


@dataclass(frozen=True)
class Note:
    """Something to show at one line of a proof: an error of Lean's, or the goal at a `sorry`."""

    line: int
    text: str
    source: str
    column: int | None = None
    advice: str = ""


@dataclass(frozen=True)
class Outcome:
    qid: str
    status: Status
    reason: str | None = None
    message: str = ""
    advice: str = ""
    file: str | None = None
    line: int | None = None
    points: float = 1
    # A typed answer, in ASCII, as it was understood.
    read_as: str = ""
    # A Lean proof.
    track: str = ""
    lean: str = ""
    notes: tuple[Note, ...] = ()
    proved: tuple[str, ...] = ()
    # About the file, whatever the verdict.
    warning: str = ""
    seconds: float = field(default=0, compare=False)

    @property
    def earned(self) -> float:
        return self.points if self.status in (Status.PASS, Status.SELF) else 0

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file or ""

    def details(self) -> dict[str, Any]:
        optional = {
            "advice": self.advice,
            "read_as": self.read_as,
            "track": self.track,
            "proved": list(self.proved),
            "notes": [vars(note) for note in self.notes],
        }
        always = {"reason": self.reason, "message": self.message}
        located = {"file": self.file, "line": self.line}
        return always | {name: value for name, value in (located | optional).items() if value}


@dataclass(frozen=True)
class Result:
    id: str | None
    outcomes: tuple[Outcome, ...] = ()
    # What kept some or all of the questions from being graded.
    error: ProofcheckError | None = None
    warnings: tuple[str, ...] = ()
    # As in `ol`, a pen-and-paper proof that nobody graded holds up a pass, except in CI.
    ci: bool = field(default=False, kw_only=True)

    def is_done(self, outcome: Outcome) -> bool:
        if outcome.status is Status.SELF_SKIPPED:
            return self.ci
        return outcome.status in (Status.PASS, Status.SELF)

    @property
    def exit(self) -> int:
        if self.error:
            return self.error.exit
        return PASS if all(map(self.is_done, self.outcomes)) else FAIL

    @property
    def word(self) -> str:
        words = {PASS: "pass", FAIL: "fail", NOT_STARTED: "not-started", TOOL_FAULT: "error"}
        return words[self.exit]

    @property
    def score(self) -> float:
        return sum(outcome.earned for outcome in self.outcomes)

    @property
    def possible(self) -> float:
        return sum(outcome.points for outcome in self.outcomes)

    @property
    def lean(self) -> str | None:
        """The version that judged the proofs, or else the one that would."""
        if used := sorted({outcome.lean for outcome in self.outcomes if outcome.lean}):
            return ", ".join(used)
        from proofcheck.toolchain.lean import installed

        return next((toolchain.name for toolchain in installed()), None)

    def to_json(self) -> dict[str, Any]:
        document: dict[str, Any] = {
            "id": self.id,
            "exit": self.exit,
            "verdict": {
                "result": self.word,
                "self": any(o.status in (Status.SELF, Status.SELF_SKIPPED) for o in self.outcomes),
                "questions": {outcome.qid: outcome.status.value for outcome in self.outcomes},
            },
            "details": {o.qid: o.details() for o in self.outcomes if o.status is not Status.PASS},
            "read_as": {o.qid: o.read_as for o in self.outcomes if o.read_as},
            "score": {"points": self.score, "of": self.possible},
            "lean": self.lean,
        }
        if self.warnings:
            document["warnings"] = list(self.warnings)
        if self.error:
            fault = self.error
            document["error"] = {"message": fault.message, "file": fault.file, "line": fault.line}
        return document
