"""A problem set, as the rest of the checker sees it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.course.answer_key import AnswerKey
from proofcheck.toolchain.vocabulary import Track

_SOLUTION = re.compile(r"^( *)-- begin solution\n(.*?)^ *-- end solution *$\n?", re.M | re.S)
_LIBRARY_ONLY = re.compile(r"^.*-- library only *$\n*", re.M)


@dataclass(frozen=True)
class LeanProblem:
    """One question on one track. `source` holds the statement and the reference proof."""

    source: str
    theorems: tuple[str, ...]
    bans: tuple[str, ...]

    @property
    def reference(self) -> str:
        return _LIBRARY_ONLY.sub("", self.source).rstrip() + "\n"

    @property
    def starter(self) -> str:
        """A solution block inside a proof becomes `sorry`; one between theorems vanishes."""
        return _SOLUTION.sub(lambda block: block[1] and f"{block[1]}sorry\n", self.reference)


@dataclass(frozen=True)
class Plot:
    kind: str
    curvatures: tuple[float, ...]


@dataclass(frozen=True)
class Question:
    id: str
    # Markdown with $LaTeX$. `context` is what the lettered parts of a question share.
    context: str
    text: str
    hints: tuple[str, ...]
    points: float
    # A typed question has a key. A proof has a rubric, and perhaps Lean statements.
    key: AnswerKey | None = None
    plot: Plot | None = None
    rubric: tuple[str, ...] | str = ()
    lean: Mapping[Track, LeanProblem] = field(default_factory=dict)


def plain_id(qid: str) -> str:
    """`q3a`, `Q3A` and `q3.a` are one question."""
    return qid.replace(".", "").lower()


@dataclass(frozen=True)
class ProblemSet:
    id: str
    title: str
    key_file: Path
    questions: tuple[Question, ...]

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
        checklist = self.key_file.parents[2] / "rubrics" / f"{question.rubric}.md"
        text = checklist.read_text(encoding="utf-8-sig") if checklist.is_file() else ""
        if items := re.findall(r"^\s*[-*]\s+\[[ xX]?\]\s+(.*\S)", text, re.M):
            return tuple(items)
        raise ToolError(
            f"{self.key_file} [{question.id}]: its rubric should be a list of `- [ ] item` lines "
            f"in {checklist}"
        )

    def wording(self, question: Question) -> tuple[str, str]:
        """What the question shares with its other parts, and its own text."""
        file = self.key_file.with_name("problems.md")
        if question.text or not file.is_file():
            return question.context, question.text
        # An `ol` set has all its problems in one file. Each runs from its name to the next one's.
        number = re.escape(question.id.split(".")[0])
        pattern = rf"^[#*\-\s]*{number}\b[.:*]*(.*?)(?=^[#*\-\s]*q\d+\b|^#|\Z)"
        found = re.search(pattern, file.read_text(encoding="utf-8-sig"), re.M | re.S)
        return found[1].strip() if found else "", ""
