"""One Lean file in, one outcome out: imports, then the untrusted step, then the judge."""

import json
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from threading import Event

from proofcheck.basics import paths
from proofcheck.basics.errors import StatementFault, ToolError
from proofcheck.basics.files import digest
from proofcheck.course.problems import LeanProblem, Question
from proofcheck.engine.result import Outcome
from proofcheck.proofs import compile, imports
from proofcheck.proofs.compile import Message, Report
from proofcheck.proofs.feedback import Feedback, Verdicts
from proofcheck.proofs.imports import ImportRefused
from proofcheck.proofs.launch import Launcher
from proofcheck.proofs.remembered import Judged
from proofcheck.sandbox import mechanisms
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Command, Died
from proofcheck.toolchain import store, vocabulary
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.vocabulary import Track

_IDLE_PROCESSES = 8


class ProofChecker:
    """Safe to call from several threads, as long as they outlive it: a confined process is ended
    with the thread that started it."""

    def __init__(self, installation: Callable[[Track], Installation], *, use_lake: bool) -> None:
        self._installation = installation
        self._use_lake = use_lake
        self._pool = Pool(_IDLE_PROCESSES)

    def close(self) -> None:
        self._pool.close()

    @cached_property
    def sandbox(self) -> Sandbox:
        return mechanisms.choose()

    def _launcher(self, modules: tuple[str, ...]) -> Launcher:
        return Launcher(self._installation(imports.track_of(modules)), self.sandbox, modules)

    def warm(self, question: Question, source: str) -> Command | None:
        """Starts loading the processes that the file seems to need, if their snapshot is there.
        Returns the judge's command."""
        guess = vocabulary.scan_imports(source)
        with suppress(ImportRefused, ToolError):
            bans = imports.problem_for(question, guess).bans
            launcher = self._launcher(guess)
            imports.require_known(guess, launcher.installation)
            if store.is_sealed(launcher.installation.cleared_folder(guess, bans)):
                if not self._use_lake:
                    self._pool.warm(launcher.compiler())
                self._pool.warm(judge := launcher.judge(bans))
                return judge
        return None

    def check(self, question: Question, source: str, cancel: Event) -> Judged:
        feedback = Feedback(question.id, source)
        try:
            return self._check(question, feedback, cancel)
        except LimitExceeded as limit:
            return Judged(feedback.past_limit(limit), None)
        except Died as death:
            raise ToolError(f"Lean is not working: {death}\nRun `proofcheck doctor`.") from None

    def _check(self, question: Question, feedback: Feedback, cancel: Event) -> Judged:
        header = json.loads(self._read_header(question, feedback.source, cancel))
        lines = {item["module"]: item["line"] for item in header["imports"]}
        modules, track = tuple(lines), imports.track_of(tuple(lines))
        if header["error"]:
            return Judged(feedback.compile_errors((Message(*header["error"]),), track), ())
        try:
            if not header["plain"]:
                raise ImportRefused("Use plain `import` lines, with no `module` or `prelude`.")
            problem = imports.problem_for(question, modules)
            launcher = self._launcher(modules)
            imports.require_known(modules, launcher.installation)
        except ImportRefused as refusal:
            line = lines.get(refusal.module, 1)
            return Judged(feedback.failure("import", str(refusal), line), None)

        def attempt() -> Judged:
            return self._compile_and_judge(launcher, problem, feedback, cancel)

        started = time.time()
        try:
            judged = attempt()
        except Died:
            for suspect in {modules, vocabulary.scan_imports(problem.starter)}:
                launcher.installation.distrust(suspect, started)
            self._pool.close()
            judged = attempt()
        outcome = replace(judged.outcome, track=track, lean=launcher.installation.toolchain.name)
        return replace(judged, outcome=outcome)

    def _read_header(self, question: Question, source: str, cancel: Event) -> bytes:
        # Any judge reads headers, so one that is loading anyway saves starting another process.
        if command := self.warm(question, source):
            with suppress(Died), self._pool.borrow(command) as judge:
                return judge.ask({"header": source}, cancel)
        with self._pool.borrow(self._launcher(()).header_reader()) as reader:
            return reader.ask({"header": source}, cancel)

    def _compile_and_judge(
        self, launcher: Launcher, problem: LeanProblem, feedback: Feedback, cancel: Event
    ) -> Judged:
        statement = self._statement(problem, cancel)

        def run(source: str) -> tuple[Report, Verdicts]:
            if self._use_lake:
                report = compile.with_lake(launcher, source, problem.theorems, cancel)
            else:
                report = compile.from_snapshot(
                    launcher, self._pool, source, problem.theorems, cancel
                )
            request = {
                "theorems": problem.theorems,
                "statement": statement,
                "submission": report.export,
            }
            with self._pool.borrow(launcher.judge(problem.bans)) as judge:
                verdicts = json.loads(judge.ask(request, cancel))
            if isinstance(verdicts, str):
                raise StatementFault(f"the set is at fault: {verdicts}")
            return report, dict(zip(problem.theorems, verdicts, strict=True))

        for is_retry in (False, True):
            try:
                report, verdicts = run(feedback.source)
            except Died as death:
                if death.from_outside:
                    raise
                if is_retry:
                    return Judged(_stopped_early(feedback, death), None)
            else:
                # Under Lake, a damaged library shows as an error in the file's first line.
                if is_retry or not (self._use_lake and any(e.line == 1 for e in report.errors)):
                    break
            # The file is blamed only if its imports alone get through, and it then fails again.
            control, _ = run("".join(f"import {module}\n" for module in launcher.imports))
            if control.errors:
                raise Died(1, control.errors[0].text)
        outcome = feedback.outcome(report, verdicts, imports.track_of(launcher.imports))
        return Judged(outcome, None if outcome.reason == "limit" else launcher.imports)

    def _statement(self, problem: LeanProblem, cancel: Event) -> str:
        """The export of the starter file, compiled with its own imports, not the student's."""
        launcher = self._launcher(vocabulary.scan_imports(problem.starter))

        def build(folder: Path) -> None:
            try:
                report = compile.from_snapshot(
                    launcher, self._pool, problem.starter, problem.theorems, cancel
                )
            except LimitExceeded as limit:
                raise StatementFault(f"the set's own statement went past {limit}") from None
            if report.errors:
                first = report.errors[0]
                raise StatementFault(
                    f"the starter file for {problem.theorems[0]} does not compile, which is the "
                    f"set's fault. Line {first.line}: {first.text}"
                )
            (folder / "export").write_bytes(report.export.encode())

        name = digest(
            launcher.installation.identity(launcher.imports), problem.starter, problem.theorems
        )
        folder = store.ensure(paths.cache() / "statements" / name, build)
        return (folder / "export").read_bytes().decode()


def _stopped_early(feedback: Feedback, death: Died) -> Outcome:
    if "stack overflow" in death.output.lower() or "out of memory" in death.output.lower():
        return feedback.past_limit("the limit on stack and memory")
    return feedback.failure(
        "compile-error",
        "The file made Lean stop before its theorems were checked.",
        advice="Remove any `#eval` or `run_cmd` that ends or disturbs the process.",
    )
