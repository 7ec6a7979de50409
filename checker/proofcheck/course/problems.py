"""A problem set, as the rest of the checker sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest
from proofcheck.course.advice import Advice
from proofcheck.course.answer_key import AnswerKey
from proofcheck.course.plots import Plot
from proofcheck.course.starter import Cut, reference_of
from proofcheck.toolchain.library import Library
from proofcheck.toolchain.track import Track


@dataclass(frozen=True)
class Exercise:
    """What one question asks of a Lean file."""

    qid: str
    theorems: tuple[str, ...]
    bans: tuple[str, ...]
    axioms: tuple[str, ...]
    literals: tuple[str, ...]
    tactics: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    """One Lean file of a set, on one track, with the questions that it holds, in their order."""

    # As the key names it, and where it is.
    name: str
    path: Path
    source: str
    cut: Cut
    imports: tuple[str, ...]
    exercises: tuple[Exercise, ...]
    # The modules of the course that a proof may import.
    library: Library
    advice: tuple[Advice, ...]

    @property
    def starter(self) -> str:
        return self.cut.starter

    @cached_property
    def reference(self) -> str:
        return reference_of(self.source)

    @property
    def is_released(self) -> bool:
        """Whether the solutions have been taken out."""
        return self.source == self.cut.released

    @property
    def student_file(self) -> str:
        """Relative to the set's folder in `solve/`."""
        return self.name if len(self.exercises) > 1 else f"{self.exercises[0].qid}.lean"

    def exercise(self, qid: str) -> Exercise:
        return next(exercise for exercise in self.exercises if exercise.qid == qid)

    @cached_property
    def bans(self) -> tuple[str, ...]:
        return tuple(sorted({ban for exercise in self.exercises for ban in exercise.bans}))

    @cached_property
    def identity(self) -> str:
        return digest(self.source, self.exercises, self.library, self.advice)


# The statements of the questions in one student's file.
Sheets = Mapping[Track, Sheet]


def track_for(sheets: Sheets, imports: Sequence[str]) -> Track:
    """The track whose statements a file with these imports answers."""
    if any(sheet.library.track_of(imports) is Track.MATHLIB for sheet in sheets.values()):
        return Track.MATHLIB
    return Track.CORE if Track.CORE in sheets else Track.MATHLIB


def qids_in(sheets: Sheets) -> list[str]:
    return [exercise.qid for sheet in sheets.values() for exercise in sheet.exercises]


@dataclass(frozen=True)
class Guide:
    """The help that a question has for one track."""

    hints: tuple[str, ...]
    # Written out, or true if it is to be derived from the solution.
    skeleton: str | bool


@dataclass(frozen=True)
class Question:
    id: str
    # Markdown with $LaTeX$. `context` is what the lettered parts of a question share.
    context: str
    text: str
    hints: tuple[str, ...]
    points: float
    # The worked solution, in Markdown.
    solution: str = field(default="", repr=False, kw_only=True)
    # A typed question has a key. A proof has a rubric, and perhaps Lean statements.
    key: AnswerKey | None = None
    plot: Plot | None = None
    rubric: tuple[str, ...] | str = ()
    lean: Sheets = field(default_factory=dict)
    guides: Mapping[Track, Guide] = field(default_factory=dict)


def plain_id(qid: str) -> str:
    """`q3a`, `Q3A` and `q3.a` are one question."""
    return qid.replace(".", "").lower()


@dataclass(frozen=True)
class ProblemSet:
    id: str
    title: str
    key_file: Path
    questions: tuple[Question, ...]
    # The questions that borrow from the bundled set of the same name.
    borrowers: tuple[str, ...] = ()
    # A released set has no expected answers and no solutions.
    is_released: bool = False
    # In `ol`'s plain format, a key has no texts and no hints.
    is_plain: bool = False
    warnings: tuple[str, ...] = ()
    # The files that it was read from.
    files: tuple[Path, ...] = ()

    @property
    def key_used(self) -> str:
        lent = f", with help from the bundled set for {', '.join(self.borrowers)}"
        return f"{self.key_file}{lent if self.borrowers else ''}"

    def sheets(self, track: Track) -> list[Sheet]:
        found = (question.lean.get(track) for question in self.questions)
        return list({sheet.identity: sheet for sheet in found if sheet}.values())

    def select(self, qids: Sequence[str]) -> list[Question]:
        """The questions named, where `q5` stands for all of its parts. None named means all."""
        chosen = set()
        for qid in qids:
            named = {
                question.id
                for question in self.questions
                if plain_id(qid) in (plain_id(question.id), plain_id(question.id.split(".")[0]))
            }
            if not named:
                known = ", ".join(question.id for question in self.questions)
                raise ToolError(f"{self.id} has no question {qid}. Its questions are {known}.")
            chosen |= named
        return [question for question in self.questions if not qids or question.id in chosen]

    def question(self, qid: str) -> Question:
        first, *others = self.select([qid])
        if others:
            raise ToolError(f"{qid} has several parts. Name one, such as {first.id}.")
        return first

    def rubric(self, question: Question) -> tuple[str, ...]:
        if not isinstance(question.rubric, str):
            return question.rubric
        checklist = checklist_file(self.key_file, question.rubric)
        text = checklist.read_text(encoding="utf-8-sig") if checklist.is_file() else ""
        if items := re.findall(r"^\s*[-*]\s+\[[ xX]?\]\s+(.*\S)", text, re.M):
            return tuple(items)
        if question.lean:
            return ("Every step is justified, and together they prove the whole statement",)
        raise ToolError(
            f"{self.key_file} [{question.id}]: its rubric should be a list of `- [ ] item` lines "
            f"in {checklist}"
        )


def checklist_file(key_file: Path, name: str) -> Path:
    return key_file.parents[2] / "rubrics" / f"{name}.md"
