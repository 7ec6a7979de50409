"""Match a word against the names of a question: `β_1` is beta1, and `mn` is m times n."""

from collections.abc import Iterable
from functools import cache

from proofcheck.answers.reading.functions import FUNCTIONS, function_named

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
GREEK = dict(zip("αβγδεζηθικλμνξοπρστυφχψω", _GREEK_NAMES.split(), strict=True))
GREEK |= {letter.upper(): name.capitalize() for letter, name in GREEK.items()}

_SHORT_FORMS = {"lam": "lambda", "lamda": "lambda", "eps": "epsilon"}
_CONSTANTS = {
    "pi": "pi", "e": "E", "i": "I", "oo": "oo", "inf": "oo", "infty": "oo", "infinity": "oo",
}  # fmt: skip
_LONGEST_RUN = 40


def constant_named(word: str) -> str | None:
    return _CONSTANTS.get(word.lower())


def spelling(word: str) -> str:
    plain = word.replace("_", "")
    stem = plain.rstrip("0123456789")
    return _SHORT_FORMS.get(stem, stem) + plain[len(stem) :]


class Names:
    """The variables that an answer may use."""

    def __init__(self, variables: Iterable[str]) -> None:
        self.variables = tuple(variables)

    def variable(self, word: str) -> str | None:
        if word in self.variables:
            return word
        alike = [name for name in self.variables if spelling(name) == spelling(word)]
        return alike[0] if len(alike) == 1 else None

    def split(self, word: str, constants: tuple[str, ...]) -> tuple[str, ...]:
        """The names run together in a word, if it divides in one way only; else the word."""

        @cache
        def divisions(rest: str) -> list[tuple[str, ...]]:
            if not rest:
                return [()]
            if not rest[0].isalpha():  # a subscript stays with the letter before it
                return []
            heads = (rest[:end] for end in range(1, len(rest) + 1))
            return [
                (head, *tail)
                for head in heads
                if head[-1] != "_"
                and (self.variable(head) or head in constants or function_named(head))
                for tail in divisions(rest[len(head) :])
            ][:2]

        found = divisions(word) if len(word) <= _LONGEST_RUN else []
        return found[0] if len(found) == 1 else (word,)

    def explain_unknown(self, word: str) -> str:
        from difflib import get_close_matches

        if word.lower() in ("nan", "zoo", "undefined"):
            return f"`{word}` is not a number"
        by_lower_case = {name.lower(): name for name in (*FUNCTIONS, "pi", *self.variables)}
        near = get_close_matches(word.lower(), by_lower_case, n=1, cutoff=0.7)
        guess = f" (did you mean `{by_lower_case[near[0]]}`?)" if near else ""
        if self.variables:
            return f"Unknown name `{word}`{guess}; the variables are {', '.join(self.variables)}"
        return f"Unknown name `{word}`{guess}; this question has no variables, so put in numbers"
