"""From a save to its verdict in `watch`, against the same edit in Lean's language server."""

import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from bench.edits import broken, edited
from bench.peers import LanguageServer
from bench.timing import PROOFCHECK, Job, medians, megabytes_of, row

_THINKING_SECONDS = 0.7
_GOAL = 0.5


def against_the_language_server(
    what: str, words: Sequence[str | Path], file: Path, text: str, lake: Job, runs: int
) -> None:
    """`words` are `watch`'s arguments, `text` passes, and `lake` builds the student's `solve/`."""
    file.write_text(text, encoding="utf-8")
    command, folder = [PROOFCHECK, "watch", *words], lake.cwd.parent
    with (
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as watch,
        LanguageServer(lake, file) as server,
    ):

        def next_screen() -> str:
            screen = ""
            while "Watching" not in screen:
                screen += watch.stdout.readline() or "Watching FAIL"
            return screen

        def save(text: str) -> bool:
            file.write_text(text, encoding="utf-8")
            return "FAIL" not in next_screen()

        def timer(passes: Callable[[str], bool], change: Callable[[str], str]) -> float:
            time.sleep(_THINKING_SECONDS)
            changed, started = change(text), time.perf_counter()
            if passes(changed) != (change is edited):
                raise SystemExit(f"{what}: the wrong verdict on {change.__name__} {file}")
            return time.perf_counter() - started

        try:
            next_screen()
            for change, kind, goal in ((edited, "", _GOAL), (broken, ", a false step", None)):
                tools = (save, server.compiles)
                ours, theirs = medians([lambda t=t, c=change: timer(t, c) for t in tools], runs)
                memory = [megabytes_of(process.pid) for process in (watch, server.process)]
                row(what + kind, ours, "language server", theirs, goal, *memory)
        finally:
            watch.terminate()
