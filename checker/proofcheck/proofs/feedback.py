"""Putting a proof's verdict into words that a student can act on."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from textwrap import indent
from typing import Any

from proofcheck.engine.result import Note, Outcome, Status
from proofcheck.proofs import advice
from proofcheck.proofs.compile import Message, Report
from proofcheck.toolchain.vocabulary import Track

_MOST_NOTES = 8
# Which theorem's fault is named: a missing import first, and an unfinished proof last.
_MILDNESS = {"import": 0, "sorry": 2}

# The judge's verdict on each required theorem.
Verdicts = Mapping[str, Mapping[str, Any]]


@dataclass(frozen=True)
class Feedback:
    qid: str
    source: str

    def failure(self, reason: str, message: str, line: int | None = None, **more: Any) -> Outcome:
        return Outcome(self.qid, Status.FAIL, reason, message, line=line, **more)

    def past_limit(self, limit: object) -> Outcome:
        return self.failure(
            "limit",
            f"The file went past {limit}.",
            advice="Look for an `#eval`, `decide` or `repeat` that does far too much.",
        )

    def _note(self, message: Message, help_line: str = "") -> Note:
        lines = self.source.split("\n")
        source = lines[message.line - 1][:300] if 0 < message.line <= len(lines) else ""
        return Note(message.line, advice.shorten(message.text), source, message.column, help_line)

    def _line_of(self, name: str) -> int | None:
        """Where `name` seems to be declared. Only ever shown, never judged by."""
        last = re.escape(name.rpartition(".")[2])
        pattern = rf"^[^\n-]*\b(theorem|lemma|def|axiom|opaque) +([\w.]*\.)?{last}(?![\w'.])"
        lines = enumerate(self.source.split("\n"), 1)
        return next((n for n, line in lines if re.match(pattern, line[:300])), None)

    def compile_errors(self, errors: tuple[Message, ...], track: Track) -> Outcome:
        lines = self.source.split("\n")
        # An unknown tactic leaves its goal unsolved too, which Lean reports first, at `by`.
        ordered = sorted(errors, key=lambda e: (e.text.startswith("unsolved goals"), e.line))
        notes = [self._note(e, advice.for_error(e, lines, track)) for e in ordered[:_MOST_NOTES]]
        first = notes[0]
        return self.failure(
            "compile-error", first.text, first.line, advice=first.advice, notes=tuple(notes)
        )

    def outcome(self, report: Report, verdicts: Verdicts, track: Track) -> Outcome:
        faults = {name: v for name, v in verdicts.items() if v["reason"] != "proved"}
        proved = tuple(name for name in verdicts if name not in faults)
        # A missing import is the cause of whatever errors there are.
        if report.errors and not any(v["reason"] == "import" for v in faults.values()):
            return replace(self.compile_errors(report.errors, track), proved=proved)
        if not faults:
            return Outcome(self.qid, Status.PASS, proved=proved)
        name = min(faults, key=lambda name: _MILDNESS.get(faults[name]["reason"], 1))
        if faults[name]["reason"] == "sorry":
            return replace(self._unfinished(faults, report), proved=proved)
        return replace(self._fault(name, faults[name]), proved=proved)

    def _unfinished(self, faults: Verdicts, report: Report) -> Outcome:
        lines = sorted({line for verdict in faults.values() for line in verdict["sorryLines"]})
        notes = [
            self._note(goal)
            for line in lines[:_MOST_NOTES]
            for goal in [g for g in report.goals if g.line == line][:3] or [Message(line, "")]
        ]
        sentences = [f"{name} rests on `sorry`{_route(v['path'])}." for name, v in faults.items()]
        line = lines[0] if lines else self._line_of(next(iter(faults)))
        return self.failure("sorry", " ".join(sentences), line, notes=tuple(notes))

    def _fault(self, name: str, verdict: Mapping[str, Any]) -> Outcome:
        reason, path, line = verdict["reason"], verdict["path"], self._line_of(name)
        culprit = path[-1] if path else ""
        if reason == "limit":
            return self.past_limit("the limit on how deeply terms may nest")
        if reason == "import":
            message = f"The statement of {name} needs {culprit}, which the file does not import."
            help_line, line = "Keep the imports of the starter file.", 1
        elif reason == "theorem-missing":
            message = f"The file has no theorem named {name}."
            help_line = "Keep the name from the starter file, outside any namespace."
        elif reason == "statement-changed":
            message = (
                f"{name} is not the statement that was set.\nThe set's:\n"
                f"{indent(verdict['expected'], '  ')}\nYours:\n{indent(verdict['found'], '  ')}"
            )
            help_line = (
                "Restore the statement. A `variable`, instance or notation above it can change "
                "it too, and so can a definition of your own, shown as `yours.`"
            )
        elif reason == "axiom":
            message = f"{name} rests on the axiom {culprit}{_route(path)}."
            help_line = (
                "`native_decide` and `bv_decide` trust the compiler, not the kernel. Use `decide`."
                if re.search(r"native|ofReduce|trustCompiler", culprit)
                else "Prove it. Only propext, Classical.choice and Quot.sound may be assumed."
            )
            line = self._line_of(culprit) or line
        elif reason == "banned":
            message = f"{name} rests on {culprit}{_route(path)}, which this question bans."
            help_line = "That lemma is the exercise itself. Argue from the definitions."
        else:
            cause = f"{culprit}: {verdict['detail']}" if culprit else verdict["detail"]
            message = f"Lean's kernel refuses what {name} rests on.\n{advice.shorten(cause)}"
            help_line = "Remove anything that adds declarations without the kernel's check."
        return self.failure(reason, message, line, advice=help_line)


def _route(path: list[str]) -> str:
    return f" (through {' → '.join(path[1:-1][:12])})" if len(path) > 2 else ""
