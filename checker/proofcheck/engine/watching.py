"""Checking a work folder again each time that something in it is saved."""

from collections.abc import Generator, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import watchfiles

from proofcheck.basics.errors import Cancelled, ProofcheckError, ToolError
from proofcheck.engine.grading import Grader
from proofcheck.engine.result import Result
from proofcheck.work.submission import load_submission

# The writes of one save come closer together than this.
_QUIET_MILLISECONDS = 8


class _Saves:
    """Watches folders, not files, so that an editor may save by renaming."""

    def __init__(self) -> None:
        self.happened = Event()
        self._files: frozenset[Path] = frozenset()
        self._fault: ToolError | None = None
        self._watcher: tuple[Thread, Event] | None = None

    def follow(self, files: frozenset[Path]) -> None:
        """Returns once the watch is in place, so that no save is missed."""
        if self._fault:
            raise self._fault
        folders = {file.parent for file in files if file.parent.is_dir()}
        if (wanted := files | folders) == self._files or not folders:
            return
        self.close()
        self._files, stop, ready = wanted, Event(), Event()
        names = {str(path) for file in files for path in (file, file.parent)}

        def watch() -> None:
            try:
                for changes in watchfiles.watch(
                    *folders,
                    watch_filter=lambda _, path: path in names,
                    step=_QUIET_MILLISECONDS,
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

    def close(self) -> None:
        if self._watcher:
            self._watcher[1].set()
            self._watcher[0].join()


def _proof_files(grader: Grader, folder: Path, qids: Sequence[str]) -> dict[str, str]:
    with suppress(ProofcheckError):
        submission = load_submission(folder, grader.problem_set)
        proofs = (question for question in grader.problem_set.select(qids) if not question.key)
        return {question.id: submission.proof_file(question) for question in proofs}
    return {}


def results(grader: Grader, folder: Path, qids: Sequence[str]) -> Generator[Result, None, None]:
    """A result now, and one after each save. A check that a save overtakes gives none."""
    folder, saves = folder.resolve(), _Saves()
    grader.proofs.keep_latest()
    try:
        while True:
            # A new event each time: a cancelled check must stay cancelled.
            overtaken = saves.happened = Event()
            proofs = _proof_files(grader, folder, qids)
            names = [f"solve/{grader.problem_set.id}.toml", *proofs.values()]
            saves.follow(frozenset((folder / name).resolve() for name in names))
            with suppress(Cancelled):
                result = grader.check(folder, qids, cancel=overtaken)
                if not overtaken.is_set():
                    yield result
                    _warm(grader, folder, proofs)
            overtaken.wait()
    finally:
        saves.happened.set()
        saves.close()


def _warm(grader: Grader, folder: Path, proofs: dict[str, str]) -> None:
    with suppress(ProofcheckError):
        submission = load_submission(folder, grader.problem_set)
        for qid, name in proofs.items():
            question = grader.problem_set.question(qid)
            if question.lean and (text := submission.read(name)):
                grader.proofs.warm(question, text)
