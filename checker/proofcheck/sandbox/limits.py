"""What one Lean process may use. Every limit is well above what an honest proof needs."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError

MB = 1 << 20
OUTPUT_BYTES = 4 * MB
EXPORT_BYTES = 32 * MB
SCRATCH_BYTES = 256 * MB
SCRATCH_FILES = 2000
PROCESSES = 16


class LimitExceeded(Exception):
    """The message names the limit, as in "the time limit of 60 s"."""


def output_exceeded() -> LimitExceeded:
    return LimitExceeded(f"the output limit of {OUTPUT_BYTES // MB} MB")


def export_exceeded() -> LimitExceeded:
    return LimitExceeded(f"the limit of {EXPORT_BYTES // MB} MB on exported data")


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not (text.isdecimal() and int(text)):
        raise ToolError(f"{name} is {text!r}; it must be a whole number above 0")
    return int(text)


@dataclass(frozen=True)
class Limits:
    seconds: int
    megabytes: int

    @classmethod
    def from_environment(cls, *, mathlib: bool) -> "Limits":
        return cls(
            _setting("PROOFCHECK_TIME_LIMIT", 120 if mathlib else 60),
            _setting("PROOFCHECK_MEMORY_LIMIT", 4096),
        )

    def check_processes(self, pid: int, scratch: Path) -> None:
        """Looks at the process, its descendants and its scratch folder."""
        pids = _family(pid)
        if len(pids) > PROCESSES:
            raise LimitExceeded(f"the limit of {PROCESSES} processes")
        if sum(map(_memory_in_use, pids)) > self.megabytes * MB:
            raise LimitExceeded(f"the memory limit of {self.megabytes} MB")
        check_scratch(scratch, sum(map(_deleted_but_open, pids)))


def _family(pid: int) -> list[int]:
    import psutil

    try:
        return [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]
    except psutil.Error:
        return []


def _memory_in_use(pid: int) -> int:
    """Leaves out mapped library files, which are shared and can be gigabytes."""
    import psutil

    with suppress(OSError):
        lines = Path(f"/proc/{pid}/status").read_bytes().splitlines()
        counted = (b"RssAnon:", b"RssShmem:", b"VmSwap:")
        return 1024 * sum(int(line.split()[1]) for line in lines if line.startswith(counted))
    with suppress(psutil.Error):  # There is no /proc on macOS.
        return int(psutil.Process(pid).memory_info().rss)
    return 0


def _deleted_but_open(pid: int) -> int:
    total = 0
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                stat = descriptor.stat()
                total += stat.st_blocks * 512 if stat.st_nlink == 0 else 0
    return total


def _sizes(scratch: Path) -> Iterator[int]:
    folders = [str(scratch)]
    while folders:
        with suppress(FileNotFoundError), os.scandir(folders.pop()) as entries:
            for entry in entries:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                with suppress(FileNotFoundError):
                    yield entry.stat(follow_symlinks=False).st_size


def check_scratch(scratch: Path, total: int = 0) -> None:
    past = LimitExceeded(
        f"the scratch space limit of {SCRATCH_BYTES // MB} MB in {SCRATCH_FILES} files"
    )
    try:
        for count, size in enumerate(_sizes(scratch), 1):
            total += size
            if count > SCRATCH_FILES:
                raise past
    except OSError:  # A folder that cannot be measured could hold anything.
        raise past from None
    if total > SCRATCH_BYTES:
        raise past
