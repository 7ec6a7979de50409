"""What checking one Lean file comes to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from proofcheck.basics.reasons import Reason


class NoteKind(StrEnum):
    ERROR = "error"
    # What is left to show at a `sorry`.
    GOAL = "goal"
    # What `#check`, `#eval`, `exact?` and their like print.
    OUTPUT = "output"


@dataclass(frozen=True)
class Note:
    """Something to show at one line of a proof."""

    line: int
    text: str
    source: str
    column: int | None = None
    advice: str = ""
    kind: NoteKind = NoteKind.ERROR
    # At an error, what was to be shown there. At a `sorry`, that is the `text`.
    goal: str = ""
    # Values at which the goal is false. The advice says so in words.
    counterexample: Mapping[str, str] = field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class ProofVerdict:
    """On one question. It is a pass when `reason` is None."""

    reason: Reason | None
    message: str = ""
    advice: str = ""
    line: int | None = None
    notes: tuple[Note, ...] = ()
    # The theorems that earn their points, and the unproved ones of earlier questions that they use.
    proved: tuple[str, ...] = ()
    assumes: tuple[str, ...] = ()
    # A sketch of the proofs of `proved`, for finding copies.
    shapes: tuple[int, ...] = ()
    is_untouched: bool = False
    # Why the set is to blame, in which case there is no verdict.
    set_fault: str = ""


@dataclass(frozen=True)
class FileVerdict:
    questions: Mapping[str, ProofVerdict]
    # Errors that cost nothing.
    strays: tuple[Note, ...] = ()
    track: str = ""
    lean: str = ""
    # What it holds against. None if it must not be remembered.
    imports: tuple[str, ...] | None = None
    # What the file had Lean print, by the question that it is nearest to.
    printed: Mapping[str, tuple[Note, ...]] = field(default_factory=dict)

    @property
    def is_bare_starter(self) -> bool:
        """Whether the file is the starter, and no Lean has looked at it."""
        return not self.lean and all(one.is_untouched for one in self.questions.values())

    @property
    def is_clean(self) -> bool:
        return not self.strays and all(one.reason is None for one in self.questions.values())


def not_started(line: int | None, goals: Iterable[Note] = ()) -> ProofVerdict:
    message = "Not started: replace each `sorry` with a proof."
    notes = tuple(sorted(goals, key=lambda goal: goal.line))
    return ProofVerdict(Reason.SORRY, message, line=line, notes=notes, is_untouched=True)
