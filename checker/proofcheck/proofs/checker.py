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
from proofcheck.proofs import compile, imports, judge, tutoring
from proofcheck.proofs.feedback import Feedback
from proofcheck.proofs.imports import ImportRefused
from proofcheck.proofs.judge import Finding
from proofcheck.proofs.launch import Launcher, without_snapshot
from proofcheck.proofs.marking import mark
from proofcheck.proofs.recovery import run_steadily
from proofcheck.proofs.report import Message, Report
from proofcheck.proofs.statement import Statements
from proofcheck.proofs.verdict import FileVerdict, ProofVerdict
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Command, Died
from proofcheck.toolchain import store
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import ImportsClash, Snapshot
from proofcheck.toolchain.track import Track

_IDLE_PROCESSES = 8


class Route(Enum):
    """How a file is compiled."""

    LAKE = auto()
    FRESH = auto()
    # By a process that stays with the file, from one edit to the next.
    KEPT = auto()


class ProofChecker:
    """Safe to call from any thread."""

    def __init__(
        self, installation: Callable[[Track], Installation], route: Route, searches: bool = True
    ) -> None:
        self.searches = searches
        self.installation = installation
        self.route = route
        self.use_lake = route is Route.LAKE
        self.pool = Pool(_IDLE_PROCESSES)

    def close(self) -> None:
        self.pool.close()

    def _launcher(self, sheet: Sheet, modules: tuple[str, ...]) -> Launcher:
        installation = self.installation(sheet.library.track_of(modules))
        return Launcher(Snapshot(installation, sheet.library, modules))

    def statements(self, sheet: Sheet) -> Statements:
        return Statements(self._launcher(sheet, sheet.imports), sheet)

    def admit(self, sheets: Sheets, modules: tuple[str, ...]) -> tuple[Sheet, Launcher]:
        sheet = imports.sheet_for(sheets, modules)
        launcher = self._launcher(sheet, modules)
        imports.require_known(modules, launcher.installation)
        return sheet, launcher

    def warm(self, sheets: Sheets, source: str) -> Command | None:
        """Starts loading the processes that the file seems to need, if their snapshot is there.
        Returns the judge's command."""
        with suppress(ImportRefused, ToolError):
            sheet, launcher = self.admit(sheets, scan_imports(source))
            if launcher.snapshot.is_built(sheet.bans):
                if not self.use_lake:
                    self.pool.warm(launcher.elaborator("compile"))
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
            self.admit(sheets, scan_imports(source))[1].snapshot.compile_library()

    def check(self, sheets: Sheets, source: str, cancel: Event) -> FileVerdict:
        """Judges every question of the file, on the track that its imports choose."""
        check = _Check(self, sheets, source, cancel)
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
        except ImportsClash as clash:
            self.checker.statements(self.admitted[0]).starter(self.cancel)  # Or it is the set's.
            message = f"Two of the imports cannot be used together: {clash}"
            return self.whole(ProofVerdict(Reason.IMPORT, message, "Remove the one you added.", 1))

    def _compile(self, source: str, sheet: Sheet, launcher: Launcher, wanted: list[str]) -> Report:
        # A compiled module does not show which tactics made it.
        with_calls = any(exercise.tactics for exercise in sheet.exercises)
        if self.checker.use_lake:
            built = compile.with_lake(launcher, source, wanted, self.cancel)
            if built and not with_calls:
                return built
        pool, asked = self.checker.pool, tutoring.request_for(sheet, searches=self.checker.searches)
        return compile.from_snapshot(
            launcher, pool, source, wanted, self.cancel, with_calls=with_calls, help=asked
        )

    def _judge(self, source: str, sheet: Sheet, launcher: Launcher) -> FileVerdict:
        statements, pool = self.checker.statements(sheet), self.checker.pool
        starter = statements.starter(self.cancel)
        report = self._compile(source, sheet, launcher, starter.wanted)
        exports = {"starter": starter.report.export, "submission": report.export}
        rulings = judge.rule(launcher, pool, sheet, exports, self.cancel)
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
            self.checker.pool.close()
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
