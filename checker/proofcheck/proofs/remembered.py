"""Remembering proof verdicts. This is apart from the checker so that a hit starts nothing."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from proofcheck.basics.errors import ToolError
from proofcheck.basics.memory import Memory
from proofcheck.course.problems import Question
from proofcheck.engine.result import Note, Outcome, Status
from proofcheck.proofs.imports import track_of
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.vocabulary import Track


@dataclass(frozen=True)
class Judged:
    outcome: Outcome
    # What the verdict holds against. None if it must not be remembered.
    imports: tuple[str, ...] | None


@dataclass(frozen=True)
class ProofMemory:
    memory: Memory
    installation: Callable[[Track], Installation]

    def _identity(self, imports: tuple[str, ...]) -> str:
        return self.installation(track_of(imports)).identity(imports)

    def recall(self, question: Question, source: str) -> Outcome | None:
        entry = self.memory.recall((question.id, question.lean, source))
        try:
            if entry is None or entry["identity"] != self._identity(tuple(entry["imports"])):
                return None
        except ToolError:  # The full check will say what is missing.
            return None
        fields = entry["outcome"]
        fields["status"] = Status(fields["status"])
        fields["notes"] = tuple(Note(**note) for note in fields["notes"])
        fields["proved"] = tuple(fields["proved"])
        return Outcome(**fields)

    def remember(self, question: Question, source: str, judged: Judged) -> None:
        if judged.imports is not None:
            entry = {
                "imports": judged.imports,
                "identity": self._identity(judged.imports),
                "outcome": asdict(judged.outcome),
            }
            self.memory.remember((question.id, question.lean, source), entry)
