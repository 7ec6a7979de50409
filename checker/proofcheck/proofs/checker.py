"""One Lean file in, one verdict out. The checker owns the processes that this takes."""

import time
from collections.abc import Callable
from contextlib import suppress
from threading import Event, Thread
from typing import TYPE_CHECKING

from proofcheck.basics.errors import Cancelled, ProofcheckError, ToolError
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import Sheet, Sheets
from proofcheck.proofs import imports
from proofcheck.proofs.compilers import Compilers
from proofcheck.proofs.imports import ImportRefused
from proofcheck.proofs.launch import Launcher, without_snapshot
from proofcheck.proofs.route import Route
from proofcheck.proofs.verdict import FileVerdict
from proofcheck.sandbox.limits import cores, spare_megabytes
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Died
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot
from proofcheck.toolchain.track import Track

if TYPE_CHECKING:
    from proofcheck.proofs.statement import Statements

_IDLE_A_CORE, _MEGABYTES_IDLE = 8, 400
# A step that ends this soon after it is overtaken is worth its process, and what that has kept.
_PATIENCE_SECONDS = 0.5


class _Patient(Event):
    """Set some time after `cancel` is first seen to be."""

    def __init__(self, cancel: Event) -> None:
        super().__init__()
        self._cancel = cancel
        self._due: float | None = None

    def is_set(self) -> bool:
        if self._due is None and self._cancel.is_set():
            self._due = time.monotonic() + _PATIENCE_SECONDS
        return self._due is not None and time.monotonic() > self._due


class ProofChecker:
    """Safe to call from any thread."""

    def __init__(
        self, installation: Callable[[Track], Installation], route: Route, searches: bool = True
    ) -> None:
        self.installation = installation
        self.route = route
        self.searches = searches
        self.pool = Pool(max(2, min(_IDLE_A_CORE * cores(), spare_megabytes() // _MEGABYTES_IDLE)))
        self.compilers = Compilers(self.pool)
        # The last list of imports that was judged with no snapshot.
        self.unsaved: Snapshot | None = None

    def end_processes(self) -> None:
        self.compilers.close()
        self.pool.close()

    def close(self) -> None:
        self.end_processes()
        if self.unsaved and self.route is not Route.LAKE:
            from proofcheck.toolchain.saving import save_later

            save_later(self.unsaved)
            self.unsaved = None

    def _snapshot(self, sheet: Sheet, modules: tuple[str, ...]) -> Snapshot:
        return Snapshot(self.installation(sheet.library.track_of(modules)), sheet.library, modules)

    def statements(self, sheet: Sheet, own: Snapshot | None = None) -> "Statements":
        from proofcheck.proofs.statement import Statements

        own = own or self._snapshot(sheet, sheet.imports)
        return Statements(Launcher(own, audited=own), sheet)

    def admit(self, sheets: Sheets, modules: tuple[str, ...]) -> tuple[Sheet, Launcher]:
        sheet = imports.sheet_for(sheets, modules)
        return sheet, self._launcher(sheet, self._snapshot(sheet, sheet.imports), modules)

    def _launcher(self, sheet: Sheet, own: Snapshot, modules: tuple[str, ...]) -> Launcher:
        asked = self._snapshot(sheet, modules)
        imports.require_known(modules, asked.installation)
        return imports.launcher_for(own, asked)

    def warm(self, sheets: Sheets, source: str) -> tuple[Sheet, Launcher] | None:
        """Starts loading the processes that the file seems to need, if the set's snapshot is there.
        Returns what its imports seem to choose."""
        with suppress(ImportRefused, ToolError):
            sheet = imports.sheet_for(sheets, modules := scan_imports(source))
            if (own := self._snapshot(sheet, sheet.imports)).is_built(sheet.bans):
                launcher = self._launcher(sheet, own, modules)
                if self.route is not Route.LAKE:
                    self.compilers.warm(launcher, keep=self.route is Route.KEPT)
                self.pool.warm(launcher.judge(sheet.bans))
                return sheet, launcher
        return None

    def read_header(
        self, sheets: Sheets, source: str, guess: tuple[Sheet, Launcher] | None, cancel: Event
    ) -> bytes:
        # Any judge reads headers, so one that is loading anyway saves starting another process.
        # One that does the imports itself would keep the file waiting, and others from using it.
        if guess and guess[1].uses_image:
            with suppress(Died), self.pool.borrow(guess[1].judge(guess[0].bans)) as process:
                return process.ask({"header": source}, cancel)
        if not (core := self.installation(Track.CORE)).has_judge():
            Thread(target=self._compile_library, args=(sheets, source)).start()
        with self.pool.borrow(without_snapshot(core, "headers")) as reader:
            return reader.ask({"header": source}, cancel)

    def _compile_library(self, sheets: Sheets, source: str) -> None:
        """Beside the judge's build. Whatever goes wrong is met again when the library is needed."""
        with suppress(ImportRefused, ProofcheckError, Cancelled, OSError):
            sheet = imports.sheet_for(sheets, scan_imports(source))
            self._snapshot(sheet, sheet.imports).compile_library()

    def check(self, sheets: Sheets, source: str, cancel: Event) -> FileVerdict:
        """Judges every question of the file, on the track that its imports choose."""
        guess = self.warm(sheets, source)
        # Imported only now, while Lean starts.
        from proofcheck.proofs.recovery import run_steadily
        from proofcheck.proofs.steps import Steps

        cancel = _Patient(cancel) if self.route is Route.KEPT else cancel
        steps = Steps(
            self, sheets, source, cancel, guess, may_take_shortcut=self.route is not Route.LAKE
        )
        return run_steadily(steps, lambda trouble: steps.whole(steps.feedback.stopped(trouble)))
