"""The one result record. Every output format is written from it, and from nothing else."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from proofcheck.basics.errors import FAIL, NOT_STARTED, PASS, TOOL_FAULT, ProofcheckError
from proofcheck.basics.reasons import Reason
from proofcheck.proofs.verdict import Note, NoteKind

__all__ = ["Figure", "Note", "NoteKind", "Outcome", "Prompt", "Result", "Series", "Status"]


class Status(StrEnum):
    PASS = "pass"
    FAIL = "fail"
    MISSING = "missing"
    SELF = "self"
    SELF_SKIPPED = "self-skipped"


@dataclass(frozen=True)
class Prompt:
    """A question as a student sees it."""

    qid: str = ""
    # Markdown with $LaTeX$. `context` is what the lettered parts of a question share.
    context: str = ""
    text: str = ""
    # Such as "exact number".
    wanted: str = ""
    is_typed: bool = False


@dataclass(frozen=True)
class Series:
    label: str
    points: Sequence[tuple[float, float]]
    # A guide is drawn thin and grey, behind the rest.
    guide: bool


@dataclass(frozen=True)
class Figure:
    caption: str
    x_name: str
    xs: tuple[float, float]
    ys: tuple[float, float]
    series: Sequence[Series]


def _tidy(points: float) -> float:
    """Without the noise of adding thirds, and whole if it can be."""
    return int(near) if (near := round(points, 9)) == int(near) else points


@dataclass(frozen=True)
class Outcome:
    qid: str
    status: Status
    reason: Reason | None = None
    message: str = ""
    advice: str = ""
    file: str | None = None
    line: int | None = None
    points: float = 1
    prompt: Prompt = field(default_factory=Prompt, compare=False)
    # What was graded: the answer as it was typed, or the whole of the proof's file.
    text: str = field(default="", repr=False)
    # A typed answer, in ASCII, as it was understood, and a picture of it if one was asked for.
    read_as: str = ""
    figure: Figure | None = None
    # A Lean proof. Each of the theorems is worth as much as any other.
    track: str = ""
    lean: str = ""
    notes: tuple[Note, ...] = ()
    theorems: tuple[str, ...] = ()
    proved: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    # A sketch of the proofs of `proved`, for finding copies.
    shapes: tuple[int, ...] = field(default=(), repr=False)
    seconds: float = field(default=0, compare=False)

    @property
    def earned(self) -> float:
        if self.status in (Status.PASS, Status.SELF):
            return self.points
        return _tidy(self.points * len(self.proved) / len(self.theorems)) if self.proved else 0

    @property
    def is_waiting(self) -> bool:
        """Whether all that it lacks is the proof of an earlier question."""
        return bool(self.assumes) and self.proved == self.theorems

    @property
    def counterexample(self) -> Mapping[str, str]:
        return next((note.counterexample for note in self.notes if note.counterexample), {})

    @property
    def printed(self) -> tuple[Note, ...]:
        """What the file had Lean print, which is worth showing whatever the status."""
        return tuple(note for note in self.notes if note.kind is NoteKind.OUTPUT)

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file or ""

    def details(self) -> dict[str, Any]:
        optional = {
            "advice": self.advice,
            "read_as": self.read_as,
            "track": self.track,
            "proved": list(self.proved),
            "assumes": list(self.assumes),
            "counterexample": self.counterexample,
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
    title: str = ""
    # The version that judged the proofs, or else the one that would.
    lean: str | None = None
    # As in `ol`, a question that nobody graded holds up a pass, except in CI.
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
        return _tidy(sum(outcome.earned for outcome in self.outcomes))

    @property
    def possible(self) -> float:
        return _tidy(sum(outcome.points for outcome in self.outcomes))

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
            "score": {
                "points": self.score,
                "of": self.possible,
                "questions": {outcome.qid: outcome.earned for outcome in self.outcomes},
            },
            "lean": self.lean,
        }
        if printed := {o.qid: list(map(vars, o.printed)) for o in self.outcomes if o.printed}:
            document["printed"] = printed
        if self.warnings:
            document["warnings"] = list(self.warnings)
        if self.error:
            fault = self.error
            document["error"] = {"message": fault.message, "file": fault.file, "line": fault.line}
        return document
