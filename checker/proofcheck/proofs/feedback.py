"""Putting a proof's verdict into words that a student can act on."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from textwrap import indent

from proofcheck.basics.reasons import Reason
from proofcheck.course.problems import Exercise, Sheets
from proofcheck.proofs import advice
from proofcheck.proofs.judge import Finding, Ruling
from proofcheck.proofs.notes import Annotator
from proofcheck.proofs.report import Message, Report
from proofcheck.proofs.verdict import ProofVerdict
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.process import Died
from proofcheck.toolchain.track import Track

_MOST_NOTES = 8


@dataclass(frozen=True)
class Feedback:
    source: str
    sheets: Sheets
    track: Track
    # Once the file is compiled.
    report: Report = field(default_factory=lambda: Report(""))

    @cached_property
    def annotator(self) -> Annotator:
        return Annotator(self.source, self.sheets, self.track, self.report)

    @cached_property
    def words(self) -> str:
        """The source, with one space after each of its words."""
        return f"{' '.join(self.source.split())} "

    def line_of(self, name: str) -> int | None:
        return self.annotator.line_of(name)

    def compile_errors(self, errors: Sequence[Message]) -> ProofVerdict:
        notes = self.annotator.on_errors(errors, _MOST_NOTES)
        first = notes[0]
        return ProofVerdict(Reason.COMPILE_ERROR, first.text, first.advice, first.line, notes)

    def stopped(self, trouble: Died | LimitExceeded) -> ProofVerdict:
        if isinstance(trouble, LimitExceeded):
            return _past_limit(trouble)
        if re.search("stack overflow|out of memory", trouble.output, re.I):
            return _past_limit("the limit on stack and memory")
        return ProofVerdict(
            Reason.COMPILE_ERROR,
            "The file made Lean stop before its theorems were checked.",
            "Remove any `#eval` or `run_cmd` that ends or disturbs the process.",
        )

    def unfinished(self, faults: Mapping[str, Ruling]) -> ProofVerdict:
        lines = sorted({line for ruling in faults.values() for line in ruling.sorry_lines})
        notes = tuple(
            note for line in lines[:_MOST_NOTES] for note in self.annotator.on_sorries(line)
        )
        sentences = [
            f"{name} rests on `sorry`{_route(r.path, name)}." for name, r in faults.items()
        ]
        line = lines[0] if lines else self.line_of(next(iter(faults)))
        return ProofVerdict(Reason.SORRY, " ".join(sentences), line=line, notes=notes)

    def waiting_for(self, assumes: Sequence[str]) -> ProofVerdict:
        message = f"It earns its points, and passes once you have proved {', '.join(assumes)}."
        return ProofVerdict(Reason.SORRY, message, line=self.line_of(assumes[0]))

    def banned_tactic(self, name: str, call: Message) -> ProofVerdict:
        message = f"The proof of {name} calls `{call.text}`, which this question bans."
        return ProofVerdict(Reason.BANNED, message, "Take that step by hand.", call.line)

    def fault(self, exercise: Exercise, name: str, ruling: Ruling) -> ProofVerdict:
        path, line = ruling.path, self.line_of(name)
        culprit, route = path[-1] if path else "", _route(path, name)
        match ruling.finding:
            case Finding.OF_THE_SET:
                cause = (
                    f"the statement of {name} rests on {culprit}, which its question does not allow"
                    if path
                    else f"its Lean file has no theorem {name}"
                )
                return ProofVerdict(Reason.KERNEL, set_fault=f"the set is at fault: {cause}")
            case Finding.TOO_DEEP:
                return _past_limit("the limit on how deeply terms may nest")
            case Finding.NOT_IMPORTED:
                return ProofVerdict(
                    Reason.IMPORT,
                    f"The statement of {name} needs the set's {culprit}, which the file does not "
                    "import.",
                    "Keep the imports of the starter file, and use their definitions, not copies.",
                    1,
                )
            case Finding.MISSING:
                help_line = "Keep the name from the starter file, and its namespace if it has one."
                message = f"The file has no theorem named {name}."
                return ProofVerdict(Reason.THEOREM_MISSING, message, help_line, line)
            case Finding.CHANGED:
                return self._changed(name, ruling)
            case Finding.AXIOM:
                allowed = f"Only {', '.join(exercise.axioms)}" if exercise.axioms else "No axiom"
                help_line = (
                    "`native_decide` and `bv_decide` trust the compiler, not the kernel. "
                    "Use `decide`."
                    if re.search(r"native|ofReduce|trustCompiler", culprit)
                    else f"{allowed} may be assumed here. Prove it without."
                )
                message = f"{name} rests on the axiom {culprit}{route}."
                return ProofVerdict(Reason.AXIOM, message, help_line, self.line_of(culprit) or line)
            case Finding.BANNED:
                message = f"{name} rests on {culprit}{route}, which this question bans."
                help_line = "That lemma is the exercise itself. Argue from the definitions."
                return ProofVerdict(Reason.BANNED, message, help_line, line)
            case Finding.NOT_LITERAL:
                return ProofVerdict(
                    Reason.NOT_LITERAL,
                    f"{culprit} must be a plain value, not an expression that works one out.",
                    "Use only numerals, constructors such as `true`, signs and fractions.",
                    self.line_of(culprit),
                )
            case Finding.LEANS_ON_HOLE:
                return ProofVerdict(
                    Reason.SORRY,
                    f"{name} uses {path[0]}, which is unproved, and also how you defined "
                    f"{culprit}. For your {culprit}, {path[0]} might be false.",
                    f"Prove {path[0]}, or use only theorems about {culprit}, not its definition.",
                    line,
                )
            case _:
                cause = f"{culprit}: {ruling.detail}" if culprit else ruling.detail
                message = f"Lean's kernel refuses what {name} rests on.\n{advice.shorten(cause)}"
                help_line = "Remove anything that adds declarations without the kernel's check."
                return ProofVerdict(Reason.KERNEL, message, help_line, line)

    def _changed(self, name: str, ruling: Ruling) -> ProofVerdict:
        (culprit,) = ruling.path
        if culprit == name:
            message = f"{name} is not the statement that was set."
            help_line = (
                "Restore the statement. A `variable`, instance or notation above it can change "
                "it too, and so can a definition of your own, shown as `yours.`"
            )
        else:
            message = f"{name} is about {culprit}, which is missing or not as it was set."
            help_line = f"Restore {culprit} from the starter file, but for what was left to you."
        if ruling.expected:
            message += f"\nThe set's:\n{indent(ruling.expected, '  ')}"
            message += f"\nYours:\n{indent(ruling.found, '  ')}"
        line = self.line_of(culprit) or self.line_of(name)
        return ProofVerdict(Reason.STATEMENT_CHANGED, message, help_line, line)


def _past_limit(limit: object) -> ProofVerdict:
    help_line = "Look for an `#eval`, `decide` or `repeat` that does far too much."
    return ProofVerdict(Reason.LIMIT, f"The file went past {limit}.", help_line)


def _route(path: list[str], theorem: str) -> str:
    between = [name for name in path[:-1] if name != theorem]
    return f" (through {' → '.join(between[:12])})" if between else ""
