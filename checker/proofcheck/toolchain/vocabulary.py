"""The modules that students may import: the files directly in Proofs/Core and Proofs/Mathlib."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from pathlib import Path

from proofcheck.basics import paths


class Track(StrEnum):
    CORE = "core"
    MATHLIB = "mathlib"

    @property
    def folder(self) -> str:
        return f"Proofs/{self.capitalize()}"


def scan_imports(source: str) -> tuple[str, ...]:
    """Exact for our own files. For a student's it is a guess, which Lean's parser then checks."""
    return tuple(re.findall(r"^import +([\w.]+)", source, re.MULTILINE))


@cache
def modules(track: Track) -> dict[str, Path]:
    files = sorted((paths.PROJECT / track.folder).glob("*.lean"))
    return {f"{track.folder.replace('/', '.')}.{file.stem}": file for file in files}


def is_vocabulary(module: str) -> bool:
    return any(module in modules(track) for track in Track)


@cache
def source(module: str) -> str:
    return (paths.PROJECT / (module.replace(".", "/") + ".lean")).read_text(encoding="utf-8")


def closure(imports: Iterable[str]) -> set[str]:
    """`imports`, and all that the vocabulary among them imports in turn."""
    found = set(imports)
    for module in list(filter(is_vocabulary, found)):
        found |= closure(scan_imports(source(module)))
    return found
