"""What grading one typed answer comes to."""

from dataclasses import dataclass


@dataclass(frozen=True)
class AnswerVerdict:
    """A pass when `reason` is None; otherwise wrong, inexact, unreadable or undecided."""

    reason: str | None
    message: str = ""
    read_as: str = ""
    advice: str = ""
    timed_out: bool = False


class Refusal(Exception):
    """Ends the grading of an answer with a verdict other than a pass."""

    reason: str

    def verdict(self) -> AnswerVerdict:
        return AnswerVerdict(self.reason, str(self))


class Wrong(Refusal):
    reason = "wrong"


class Inexact(Refusal):
    reason = "inexact"


class Unreadable(Refusal):
    reason = "unreadable"


class Undecided(Refusal):
    reason = "undecided"

    def __init__(self, obstacle: str = "It was shown neither right nor wrong") -> None:
        super().__init__(f"{obstacle}. Write the answer in a simpler form.")
