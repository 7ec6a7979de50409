"""What earlier runs found out. It is in the home folder, where no submission can bring its own."""

import json
import os
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from proofcheck.basics import paths
from proofcheck.basics.files import digest, write_whole

# There are 256 folders, so this is several classes of thousands.
_MOST_IN_A_FOLDER = 256
_MOST_RECENT = 256


@cache
def _code_version() -> str:
    """Changes with any file of the checker or the judge, so that no verdict outlives its code."""
    found = []
    for top in (paths.PACKAGE, paths.PROJECT / "Judge"):
        for folder, subfolders, names in os.walk(top):
            subfolders[:] = sorted(set(subfolders) - {"__pycache__", "project"})
            for name in sorted(names):
                stat = os.stat(f"{folder}/{name}")  # noqa: PTH116 (making Paths is the slow part)
                found.append((name, stat.st_size, stat.st_mtime_ns))
    return digest(found)


class Memory:
    def __init__(self, *, reads: bool = True, writes: bool = True) -> None:
        self._reads = reads
        self._writes = writes
        self._folder = paths.cache() / "verdicts"
        # At each save, and for each student, most typed answers are the same as before.
        self._recent: dict[str, str] = {}

    def _file(self, name: str) -> Path:
        return self._folder / name[:2] / name

    def recall(self, subject: object) -> Any:
        """What was remembered about `subject`, or None. A damaged entry counts as none."""
        if not self._reads:
            return None
        name = digest(_code_version(), subject)
        if (text := self._recent.get(name)) is None:
            try:
                checksum, _, text = self._file(name).read_text(encoding="utf-8").partition("\n")
            except (OSError, UnicodeDecodeError):
                return None
            if checksum != digest(name, text):
                return None
            if len(self._recent) >= _MOST_RECENT:
                self._recent.clear()
            self._recent[name] = text
        return json.loads(text)

    def remember(self, subject: object, value: object) -> None:
        if self._writes:
            file, text = self._file(digest(_code_version(), subject)), json.dumps(value)
            self._recent.pop(file.name, None)
            with suppress(OSError):  # The verdict stands even if the disk is full.
                write_whole(file, f"{digest(file.name, text)}\n{text}")
                _forget_oldest(file.parent)


def _forget_oldest(folder: Path) -> None:
    with os.scandir(folder) as found:
        entries = list(found)
    if len(entries) > _MOST_IN_A_FOLDER:
        for entry in sorted(entries, key=lambda one: one.stat().st_mtime_ns)[: len(entries) // 4]:
            Path(entry).unlink()
