"""Which files are the user's own, and so may run where there is no sandbox."""

import os
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import digest, write_whole


def _marker(folder: Path) -> Path:
    return paths.home() / "started" / digest(str(folder))


def record_start(folder: Path) -> None:
    write_whole(_marker(folder.resolve()), f"{folder.resolve()}\n")


def is_own(file: Path) -> bool:
    """Only the `solve` of a started folder counts: a class's work may lie beside it."""
    file = Path(os.path.realpath(file))
    return file.is_relative_to(paths.PROJECT / "examples") or any(
        parent.name == "solve" and _marker(parent.parent).exists() for parent in file.parents
    )
