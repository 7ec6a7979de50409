"""Remembering verdicts on proofs. This is apart from the checker so that a hit starts nothing."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import lru_cache
from typing import Any

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest
from proofcheck.basics.memory import Memory
from proofcheck.basics.reasons import Reason
from proofcheck.course.problems import Sheet, Sheets
from proofcheck.proofs.verdict import FileVerdict, Note, NoteKind, ProofVerdict
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot
from proofcheck.toolchain.track import Track

# Each question of a long file asks for it.
_digest_of = lru_cache(maxsize=8)(digest)


def subject_of(sheets: Sheets, source: str) -> str:
    statements = tuple((str(track), sheet.identity) for track, sheet in sheets.items())
    return _digest_of(statements, source)


@dataclass(frozen=True)
class ProofMemory:
    memory: Memory
    installation: Callable[[Track], Installation]
    # A verdict that was reached without the tutor must not stand in for one with its help.
    tutor: bool

    def _identity(self, sheet: Sheet, imports: tuple[str, ...]) -> list[str]:
        """Of the libraries that the file and the starter were compiled with."""
        library = sheet.library
        return [
            Snapshot(self.installation(library.track_of(modules)), library, modules).identity
            for modules in dict.fromkeys((imports, sheet.imports))
        ]

    def recall(self, sheets: Sheets, source: str) -> FileVerdict | None:
        if (entry := self.memory.recall((self.tutor, subject_of(sheets, source)))) is None:
            return None
        imports = tuple(entry["imports"])
        try:
            if entry["identity"] != self._identity(sheets[entry["track"]], imports):
                return None
        except ToolError:  # The full check will say what is missing.
            return None
        return replace(_file_verdict(entry), imports=imports)

    def remember(self, sheets: Sheets, source: str, verdict: FileVerdict) -> None:
        if verdict.imports is not None:
            identity = self._identity(sheets[Track(verdict.track)], verdict.imports)
            self.memory.remember(
                (self.tutor, subject_of(sheets, source)), asdict(verdict) | {"identity": identity}
            )

    def recall_untouched(self, sheets: Sheets, source: str) -> FileVerdict | None:
        """No mark rests on it, so Lean is not looked for, and need not be there."""
        entry = self.memory.recall(("untouched", subject_of(sheets, source)))
        return None if entry is None else _file_verdict(entry)

    def remember_untouched(self, sheets: Sheets, source: str, verdict: FileVerdict) -> None:
        self.memory.remember(("untouched", subject_of(sheets, source)), asdict(verdict))


def _file_verdict(entry: dict[str, Any]) -> FileVerdict:
    questions = {qid: _proof_verdict(fields) for qid, fields in entry["questions"].items()}
    printed = {qid: _notes(notes) for qid, notes in entry["printed"].items()}
    strays = _notes(entry["strays"])
    return FileVerdict(questions, strays, entry["track"], entry["lean"], printed=printed)


def _notes(listed: list[dict[str, Any]]) -> tuple[Note, ...]:
    return tuple(Note(kind=NoteKind(note.pop("kind")), **note) for note in listed)


def _proof_verdict(fields: dict[str, Any]) -> ProofVerdict:
    fields["reason"] = fields["reason"] and Reason(fields["reason"])
    fields["notes"] = _notes(fields["notes"])
    fields |= {name: tuple(fields[name]) for name in ("proved", "assumes", "shapes")}
    return ProofVerdict(**fields)
