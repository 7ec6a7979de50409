"""Holding one request to the limits.

Its time is the CPU time of all its threads and processes, plus the time for which it chose to
sleep. Waiting for a core, or for a suspended proofcheck, costs it nothing.
"""

import time
from pathlib import Path
from typing import TYPE_CHECKING

from proofcheck.sandbox import cgroup
from proofcheck.sandbox.limits import (
    MB,
    PROCESSES,
    LimitExceeded,
    Limits,
    spare_megabytes,
)

if TYPE_CHECKING:
    from proofcheck.sandbox.family import Family

# Most checks are over by the first look, and so never pay for one.
_FIRST_LOOK_SECONDS, _LOOK_EVERY_SECONDS = 0.6, 0.1
# With little memory to spare, a runaway has to be seen before the kernel sees it.
_TIGHT_MEGABYTES, _TIGHT_LOOK_SECONDS = 2048, 0.03
# A look that is later than this was held up, and says nothing about the time in between.
_LATE_SECONDS = 0.2
# Waiting for a disk, or being stopped, is hardly ever the file's doing, but must not last for ever.
_HELD_UP_RATE = 0.1


class Meter:
    def __init__(self, limits: Limits, pid: int, scratch: Path, *, reused: bool) -> None:
        """A `reused` process has CPU time from earlier requests, so its count starts at the first
        look."""
        self._limits = limits
        self._pid = pid
        self._scratch = scratch
        is_tight = spare_megabytes() < _TIGHT_MEGABYTES
        self._interval = _TIGHT_LOOK_SECONDS if is_tight else _LOOK_EVERY_SECONDS
        self._looked = time.monotonic()
        self._due = self._looked + (_TIGHT_LOOK_SECONDS if is_tight else _FIRST_LOOK_SECONDS)
        self._cgroup = cgroup.tightest()
        self._kills = self._cgroup.kills() if self._cgroup else 0
        self._cpu_before = None if reused else 0.0
        self._cpu_by_process: dict[object, float] = {}
        self._cpu = self._asleep = 0.0

    def check(self) -> None:
        """Looks at the process, its descendants and its scratch folder, if a look is due."""
        if (now := time.monotonic()) < self._due:
            return
        from proofcheck.sandbox.family import Family

        family = Family(self._pid)
        if len(family) > PROCESSES:
            raise LimitExceeded(f"the limit of {PROCESSES} processes")
        if family.memory() > self._limits.megabytes * MB:
            raise self._limits.memory_exceeded()
        self._count_time(family, min(now, self._due + _LATE_SECONDS) - self._looked)
        if self._cpu + self._asleep > self._limits.seconds:
            raise self._limits.time_exceeded(at_work=self._cpu > 10 * self._asleep)
        self._limits.check_scratch(self._scratch, family.deleted_but_open())
        self._looked, self._due = now, time.monotonic() + self._interval

    def _count_time(self, family: "Family", elapsed: float) -> None:
        own, reaped = family.cpu_seconds()
        self._cpu_by_process |= own
        # The first misses children that nobody waited for, and the second those between two looks.
        total = max(sum(own.values()) + reaped, sum(self._cpu_by_process.values()))
        if self._cpu_before is None:
            self._cpu_before = total
        spent = max(0.0, total - self._cpu_before - self._cpu)
        self._cpu += spent
        if spent < elapsed / 2 and "R" not in (states := family.states()):
            is_held_up = not states.isdisjoint("DUTt")
            self._asleep += (elapsed - spent) * (_HELD_UP_RATE if is_held_up else 1)

    def check_kill(self) -> None:
        """After a SIGKILL. If the kernel sent it for want of memory, what is free now is what the
        process had taken. Less than the limit means that others took the rest."""
        if (
            self._cgroup
            and self._cgroup.kills() == self._kills + 1
            and self._cgroup.room() >= self._limits.megabytes * MB
        ):
            raise self._limits.memory_exceeded()
