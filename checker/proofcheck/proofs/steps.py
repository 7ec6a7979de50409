"""One file's way to its verdict: imports, then the untrusted step, then the judge."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from threading import Event
from typing import TYPE_CHECKING

from proofcheck.basics.errors import ToolError
from proofcheck.basics.reasons import Reason
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import Sheet, Sheets, qids_in, track_for
from proofcheck.proofs import judge, lake, shortcut, tutoring
from proofcheck.proofs.feedback import Feedback
from proofcheck.proofs.imports import ImportRefused
from proofcheck.proofs.judge import Finding
from proofcheck.proofs.launch import Launcher
from proofcheck.proofs.marking import mark
from proofcheck.proofs.report import Message, Report, read_report
from proofcheck.proofs.route import Route
from proofcheck.proofs.verdict import FileVerdict, ProofVerdict
from proofcheck.sandbox.process import Died
from proofcheck.toolchain import store
from proofcheck.toolchain.snapshot import ImportsClash
from proofcheck.toolchain.track import Track

if TYPE_CHECKING:
    from proofcheck.proofs.checker import ProofChecker


@dataclass
class Steps:
    """They can be tried again."""

    checker: "ProofChecker"
    sheets: Sheets
    source: str
    cancel: Event
    # What its imports seem to choose. Only the first attempt has this, as builds may be mended.
    guess: tuple[Sheet, Launcher] | None
    # Once its imports are known.
    admitted: tuple[Sheet, Launcher] | None = None
    # Only the first attempt may take it.
    may_take_shortcut: bool = True
    started: float = field(default_factory=time.time)

    @property
    def feedback(self) -> Feedback:
        modules = self.admitted[1].snapshot.imports if self.admitted else scan_imports(self.source)
        return Feedback(self.source, self.sheets, track_for(self.sheets, modules))

    def _signed(self, verdict: FileVerdict) -> FileVerdict:
        if not self.admitted:
            return verdict
        lean = self.admitted[1].installation.toolchain.name
        return replace(verdict, track=self.feedback.track, lean=lean)

    def whole(self, verdict: ProofVerdict) -> FileVerdict:
        """The same for every question."""
        return self._signed(FileVerdict(dict.fromkeys(qids_in(self.sheets), verdict)))

    def run(self) -> FileVerdict:
        guess, self.guess = self.guess, None
        header = json.loads(self.checker.read_header(self.sheets, self.source, guess, self.cancel))
        if header["error"]:
            return self.whole(self.feedback.compile_errors([Message(*header["error"])]))
        lines = {item["module"]: item["line"] for item in header["imports"]}
        try:
            if not header["plain"]:
                raise ImportRefused("Use plain `import` lines, with no `module` or `prelude`.")
            if not guess or tuple(lines) != scan_imports(self.source):
                guess = self.checker.admit(self.sheets, tuple(lines))
            self.admitted = guess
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

    def _compile(
        self, source: str, sheet: Sheet, launcher: Launcher, wanted: list[str], *, is_short: bool
    ) -> Report:
        # A compiled module does not show which tactics made it.
        with_calls = any(exercise.tactics for exercise in sheet.exercises)
        if self.checker.route is Route.LAKE:
            built = lake.build(launcher, source, wanted, self.cancel)
            if built and not with_calls:
                return built
        asked = tutoring.request_for(sheet, searches=self.checker.searches)
        request = {"source": source, "wanted": wanted, "withCalls": with_calls, "help": asked}
        request["shortcut"] = is_short
        compilers = self.checker.compilers
        if self.checker.route is Route.KEPT:
            return read_report(compilers.again(launcher, sheet.identity, request, self.cancel))
        return read_report(compilers.once(launcher, request, self.cancel))

    def _judge(self, source: str, sheet: Sheet, launcher: Launcher) -> FileVerdict:
        statements, pool = self.checker.statements(sheet, launcher.audited), self.checker.pool
        starter = statements.starter(self.cancel)
        is_short = self.may_take_shortcut and shortcut.is_open(source, launcher.snapshot)
        self.may_take_shortcut = False
        report = self._compile(source, sheet, launcher, starter.wanted, is_short=is_short)
        exports = {"starter": starter.report.export, "submission": report.export}
        keep = self.checker.route is Route.KEPT
        rule = partial(judge.rule, launcher, pool, sheet, exports, self.cancel, shortcut=is_short)
        rulings = rule(keep=keep)
        if not launcher.uses_image:
            self.checker.unsaved = launcher.snapshot
        findings = {ruling.finding for ruling in rulings.values()}
        if Finding.LEANS_ON_HOLE in findings and not sheet.is_released:
            exports["reference"] = statements.reference(self.cancel).report.export
            rulings = rule()
        if is_short and shortcut.has_failed(rulings.values()):
            return self._judge(source, sheet, launcher)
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
