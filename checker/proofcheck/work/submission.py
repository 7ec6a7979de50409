"""A student's work on one set, as text. It no longer depends on any folder."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from proofcheck.basics.errors import BadFile
from proofcheck.work.answer_file import Entry


@dataclass(frozen=True)
class ProofFile:
    name: str
    # None if there is no such file, or if `fault` says why it cannot be read.
    text: str | None
    fault: BadFile | None = None
    # Whether it is the user's own, and so may run where there is no sandbox.
    is_own: bool = False


@dataclass(frozen=True)
class Submission:
    answer_file: str = ""
    # Both by question.
    answers: Mapping[str, Entry] = field(default_factory=dict)
    proofs: Mapping[str, ProofFile] = field(default_factory=dict)
    warnings: tuple[str, ...] = ()
