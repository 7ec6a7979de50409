"""One Lean file in, one verdict out: imports, then the untrusted step, then the judge."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from threading import Event, Thread

from proofcheck.basics.errors import Cancelled, ProofcheckError, ToolError
from proofcheck.basics.reasons import Reason
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import Sheet, Sheets, qids_in
from proofcheck.proofs import imports, judge, lake, tutoring
from proofcheck.proofs.compilers import Compilers
from proofcheck.proofs.feedback import Feedback
from proofcheck.proofs.imports import ImportRefused
from proofcheck.proofs.judge import Finding
from proofcheck.proofs.launch import Launcher, without_snapshot
from proofcheck.proofs.marking import mark
from proofcheck.proofs.recovery import run_steadily
from proofcheck.proofs.report import Message, Report, read_report
from proofcheck.proofs.statement import Statements
from proofcheck.proofs.verdict import FileVerdict, ProofVerdict
from proofcheck.sandbox.limits import cores, spare_megabytes
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Command, Died
from proofcheck.toolchain import store
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import ImportsClash, Snapshot
from proofcheck.toolchain.track import Track

_IDLE_A_CORE, _MEGABYTES_IDLE = 8, 400
_MEGABYTES_TO_SAVE = 4 << 10
# A step that ends this soon after it is overtaken is worth its process, and what that has kept.
_PATIENCE_SECONDS = 0.5


class Route(Enum):
    """How a file is compiled."""

    LAKE = auto()
    FRESH = auto()
    # By a process that stays with the file, from one edit to the next.
    KEPT = auto()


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
        has_room = spare_megabytes() >= _MEGABYTES_TO_SAVE
        if self.unsaved and has_room and self.route is not Route.LAKE:
            from proofcheck.toolchain.saving import save_later

            save_later(self.unsaved)
            self.unsaved = None

    def _snapshot(self, sheet: Sheet, modules: tuple[str, ...]) -> Snapshot:
        return Snapshot(self.installation(sheet.library.track_of(modules)), sheet.library, modules)

    def statements(self, sheet: Sheet) -> Statements:
        own = self._snapshot(sheet, sheet.imports)
        return Statements(Launcher(own, audited=own), sheet)

    def admit(self, sheets: Sheets, modules: tuple[str, ...]) -> tuple[Sheet, Launcher]:
        sheet = imports.sheet_for(sheets, modules)
        asked = self._snapshot(sheet, modules)
        imports.require_known(modules, asked.installation)
        return sheet, imports.launcher_for(self._snapshot(sheet, sheet.imports), asked)

    def warm(self, sheets: Sheets, source: str) -> Command | None:
        """Starts loading the processes that the file seems to need, if the set's snapshot is there.
        Returns the judge's command."""
        with suppress(ImportRefused, ToolError):
            sheet = imports.sheet_for(sheets, modules := scan_imports(source))
            if self._snapshot(sheet, sheet.imports).is_built(sheet.bans):
                _, launcher = self.admit(sheets, modules)
                if self.route is not Route.LAKE:
                    self.compilers.warm(launcher, keep=self.route is Route.KEPT)
                self.pool.warm(command := launcher.judge(sheet.bans))
                return command
        return None

    def read_header(self, sheets: Sheets, source: str, cancel: Event) -> bytes:
        # Any judge reads headers, so one that is loading anyway saves starting another process.
        if command := self.warm(sheets, source):
            with suppress(Died), self.pool.borrow(command) as process:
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
        check = _Check(
            self, sheets, source, _Patient(cancel) if self.route is Route.KEPT else cancel
        )
        return run_steadily(check, lambda trouble: check.whole(check.feedback.stopped(trouble)))


@dataclass
class _Check:
    """One file's way through the steps, which can be tried again."""

    checker: ProofChecker
    sheets: Sheets
    source: str
    cancel: Event
    # Once its imports are known.
    admitted: tuple[Sheet, Launcher] | None = None
    started: float = field(default_factory=time.time)

    @property
    def feedback(self) -> Feedback:
        modules = self.admitted[1].snapshot.imports if self.admitted else scan_imports(self.source)
        return Feedback(self.source, self.sheets, imports.track_of(self.sheets, modules))

    def _signed(self, verdict: FileVerdict) -> FileVerdict:
        if not self.admitted:
            return verdict
        lean = self.admitted[1].installation.toolchain.name
        return replace(verdict, track=self.feedback.track, lean=lean)

    def whole(self, verdict: ProofVerdict) -> FileVerdict:
        """The same for every question."""
        return self._signed(FileVerdict(dict.fromkeys(qids_in(self.sheets), verdict)))

    def run(self) -> FileVerdict:
        header = json.loads(self.checker.read_header(self.sheets, self.source, self.cancel))
        if header["error"]:
            return self.whole(self.feedback.compile_errors([Message(*header["error"])]))
        lines = {item["module"]: item["line"] for item in header["imports"]}
        try:
            if not header["plain"]:
                raise ImportRefused("Use plain `import` lines, with no `module` or `prelude`.")
            self.admitted = self.checker.admit(self.sheets, tuple(lines))
        except ImportRefused as refusal:
            line = lines.get(refusal.module, 1)
            return self.whole(ProofVerdict(Reason.IMPORT, str(refusal), line=line))
        try:
            return self._signed(self._judge(self.source, *self.admitted))
        except Died as death:
            if self.admitted[1].uses_image or not (clash := ImportsClash.reported_in(death.output)):
                raise
            message = f"Two of the imports cannot be used together: {clash}"
            return self.whole(ProofVerdict(Reason.IMPORT, message, "Remove the one you added.", 1))

    def _compile(self, source: str, sheet: Sheet, launcher: Launcher, wanted: list[str]) -> Report:
        # A compiled module does not show which tactics made it.
        with_calls = any(exercise.tactics for exercise in sheet.exercises)
        if self.checker.route is Route.LAKE:
            built = lake.build(launcher, source, wanted, self.cancel)
            if built and not with_calls:
                return built
        asked = tutoring.request_for(sheet, searches=self.checker.searches)
        request = {"source": source, "wanted": wanted, "withCalls": with_calls, "help": asked}
        compilers = self.checker.compilers
        if self.checker.route is Route.KEPT:
            return read_report(compilers.again(launcher, sheet.identity, request, self.cancel))
        return read_report(compilers.once(launcher, request, self.cancel))

    def _judge(self, source: str, sheet: Sheet, launcher: Launcher) -> FileVerdict:
        statements, pool = self.checker.statements(sheet), self.checker.pool
        starter = statements.starter(self.cancel)
        report = self._compile(source, sheet, launcher, starter.wanted)
        exports = {"starter": starter.report.export, "submission": report.export}
        keep = self.checker.route is Route.KEPT
        rulings = judge.rule(launcher, pool, sheet, exports, self.cancel, keep=keep)
        if not launcher.uses_image:
            self.checker.unsaved = launcher.snapshot
        findings = {ruling.finding for ruling in rulings.values()}
        if Finding.LEANS_ON_HOLE in findings and not sheet.is_released:
            exports["reference"] = statements.reference(self.cancel).report.export
            rulings = judge.rule(launcher, pool, sheet, exports, self.cancel)
        verdict = mark(self.feedback, sheet, starter.report, report, rulings)
        lasts = findings.isdisjoint({Finding.TOO_DEEP, Finding.OF_THE_SET})
        return replace(verdict, imports=launcher.snapshot.imports if lasts else None)

    def mend(self, trouble: Exception | None) -> bool:
        installation = self.checker.installation(Track.CORE) if isinstance(trouble, Died) else None
        damaged = [bool(installation and store.discard_if_damaged(installation.judge_folder))]
        if self.admitted:
            sheet, launcher = self.admitted
            with suppress(ToolError):
                damaged.append(self.checker.statements(sheet).discard_if_damaged())
            if launcher.snapshot.imports != sheet.imports:
                damaged.append(launcher.snapshot.discard_if_damaged())
        if not any(damaged) and isinstance(trouble, Died) and not trouble.from_outside:
            damaged.append(not self._imports_get_through())
        if any(damaged):
            self.checker.end_processes()
        return any(damaged)

    def _imports_get_through(self) -> bool:
        """They do not if, say, a library file has changed beneath the snapshot."""
        if not self.admitted:
            return False
        sheet, launcher = self.admitted
        try:
            self._judge(
                "".join(f"import {m}\n" for m in launcher.snapshot.imports), sheet, launcher
            )
        except Died:
            for suspect in (launcher, self.checker.statements(sheet).launcher):
                suspect.snapshot.discard(self.started)
            return False
        return True
