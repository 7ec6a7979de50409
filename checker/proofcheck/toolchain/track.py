"""The two settings in which a proof can be stated: Lean alone, and Lean with Mathlib."""

from collections.abc import Iterable
from enum import StrEnum

_LEANS_OWN = {"Init", "Std", "Lean"}
_MATHLIBS = {
    "Mathlib", "Batteries", "Aesop", "Qq", "Plausible", "ProofWidgets", "ImportGraph",
    "LeanSearchClient",
}  # fmt: skip


class Track(StrEnum):
    CORE = "core"
    MATHLIB = "mathlib"


def is_leans_own(module: str) -> bool:
    return module.partition(".")[0] in _LEANS_OWN


def is_mathlibs(module: str) -> bool:
    return module.partition(".")[0] in _MATHLIBS


def track_of(modules: Iterable[str]) -> Track:
    """`modules` includes all that a course's library imports in turn."""
    return Track.MATHLIB if any(map(is_mathlibs, modules)) else Track.CORE
