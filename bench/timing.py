"""Timing whole processes, ours and a peer's in turn, so that both meet the same machine."""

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

    def seconds_and_megabytes(self, every: float) -> tuple[float, float]:
        """Memory is the peak of the processes' total, less the library files that they map."""
        self.before()
        started, peak = time.perf_counter(), 0
        process = self.start()
        top = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.Error):
                sizes = [p.memory_info() for p in (top, *top.children(recursive=True))]
                peak = max(peak, sum(size.rss - getattr(size, "shared", 0) for size in sizes))
            time.sleep(every)
        self._check(process.returncode)
        return time.perf_counter() - started, peak / 1e6


def medians(timers: Sequence[Callable[[], float]], runs: int) -> list[float]:
    """After one round to warm up."""
    rounds = [[timer() for timer in timers] for _ in range(runs + 1)]
    return [median(times) for times in zip(*rounds[1:], strict=True)]


def row(
    what: str, ours: float, peer: str, theirs: float, goal: float, megabytes: float | None = None
) -> None:
    memory = f"{megabytes:.0f} MB" if megabytes else ""
    ratio = f"{ours / theirs:.3f}{'' if ours / theirs <= goal else ' (missed)'}"
    cells = (what, f"{ours:.3f} s", peer, f"{theirs:.2f} s", ratio, f"{goal:g}", memory)
    print(f"| {' | '.join(cells)} |", flush=True)
