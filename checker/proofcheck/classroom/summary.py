"""How a class did on each question."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from proofcheck.engine.result import Result, Status


@dataclass
class Summary:
    qids: list[str]
    statuses: defaultdict[str, Counter[Status]] = field(
        default_factory=lambda: defaultdict(Counter)
    )
    pitfalls: defaultdict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))

    def add(self, result: Result) -> None:
        for outcome in result.outcomes:
            self.statuses[outcome.qid][outcome.status] += 1
            if outcome.status is Status.FAIL:
                # A proof's advice is general, while an answer's names the very slip.
                slip = outcome.advice if outcome.read_as else ""
                self.pitfalls[outcome.qid][slip or str(outcome.reason)] += 1

    def commonest(self, qid: str) -> list[tuple[str, int]]:
        return self.pitfalls[qid].most_common(3)
