"""What one student's work comes to, with the marker's marks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from proofcheck.classroom.marks import TOTAL, Mark
from proofcheck.classroom.students import Student
from proofcheck.engine.result import Result

__all__ = ["TOTAL", "Graded", "Mark", "Need", "Use"]


@dataclass(frozen=True, slots=True)
class Need:
    """Something that a person has to settle before the student's mark is final."""

    # Empty if no mark settles it.
    question: str
    cause: str
    # Copies of the files to read, from the output folder.
    files: tuple[str, ...] = ()


@dataclass(frozen=True)
class Use:
    file: str
    is_used: bool
    remark: str


@dataclass(frozen=True)
class Graded:
    student: Student
    result: Result
    # The points that each question of the set is worth.
    worth: Mapping[str, float]
    needs: tuple[Need, ...] = ()
    uses: tuple[Use, ...] = ()
    notes: tuple[str, ...] = ()
    # A checksum of the work on each question, and under TOTAL of all of it.
    work: Mapping[str, str] = field(default_factory=dict)
    # Of each Lean proof: its part of the file, and how many words the student wrote.
    excerpts: Mapping[str, tuple[str, int]] = field(default_factory=dict)
    marks: Mapping[str, Mark] = field(default_factory=dict)

    def _given(self, qid: str) -> float | None:
        mark = self.marks.get(qid)
        return None if mark is None or mark.points is None else tidy(mark.points)

    @cached_property
    def points(self) -> dict[str, float | None]:
        """None for a question that has no mark yet."""
        waiting = {need.question for need in self.needs}
        earned = {o.qid: o.earned for o in self.result.outcomes if o.earned or o.qid not in waiting}
        return {
            qid: earned.get(qid) if (given := self._given(qid)) is None else given
            for qid in self.worth
        }

    @cached_property
    def total(self) -> float | None:
        """The points so far. None, and never 0, for work that could not be graded."""
        if (given := self._given(TOTAL)) is not None:
            return given
        waiting = {qid for qid, points in self.points.items() if points is None}
        total = tidy(sum(points or 0 for points in self.points.values()))
        is_ungraded = waiting - {outcome.qid for outcome in self.result.outcomes}
        return None if is_ungraded or (waiting and not total) else total

    @property
    def is_final(self) -> bool:
        return self.total is not None and not self.needs


def tidy(points: float) -> float:
    return int(points) if (points := round(points, 9)) == int(points) else points
