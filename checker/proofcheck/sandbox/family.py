"""What a process and its descendants are using, as each system tells it."""

import ctypes
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

_PROC = Path("/proc")
_libc = ctypes.CDLL(None)


class Family:
    def __init__(self, pid: int) -> None:
        try:
            head = psutil.Process(pid)
            self._members = [head, *head.children(recursive=True)]
        except psutil.Error:
            self._members = []

    def __len__(self) -> int:
        return len(self._members)

    def cpu_seconds(self) -> tuple[dict[object, float], float]:
        """Of each member, and of all the children that they have waited for."""
        own: dict[object, float] = {}
        reaped = 0.0
        # Parents come first, so a child that ends meanwhile is never counted twice.
        for member in self._members:
            with suppress(psutil.Error):
                times = member.cpu_times()
                own[member] = times.user + times.system
                reaped += times.children_user + times.children_system
        return own, reaped

    def states(self) -> set[str]:
        """The letters that `ps` would show, of every thread."""
        if not (_PROC / "self/task").exists():
            pids = ",".join(str(member.pid) for member in self._members)
            command = ["/bin/ps", "-o", "state=", "-p", pids]
            listing = subprocess.run(command, capture_output=True, text=True, check=False)
            return {state[0] for state in listing.stdout.split()}
        found = set()
        for member in self._members:
            with suppress(OSError):
                for thread in (_PROC / f"{member.pid}/task").iterdir():
                    with suppress(OSError, IndexError):
                        found.add(chr((thread / "stat").read_bytes().rpartition(b") ")[2][0]))
        return found

    def memory(self) -> int:
        """Leaves out mapped library files, which are shared and can be gigabytes."""
        total = 0
        for member in self._members:
            with suppress(OSError, psutil.Error):
                total += _footprint(member.pid) if sys.platform == "darwin" else _anonymous(member)
        return total

    def deleted_but_open(self) -> int:
        total = 0
        for member in self._members:
            with suppress(OSError, psutil.Error), _as_owner(member):
                for descriptor in (_PROC / f"{member.pid}/fd").iterdir():
                    with suppress(OSError):
                        stat = descriptor.stat()
                        total += stat.st_blocks * 512 if stat.st_nlink == 0 else 0
        return total


@contextmanager
def _as_owner(process: psutil.Process) -> Iterator[None]:
    """Root in a container may not look into another user's process. This holds for one thread."""
    if sys.platform != "linux" or (uid := process.uids().real) == os.getuid():
        yield
        return
    own_gid, own_uid = _libc.setfsgid(process.gids().real), _libc.setfsuid(uid)
    try:
        yield
    finally:
        _libc.setfsuid(own_uid)
        _libc.setfsgid(own_gid)


def _anonymous(process: psutil.Process) -> int:
    status = (_PROC / f"{process.pid}/status").read_bytes()
    sizes = re.findall(rb"^(?:RssAnon|RssShmem|VmSwap):\s*(\d+)", status, re.M)
    if not sizes:  # gVisor
        with _as_owner(process):
            return _anonymous_in((_PROC / f"{process.pid}/smaps").read_bytes())
    return 1024 * sum(map(int, sizes))


def _anonymous_in(smaps: bytes) -> int:
    """The resident bytes of the mappings that can be written to or have no file behind them."""
    mappings = re.findall(rb"^\w+-\w+ .(.).. \S+ \S+ (\d+)(?s:.*?)^Rss:\s*(\d+)", smaps, re.M)
    return 1024 * sum(int(rss) for write, inode, rss in mappings if write == b"w" or inode == b"0")


def _footprint(pid: int) -> int:
    """`ri_phys_footprint` of macOS's `rusage_info_v0`, which leaves out clean pages of files."""
    usage = (ctypes.c_uint64 * 12)()
    return 0 if _libc.proc_pid_rusage(pid, 0, usage) else int(usage[9])
