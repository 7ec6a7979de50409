"""Timing whole processes, ours and a peer's in turn, so that both meet the same machine."""

import re
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import psutil

PROOFCHECK = str(Path(sys.executable).with_name("proofcheck"))


@dataclass(frozen=True)
class Job:
    command: Sequence[str | Path]
    cwd: Path
    env: Mapping[str, str] | None = None
    before: Callable[[], object] = lambda: None
    exits: tuple[int, ...] = (0,)

    def start(self) -> subprocess.Popen[bytes]:
        quiet = subprocess.DEVNULL
        return subprocess.Popen(
            self.command, cwd=self.cwd, env=self.env, stdin=quiet, stdout=quiet, stderr=quiet
        )

    def _check(self, code: int) -> None:
        if code not in self.exits:
            raise SystemExit(f"{' '.join(map(str, self.command))} ended with {code} in {self.cwd}")

    def seconds(self) -> float:
        self.before()
        started = time.perf_counter()
        self._check(self.start().wait())
        return time.perf_counter() - started

    def with_memory(self, every: float) -> tuple[float, float]:
        """The seconds, and the peak megabytes among looks that are `every` seconds apart."""
        self.before()
        started, peak = time.perf_counter(), 0.0
        process = self.start()
        while process.returncode is None:
            peak = max(peak, megabytes_of(process.pid))
            with suppress(subprocess.TimeoutExpired):
                process.wait(every)
        self._check(process.returncode)
        return time.perf_counter() - started, peak


def megabytes_of(pid: int) -> float:
    """Of a process and its descendants, less the files that they map. A page that a forked copy
    shares with its parent counts once. This needs Linux."""
    total = 0
    with suppress(psutil.Error):
        for process in (top := psutil.Process(pid), *top.children(recursive=True)):
            with suppress(OSError):
                summary = Path(f"/proc/{process.pid}/smaps_rollup").read_text()
                total += sum(map(int, re.findall(r"Pss_Anon: +(\d+)", summary)))
    return total / 1024


def medians(timers: Sequence[Callable[[], float]], runs: int) -> list[float]:
    """After one round to warm up."""
    rounds = [[timer() for timer in timers] for _ in range(runs + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def row(
    what: str, ours: float, peer: str, theirs: float, goal: float | None, *megabytes: float
) -> None:
    """`megabytes` has ours, and perhaps the peer's."""
    memory = " / ".join(f"{size:.0f}" for size in megabytes)
    ratio = f"{ours / theirs:.2g}{' (missed)' if goal and ours / theirs > goal else ''}"
    cells = (
        what,
        f"{ours:.3f} s",
        peer,
        f"{theirs:.3f} s",
        ratio,
        f"{goal:g}" if goal else "",
        memory,
    )
    print(f"| {' | '.join(cells)} |", flush=True)
