"""The memory that this machine or container has, by cgroups of either version."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

_SELF = Path("/proc/self")


@dataclass(frozen=True)
class Cgroup:
    folder: Path
    limit: int

    def _count(self, files: tuple[str, ...], *names: str) -> int:
        counts: dict[str, str] = {}
        for file in files:
            with suppress(OSError):
                counts.update(re.findall(r"(\w+) (\d+)", (self.folder / file).read_text()))
        return sum(int(counts.get(name, 0)) for name in names)

    def kills(self) -> int:
        """How many processes the kernel has ended for want of memory."""
        return self._count(("memory.events", "memory.oom_control"), "oom_kill")

    def room(self) -> int:
        """The bytes that are free, or that the kernel can free."""
        version_1 = self._count(("memory.stat",), "total_rss", "total_shmem")
        return self.limit - (version_1 or self._count(("memory.stat",), "anon", "shmem"))


def _folders() -> list[Path]:
    """Those of this process's memory cgroup and of its ancestors, as far up as they are mounted."""
    own = {}
    for line in os.fsdecode((_SELF / "cgroup").read_bytes()).splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            own["cgroup" if controllers else "cgroup2"] = Path(path)
    folders = []
    mounts = os.fsdecode((_SELF / "mountinfo").read_bytes())
    for top, mount, kind in re.findall(r"^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) ", mounts, re.M):
        if kind in own:
            below = own[kind].relative_to(top) if own[kind].is_relative_to(top) else Path()
            folders += [mount / part for part in (below, *below.parents)]
    return folders


def _physical_memory() -> int:
    return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")


@cache
def tightest() -> Cgroup | None:
    """The cgroup that allows least, if that is less than the machine has."""
    found = []
    with suppress(OSError):
        for folder in _folders():
            for name in ("memory.max", "memory.limit_in_bytes"):
                with suppress(OSError, ValueError):  # No limit is written as "max".
                    found.append(Cgroup(folder, int((folder / name).read_text())))
    binding = (group for group in found if group.limit < _physical_memory())
    return min(binding, key=lambda group: group.limit, default=None)


def total_memory() -> int:
    return group.limit if (group := tightest()) else _physical_memory()
