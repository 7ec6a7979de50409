"""The ways in which an expression can fail to give a value."""

from proofcheck.answers.limits import MAX_DIGITS
from proofcheck.answers.verdict import Undecided, Unreadable


class Undefined(Unreadable):
    def __init__(self, cause: str) -> None:
        super().__init__(f"The answer is undefined: it has {cause}.")
        self.cause = cause


class TooLarge(Unreadable):
    def __init__(self) -> None:
        super().__init__(f"The answer holds a number of more than {MAX_DIGITS:,} digits.")


class Unsure(Undecided):
    """The value is too near a jump or a pole for the precision, or is out of our reach."""


class TooManyTerms(Unsure):
    """A sum that is too long to add up term by term."""


NO_VALUE = (Undefined, TooLarge, Unsure)

DIVISION_BY_ZERO = "a division by zero"
