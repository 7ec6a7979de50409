"""The set's own file as the judge needs it, compiled with its own imports, not a student's."""

import json
import re
from contextlib import closing
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from pathlib import Path
from threading import Event

from proofcheck.basics import paths
from proofcheck.basics.errors import StatementFault
from proofcheck.basics.files import digest
from proofcheck.course.problems import Sheet
from proofcheck.proofs.judge import exercises_json
from proofcheck.proofs.launch import Launcher
from proofcheck.proofs.report import Passage, Report, read_report
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.process import Process
from proofcheck.toolchain import store

_KEPT_BYTES = 256 << 20
_TEST = re.compile(r"\s*(/--.*?-/\s*)?(@\[.*?\]\s*)?(#|example\b|theorem\b|lemma\b)", re.S)


@dataclass(frozen=True)
class Statement:
    report: Report
    # What a student's export must hold: the theorems, and all of the file's that they are about.
    wanted: list[str]


class SlipKind(StrEnum):
    TYPO = "typo"
    CLOSES_ITSELF = "closesItself"
    ANSWERS_ITSELF = "answersItself"
    UNGRADED = "ungraded"
    NOT_A_HOLE = "notAHole"
    UNKNOWN_TACTIC = "unknownTactic"
    UNKNOWN_AXIOM = "unknownAxiom"
    UNKNOWN_BAN = "unknownBan"


@dataclass(frozen=True)
class Slip:
    kind: SlipKind
    name: str
    line: int


@dataclass(frozen=True)
class Statements:
    launcher: Launcher
    sheet: Sheet

    def _folder(self, kind: str) -> Path:
        name = digest(self.launcher.snapshot.identity, self.sheet.identity, kind)
        return paths.cache() / "statements" / name

    def discard_if_damaged(self) -> bool:
        folders = map(self._folder, ("starter", "reference"))
        return any(
            [self.launcher.snapshot.discard_if_damaged(), *map(store.discard_if_damaged, folders)]
        )

    def starter(self, cancel: Event) -> Statement:
        starter = self._kept("starter", cancel)
        if starter.report.errors and not self.sheet.is_released:
            self.reference(cancel)  # With the holes filled, the errors must be gone.
        return starter

    def reference(self, cancel: Event) -> Statement:
        return self._kept("reference", cancel)

    def _kept(self, kind: str, cancel: Event) -> Statement:
        def build(folder: Path) -> None:
            (folder / "report").write_bytes(self._compile(kind, cancel))

        reply = (store.ensure(self._folder(kind), build, _KEPT_BYTES) / "report").read_bytes()
        return _statement_in(reply)

    def _compile(self, kind: str, cancel: Event, *, lint: bool = False) -> bytes:
        sheet = self.sheet
        source, gaps = (
            (sheet.starter, sheet.cut.gaps) if kind == "starter" else (sheet.reference, ())
        )
        request = {"source": source, "gaps": gaps, "exercises": exercises_json(sheet), "lint": lint}
        try:
            with closing(Process(self.launcher.elaborator("starter"))) as process:
                reply = process.ask(request, cancel, last=True)
            report = read_report(reply)
        except LimitExceeded as limit:
            raise StatementFault(f"the {kind} of {sheet.name} went past {limit}") from None
        errors = [
            error
            for passage in report.passages
            for error in (*passage.before, *passage.errors)
            if error in passage.before or kind != "starter" or not _is_a_test(passage, sheet)
        ]
        if errors:
            raise StatementFault(
                f"the {kind} of {sheet.name} does not compile, which is the set's fault. "
                f"Its line {errors[0].line}: {errors[0].text}"
            )
        return reply

    def slips(self, cancel: Event) -> list[Slip]:
        listed = json.loads(self._compile("starter", cancel, lint=True))["slips"]
        slips = [Slip(SlipKind(slip["kind"]), slip["name"], slip["line"]) for slip in listed]
        # A ban may name a lemma that only a student's further imports would bring.
        if bans := [slip.name for slip in slips if slip.kind is SlipKind.UNKNOWN_BAN]:
            with closing(Process(self.launcher.name_finder())) as process:
                bans = json.loads(process.ask(bans, cancel, last=True))
        return [one for one in slips if one.kind is not SlipKind.UNKNOWN_BAN or one.name in bans]


@lru_cache(maxsize=16)
def _statement_in(reply: bytes) -> Statement:
    return Statement(read_report(reply), json.loads(reply)["wanted"])


def _is_a_test(passage: Passage, sheet: Sheet) -> bool:
    """Such as `#guard` or a given proof, which may fail until a hole is filled. No statement is
    changed by that."""
    text = "\n".join(sheet.starter.split("\n")[passage.first - 1 : passage.last])
    has_gap = any(passage.first <= line <= passage.last for line in sheet.cut.gaps)
    return not has_gap and _TEST.match(text) is not None
