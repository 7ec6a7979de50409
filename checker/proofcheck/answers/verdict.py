"""What grading one typed answer comes to."""

from dataclasses import dataclass

from proofcheck.basics.reasons import Reason


@dataclass(frozen=True)
class AnswerVerdict:
    """A pass when `reason` is None."""

    reason: Reason | None
    message: str = ""
    read_as: str = ""
    advice: str = ""
    timed_out: bool = False


class Refusal(Exception):
    """Ends the grading of an answer with a verdict other than a pass."""

    reason: Reason

    def verdict(self) -> AnswerVerdict:
        return AnswerVerdict(self.reason, str(self))


class Wrong(Refusal):
    reason = Reason.WRONG


class Inexact(Refusal):
    reason = Reason.INEXACT


class Unreadable(Refusal):
    reason = Reason.UNREADABLE


class Undecided(Refusal):
    reason = Reason.UNDECIDED

    def __init__(self, obstacle: str = "It was shown neither right nor wrong") -> None:
        super().__init__(f"{obstacle}. Write the answer in a simpler form.")
