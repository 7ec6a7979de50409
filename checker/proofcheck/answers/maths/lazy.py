"""The two modules that are slow to import, which most answers never need."""

from types import ModuleType


def enclosures() -> ModuleType:
    from proofcheck.answers.maths import enclosures

    return enclosures


def symbolic() -> ModuleType:
    from proofcheck.answers.maths import symbolic

    return symbolic
