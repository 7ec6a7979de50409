"""Checking a work folder again each time that something in it is saved."""

import os
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import watchfiles

from proofcheck.basics.errors import Cancelled, ProofcheckError, ToolError
from proofcheck.basics.files import versions_of
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.engine.result import Result
from proofcheck.work.folder import WorkFolder

_LOOK_EVERY_MILLISECONDS = 3
# The writes of one save come closer together than this. A check begins sooner, but shows nothing.
_QUIET_SECONDS = 0.025


class _Saves:
    """Watches folders, not files, so that an editor may save by renaming."""

    def __init__(self) -> None:
        self.happened = Event()
        self._files: frozenset[Path] = frozenset()
        self._fault: ToolError | None = None
        self._watcher: tuple[Thread, Event] | None = None

    def follow(self, files: frozenset[Path]) -> bool:
        """Whether a new watch was needed. It is then in place."""
        if self._fault:
            raise self._fault
        folders = {file.parent for file in files if file.parent.is_dir()}
        if (wanted := files | folders) == self._files or not folders:
            return False
        self.close()
        self._files, stop, ready = wanted, Event(), Event()
        names = {str(path) for file in files for path in (file, file.parent)}

        def watch() -> None:
            try:
                for changes in watchfiles.watch(
                    *folders,
                    watch_filter=lambda _, path: path in names,
                    step=_LOOK_EVERY_MILLISECONDS,
                    stop_event=stop,
                    recursive=False,
                    rust_timeout=50,
                    yield_on_timeout=True,
                ):
                    ready.set()
                    # A folder that was replaced, as by `git checkout`, needs a new watch.
                    if any(Path(path) in folders for _, path in changes):
                        self._files = frozenset()
                    if changes:
                        self.happened.set()
            except OSError as error:
                self._fault = ToolError(f"cannot watch for saves: {error}")
                self.happened.set()
            finally:
                ready.set()

        self._watcher = Thread(target=watch, daemon=True), stop
        self._watcher[0].start()
        ready.wait()
        return True

    def close(self) -> None:
        if self._watcher:
            self._watcher[1].set()
            self._watcher[0].join()


class Watcher:
    def __init__(
        self, engine: Engine, load: Callable[[], ProblemSet], folder: Path, qids: Sequence[str]
    ) -> None:
        self._engine, self._load, self._saves, self._is_stopped = engine, load, _Saves(), False
        self.folder, self.qids = folder.resolve(), qids
        # Both follow the course's files.
        self.problem_set = load()
        self.questions = self.problem_set.select(qids)

    def stop(self) -> None:
        """From any thread, ends `results` and the check that is under way."""
        self._is_stopped = True
        self._saves.happened.set()

    def results(self, on_save: Callable[[], None] = lambda: None) -> Generator[Result, None, None]:
        """A result now, and one after each save, of the work or of the course. A check that a save
        overtakes gives none."""
        engine, folder, qids, saves = self._engine, self.folder, self.qids, self._saves
        problem_set, loaded = self.problem_set, versions_of(self.problem_set.files)
        try:
            while True:
                # A new event each time: a cancelled check must stay cancelled.
                overtaken = saves.happened = Event()
                quiet_at = time.monotonic() + _QUIET_SECONDS
                if self._is_stopped:
                    return
                work, submission = WorkFolder(folder, problem_set), None
                try:
                    if (versions := versions_of(problem_set.files)) != loaded:
                        problem_set, loaded = self._load(), versions
                        self.questions = problem_set.select(qids)
                        self.problem_set, work = problem_set, WorkFolder(folder, problem_set)
                    submission = work.submission(problem_set.select(qids))
                except ProofcheckError as error:
                    result = engine.result(problem_set, error=error)
                names = [proof.name for proof in submission.proofs.values()] if submission else []
                files = [folder / name for name in (work.answer_file, *names)]
                files += problem_set.files
                if saves.follow(frozenset(Path(os.path.realpath(file)) for file in files)):
                    continue  # A save may have come before the watch was in place.
                with suppress(Cancelled):
                    if submission:
                        result = engine.check(problem_set, submission, qids, cancel=overtaken)
                    if not overtaken.wait(quiet_at - time.monotonic()):
                        yield result
                        if submission:
                            engine.warm(problem_set, submission)
                overtaken.wait()
                on_save()
        finally:
            saves.happened.set()
            saves.close()
