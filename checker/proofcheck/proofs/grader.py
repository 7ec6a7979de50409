"""Grading Lean files side by side, starting Lean only for those whose verdict is not known."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event, Lock
from typing import TYPE_CHECKING

from proofcheck.basics.errors import Cancelled, ToolError
from proofcheck.basics.memory import Memory
from proofcheck.basics.progress import Progress
from proofcheck.course.problems import Question
from proofcheck.engine.options import Options
from proofcheck.engine.result import Outcome, Status
from proofcheck.proofs.remembered import ProofMemory
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.vocabulary import Track
from proofcheck.work import ownership
from proofcheck.work.submission import BOM

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from proofcheck.proofs.checker import ProofChecker

# Waits for an outcome.
Pending = Callable[[], Outcome]

_BOM_WARNING = (
    "it starts with a byte-order mark (BOM), which Lean in your editor refuses. Save it as UTF-8 "
    "without BOM."
)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class ProofGrader:
    def __init__(self, options: Options, memory: Memory, progress: Progress) -> None:
        self._options = options
        self._progress = progress
        self._memory = ProofMemory(memory, self.installation)
        self._installations: dict[Track, Installation] = {}
        self._started: tuple[ProofChecker, ThreadPoolExecutor] | None = None
        self._no_lean = ""
        self._lock = Lock()
        self._latest: dict[str, tuple[str, Outcome]] | None = None

    def keep_latest(self) -> None:
        """From now on a file is checked again only when it changes, even one that hit a limit."""
        self._latest = {}

    def installation(self, track: Track) -> Installation:
        with self._lock:
            if self._no_lean:
                raise ToolError(self._no_lean)
            if track not in self._installations:
                try:
                    self._installations[track] = Installation.for_track(track, self._progress)
                except ToolError as error:
                    # A download that failed is not tried again for every file.
                    self._no_lean = error.message if track is Track.CORE else ""
                    raise
            return self._installations[track]

    def _start(self) -> "tuple[ProofChecker, ThreadPoolExecutor]":
        from concurrent.futures import ThreadPoolExecutor

        from proofcheck.proofs.checker import ProofChecker

        with self._lock:
            if self._started is None:
                checker = ProofChecker(self.installation, use_lake=self._options.ci)
                self._started = checker, ThreadPoolExecutor(self._options.jobs or min(cores(), 8))
            return self._started

    def close(self) -> None:
        """The caller has cancelled whatever is still running."""
        if self._started:
            checker, threads = self._started
            threads.shutdown(cancel_futures=True)
            checker.close()

    def warm(self, question: Question, text: str) -> None:
        """Has processes wait for the next version of this file."""
        checker, _ = self._start()
        checker.warm(question, text.removeprefix(BOM))

    def submit(self, question: Question, text: str, path: Path | None, cancel: Event) -> Pending:
        """`path` is where the text came from, or None for the set's own files."""
        source = text.removeprefix(BOM)
        known = _without_lean(question, source) if path else None
        if self._latest and (latest := self._latest.get(question.id)) and latest[0] == source:
            known = latest[1]
        known = known or self._memory.recall(question, source)
        try:
            pending: Pending = (
                (lambda: known) if known else self._run(question, source, path, cancel)
            )
        except ToolError as error:
            pending = partial(_raise, error)
        if source == text:
            return pending
        return lambda: replace(pending(), warning=_BOM_WARNING)

    def _run(self, question: Question, source: str, path: Path | None, cancel: Event) -> Pending:
        checker, threads = self._start()
        trusted = path is None or self._options.no_sandbox
        if checker.sandbox == "none" and not (trusted or (path and ownership.is_own(path))):
            raise ToolError(
                f"{path} is a program, and this machine has no sandbox to run it in. Without one, "
                "only work folders that you ran `proofcheck start` in are checked. If you trust "
                "the file, add --no-sandbox."
            )
        self.installation(Track.CORE)  # In this thread, where Ctrl-C can end a download.

        def check() -> Outcome:
            if cancel.is_set():
                raise Cancelled
            judged = checker.check(question, source, cancel)
            self._memory.remember(question, source, judged)
            if self._latest is not None:
                self._latest[question.id] = source, judged.outcome
            return judged.outcome

        return threads.submit(check).result


def _raise(error: ToolError) -> Outcome:
    raise error


def _without_lean(question: Question, source: str) -> Outcome | None:
    if not source.strip():
        message = "The file is empty. Delete it, and `proofcheck start` writes the starter again."
        return Outcome(question.id, Status.FAIL, "theorem-missing", message, line=1)
    for track, problem in question.lean.items():
        if source.split() == problem.starter.split():
            lines = enumerate(source.split("\n"), 1)
            line = next((number for number, text in lines if text.strip() == "sorry"), None)
            message = "Not started: replace each `sorry` with a proof."
            return Outcome(question.id, Status.MISSING, "sorry", message, line=line, track=track)
    return None
