"""What one Lean process may use. Every limit is well above what an honest proof needs."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.sandbox import cgroup
from proofcheck.sandbox.scratch import entries

MB = 1 << 20
OUTPUT_BYTES = 4 * MB
EXPORT_BYTES = 32 * MB
SCRATCH_FILES = 2000
PROCESSES = 16
# Of a small machine's memory, what is kept for proofcheck itself and its other processes.
_RESERVED_MEGABYTES = 320


class LimitExceeded(Exception):
    """The message names the limit, as in "the time limit of 60 s"."""


class OutOfTime(LimitExceeded):
    """It was at work all the while, not waiting."""


def output_exceeded() -> LimitExceeded:
    return LimitExceeded(f"the output limit of {OUTPUT_BYTES // MB} MB")


def export_exceeded() -> LimitExceeded:
    return LimitExceeded(f"the limit of {EXPORT_BYTES // MB} MB on exported data")


def _setting(name: str, default: int) -> int:
    text = os.environ.get(name) or str(default)
    if not (text.isdecimal() and int(text)):
        raise ToolError(f"{name} is {text!r}; it must be a whole number above 0")
    return int(text)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def spare_megabytes() -> int:
    """What one process can take before the machine, or the container, runs out."""
    total = cgroup.total_memory() // MB
    return max(total - _RESERVED_MEGABYTES, total // 2)


@dataclass(frozen=True)
class Limits:
    seconds: int
    megabytes: int
    scratch_megabytes: int = 256

    @classmethod
    def from_environment(cls, *, mathlib: bool) -> "Limits":
        return cls(
            _setting("PROOFCHECK_TIME_LIMIT", 120 if mathlib else 60),
            min(_setting("PROOFCHECK_MEMORY_LIMIT", 4096), spare_megabytes()),
        )

    def time_exceeded(self, *, at_work: bool) -> LimitExceeded:
        return (OutOfTime if at_work else LimitExceeded)(f"the time limit of {self.seconds} s")

    def memory_exceeded(self) -> LimitExceeded:
        return LimitExceeded(f"the memory limit of {self.megabytes} MB")

    def check_scratch(self, scratch: Path, total: int = 0) -> None:
        past = LimitExceeded(
            f"the scratch space limit of {self.scratch_megabytes} MB in {SCRATCH_FILES} files"
        )
        try:
            for count, entry in enumerate(entries(scratch), 1):
                with suppress(FileNotFoundError):
                    total += entry.stat(follow_symlinks=False).st_size
                if count > SCRATCH_FILES:
                    raise past
        except OSError:  # A folder that cannot be measured could hold anything.
            raise past from None
        if total > self.scratch_megabytes * MB:
            raise past
