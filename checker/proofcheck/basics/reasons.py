"""Why a question is not passed."""

from enum import StrEnum


class Reason(StrEnum):
    # A typed answer.
    WRONG = "wrong"
    INEXACT = "inexact"
    UNREADABLE = "unreadable"
    UNDECIDED = "undecided"
    SEALED = "sealed"
    # A proof.
    COMPILE_ERROR = "compile-error"
    SORRY = "sorry"
    THEOREM_MISSING = "theorem-missing"
    STATEMENT_CHANGED = "statement-changed"
    AXIOM = "axiom"
    KERNEL = "kernel"
    BANNED = "banned"
    NOT_LITERAL = "not-literal"
    IMPORT = "import"
    LIMIT = "limit"
    NOT_LEAN = "not-lean"
