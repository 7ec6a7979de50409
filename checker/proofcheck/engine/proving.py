"""Checking Lean files side by side, starting Lean only for those whose verdict is not known."""

import time
from collections.abc import Callable
from threading import Event, Lock, Thread
from typing import TYPE_CHECKING

from proofcheck.basics.errors import Cancelled, ToolError
from proofcheck.basics.memory import Memory
from proofcheck.basics.progress import Progress
from proofcheck.basics.reasons import Reason
from proofcheck.course.problems import Sheets, qids_in
from proofcheck.engine.options import Options
from proofcheck.engine.remembered import ProofMemory, subject_of
from proofcheck.proofs.verdict import FileVerdict, ProofVerdict, not_started
from proofcheck.toolchain import lean
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.track import Track

if TYPE_CHECKING:
    from concurrent.futures import ThreadPoolExecutor

    from proofcheck.proofs.checker import ProofChecker

# Waits for the verdict, and the seconds that it took.
Pending = Callable[[], tuple[FileVerdict, float]]

_MOST_RECENT = 64
_MEGABYTES_A_JOB = 400
# For this long, a download that failed is not tried again for every file.
_NO_LEAN_SECONDS = 600


class Prover:
    def __init__(self, options: Options, memory: Memory, progress: Progress) -> None:
        self._options = options
        self._progress = progress
        self._memory = ProofMemory(memory, self.installation, options.tutor)
        self._installations: dict[Track, Installation] = {}
        self._started: tuple[ProofChecker, ThreadPoolExecutor] | None = None
        self._no_lean = ("", 0.0)
        self._lock = Lock()
        self._recent: dict[str, FileVerdict] = {}

    def installation(self, track: Track) -> Installation:
        with self._lock:
            if track not in self._installations:
                if time.time() < self._no_lean[1]:
                    raise ToolError(self._no_lean[0])
                try:
                    self._installations[track] = Installation.for_track(track, self._progress)
                except ToolError as error:
                    if track is Track.CORE:
                        self._no_lean = (error.message, time.time() + _NO_LEAN_SECONDS)
                    raise
            return self._installations[track]

    def _start(self) -> "tuple[ProofChecker, ThreadPoolExecutor]":
        from concurrent.futures import ThreadPoolExecutor

        from proofcheck.proofs.checker import ProofChecker
        from proofcheck.proofs.route import Route
        from proofcheck.sandbox.limits import cores, spare_megabytes

        with self._lock:
            if self._started is None:
                usual = Route.KEPT if self._options.watching else Route.FRESH
                route = Route.LAKE if self._options.ci else usual
                checker = ProofChecker(self.installation, route, self._options.tutor)
                room = max(1, spare_megabytes() // _MEGABYTES_A_JOB)
                self._started = (
                    checker,
                    ThreadPoolExecutor(self._options.jobs or min(cores(), room)),
                )
            return self._started

    @property
    def checker(self) -> "ProofChecker":
        return self._start()[0]

    def close(self) -> None:
        """The caller has cancelled the checks that are still running."""
        for installation in list(self._installations.values()):
            installation.stopped.set()
        if self._started:
            checker, threads = self._started
            threads.shutdown(cancel_futures=True)
            checker.close()

    def known(self, sheets: Sheets, source: str) -> FileVerdict | None:
        """The verdict on a student's file, if that takes no Lean."""
        recent = self._recent.get(subject_of(sheets, source)) if self._options.watching else None
        return _without_lean(sheets, source) or recent or self._memory.recall(sheets, source)

    def with_goals(
        self, sheets: Sheets, source: str, bare: FileVerdict, cancel: Event, *, is_wanted: bool
    ) -> Pending:
        """The verdict on an untouched starter, with its goals if they are remembered. They are
        worked out only if they are wanted, and never at the price of installing Lean."""
        if self._options.ci or not self._options.tutor:
            return lambda: (bare, 0)
        known = self._memory.recall_untouched(sheets, source)
        if known or not (is_wanted and self._is_ready(Track(bare.track))):
            return lambda: (known or bare, 0)
        from proofcheck.proofs import untouched

        checker, threads = self._start()

        def work_out() -> tuple[FileVerdict, float]:
            verdict = untouched.with_goals(bare, sheets, source, checker.statements, cancel)
            if verdict:
                self._memory.remember_untouched(sheets, source, verdict)
            return verdict or bare, 0

        return threads.submit(work_out).result

    def _is_ready(self, track: Track) -> bool:
        try:
            return bool(lean.installed()) and self.installation(track).has_judge()
        except ToolError:
            return False

    def submit(self, sheets: Sheets, source: str, cancel: Event, stranger: str = "") -> Pending:
        """`stranger` is the name of the file, if it is not the user's own or the set's."""
        from proofcheck.sandbox import mechanisms

        # Trying the sandbox starts a process, which can run while the checker is imported.
        (trial := Thread(target=mechanisms.works, args=[mechanisms.Sandbox.BUBBLEWRAP])).start()
        checker, threads = self._start()
        trial.join()
        if mechanisms.choose() == "none" and stranger and not self._options.no_sandbox:
            raise ToolError(
                f"{stranger} is a program, and this machine has no sandbox to run it in. Without "
                "one, only work folders that you ran `proofcheck start` in are checked. If you "
                "trust the file, add --no-sandbox."
            )
        self.installation(Track.CORE)  # In this thread, where Ctrl-C can end a download.

        def check() -> tuple[FileVerdict, float]:
            if cancel.is_set():
                raise Cancelled
            started = time.monotonic()
            verdict = checker.check(sheets, source, cancel)
            self._memory.remember(sheets, source, verdict)
            if self._options.watching:
                with self._lock:
                    self._recent[subject_of(sheets, source)] = verdict
                    if len(self._recent) > _MOST_RECENT:
                        del self._recent[next(iter(self._recent))]
            return verdict, time.monotonic() - started

        return threads.submit(check).result


def _without_lean(sheets: Sheets, source: str) -> FileVerdict | None:
    if not source.strip():
        message = "The file is empty. Delete it, and `proofcheck start` writes the starter again."
        return FileVerdict(
            dict.fromkeys(qids_in(sheets), ProofVerdict(Reason.THEOREM_MISSING, message, line=1))
        )
    for track, sheet in sheets.items():
        if source.split() == sheet.starter.split():
            lines = enumerate(source.split("\n"), 1)
            line = next((number for number, text in lines if text.strip() == "sorry"), None)
            line = line if len(sheet.exercises) == 1 else None
            return FileVerdict({one.qid: not_started(line) for one in sheet.exercises}, track=track)
    return None
