"""How a class did, and what is left for a person."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from proofcheck.basics.errors import FAIL, PASS, TOOL_FAULT
from proofcheck.basics.reasons import Reason
from proofcheck.classroom.files import CLUTTER
from proofcheck.classroom.record import Graded, Need
from proofcheck.engine.result import Status

# Past this, a wrong answer that is new is none of the commonest.
_MOST_WRONG_ANSWERS = 300


def _counters() -> defaultdict[str, Counter[str]]:
    return defaultdict(Counter)


@dataclass
class Summary:
    qids: list[str]
    possible: float
    statuses: defaultdict[str, Counter[str]] = field(default_factory=_counters)
    pitfalls: defaultdict[str, Counter[str]] = field(default_factory=_counters)
    wrong_answers: defaultdict[str, Counter[str]] = field(default_factory=_counters)
    # By question: how many have a mark for it, and how many of those have full points.
    marked: Counter[str] = field(default_factory=Counter)
    full: Counter[str] = field(default_factory=Counter)
    exits: Counter[int] = field(default_factory=Counter)
    totals: Counter[float] = field(default_factory=Counter)
    final: int = 0
    # Each with its student.
    needs: list[tuple[str, Need]] = field(default_factory=list)
    notes: list[tuple[str, str]] = field(default_factory=list)
    absent: list[str] = field(default_factory=list)
    # Files that belong to nobody, each with the reason, and rows of the marks file that do.
    unused: list[tuple[str, str]] = field(default_factory=list)
    stray_marks: list[str] = field(default_factory=list)

    def add(self, graded: Graded) -> None:
        student = graded.student.id
        for outcome in graded.result.outcomes:
            self.statuses[outcome.qid][outcome.status] += 1
            if outcome.status is Status.FAIL:
                # A proof's advice is general, while an answer's names the very slip.
                slip = outcome.advice if outcome.read_as else ""
                self.pitfalls[outcome.qid][slip or str(outcome.reason)] += 1
            wrong, answer = self.wrong_answers[outcome.qid], outcome.read_as[:100]
            if outcome.reason is Reason.WRONG and (
                answer in wrong or len(wrong) < _MOST_WRONG_ANSWERS
            ):
                wrong[answer] += 1
        for qid, points in graded.points.items():
            self.marked[qid] += points is not None
            self.full[qid] += points == graded.worth[qid]
        self.exits[graded.result.exit] += 1
        if graded.total is not None:
            self.totals[graded.total] += 1
        self.final += graded.is_final
        self.needs += [(student, need) for need in graded.needs]
        self.notes += [(student, note) for note in graded.notes]
        self.absent += [student] * graded.student.is_absent

    def commonest(self, qid: str) -> list[tuple[str, int]]:
        return self.pitfalls[qid].most_common(3)

    def grouped_needs(self) -> dict[tuple[str, str, tuple[str, ...]], list[str]]:
        """The questions, by student, cause and files."""
        grouped: dict[tuple[str, str, tuple[str, ...]], list[str]] = {}
        for student, need in self.needs:
            grouped.setdefault((student, need.cause, need.files), []).append(need.question)
        return grouped

    @property
    def strange_files(self) -> list[tuple[str, str]]:
        return [(file, why) for file, why in self.unused if why != CLUTTER]

    @property
    def exit(self) -> int:
        if self.exits[TOOL_FAULT]:
            return TOOL_FAULT
        return PASS if self.exits[PASS] == self.exits.total() else FAIL
