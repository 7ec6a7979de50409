"""What is shown at the lines of a file: its errors, its goals, and what Lean printed."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from proofcheck.course.problems import Sheets
from proofcheck.proofs import advice, goals, lacks, mistakes
from proofcheck.proofs.mistakes import Site
from proofcheck.proofs.report import Message, Remark, Report
from proofcheck.proofs.verdict import Note, NoteKind
from proofcheck.toolchain.track import Track

_MOST_AT_A_PLACE = 3
_LONGEST_OUTPUT = 40
_DECLARES = re.compile(
    r"[^\n-]*?\b(?:theorem|lemma|def|abbrev|instance|inductive|structure|class|axiom|opaque) +"
    r"([\w'!?.«»]+)"
)
# A `ring` that fails suggests `ring_nf`, whatever is wrong, and a broken file can trip Lean up.
_UNASKED = re.compile(r"The `ring` tactic failed to close the goal|^PANIC at (_private\.)?Lean\.")
# What Lean says of the half of a step that it could read.
_OF_A_FRAGMENT = ("Missing cases:", "elaboration function for", "Invalid `end`")


@dataclass(frozen=True)
class Annotator:
    source: str
    sheets: Sheets
    track: Track
    report: Report

    @cached_property
    def _lines(self) -> list[str]:
        return self.source.split("\n")

    @cached_property
    def _code(self) -> list[str]:
        return [re.split("(?<!/)--", line[:1000].rstrip("\r"))[0] for line in self._lines]

    @cached_property
    def _declared(self) -> list[tuple[str, int]]:
        found = (_DECLARES.match(line[:300]) for line in self._lines)
        return [(f".{one[1].rstrip('.')}", number) for number, one in enumerate(found, 1) if one]

    def line_of(self, name: str) -> int | None:
        """Where `name` seems to be declared. No mark is given by it."""
        fitting = [(written, n) for written, n in self._declared if f".{name}".endswith(written)]
        return max(fitting, key=lambda fit: len(fit[0]))[1] if fitting else None

    def _source_at(self, line: int) -> str:
        return self._lines[line - 1][:300] if 0 < line <= len(self._lines) else ""

    def _remarks(self, kind: NoteKind) -> list[Remark]:
        return [remark for remark in self.report.remarks if remark.kind is kind]

    @cached_property
    def _on_errors(self) -> dict[tuple[int, int | None], Remark]:
        return {(one.line, one.column): one for one in self._remarks(NoteKind.ERROR)}

    def _remark_on(self, error: Message) -> Remark | None:
        """One of these has no goal of its own, and may share its place with another error."""
        has_none = mistakes.is_syntax(error) or error.text.startswith("No goals")
        return None if has_none else self._on_errors.get((error.line, error.column))

    def _site(self, error: Message) -> Site:
        remark = self._remark_on(error)
        stop, left = (remark.stop, remark.goals) if remark else ((), ())
        is_core = self.track is Track.CORE
        return Site(error, self._code, stop, left, is_core, Track.MATHLIB in self.sheets)

    @cached_property
    def _commands(self) -> dict[Message, int]:
        """What Lean could not read after a command counts as part of that command."""
        numbers: dict[Message, int] = {}
        for number, passage in enumerate(self.report.passages):
            numbers |= dict.fromkeys(passage.before, number - 1)
            is_debris = passage.before and not passage.names
            for error in passage.errors:
                numbers[error] = number - bool(is_debris and error.text.startswith(_OF_A_FRAGMENT))
        return numbers

    @cached_property
    def echoes(self) -> set[Message]:
        """The errors that only follow from another."""
        errors = sorted(self._commands, key=self._commands.__getitem__)
        groups = (list(group) for _, group in groupby(errors, self._commands.get))
        return {error for group in groups for error in set(group) - set(self._causes(group))}

    def _causes(self, errors: Sequence[Message]) -> list[Message]:
        """Of the errors of one command."""
        unread = {error.line for error in errors if mistakes.is_syntax(error)}
        causes: dict[object, Message] = {}
        for error in sorted(errors, key=lambda one: (one.line, one.column or 0))[:60]:
            remark, site = self._remark_on(error), self._site(error)
            is_fragment = error.line in unread or (unread and error.text.startswith(_OF_A_FRAGMENT))
            if not mistakes.is_syntax(error) and (is_fragment or (remark and remark.follows)):
                continue
            causes.setdefault(site.unknown or error.line, error)
            if mistakes.spoils_the_rest(site):
                break
        return list(causes.values()) or list(errors[:1])

    def _goals_where_cut(self, error: Message) -> tuple[str, ...]:
        """Where Lean cannot read on, it reports the goals that it has got to as unsolved."""
        same = (
            one for one, number in self._commands.items() if number == self._commands.get(error)
        )
        left = (self._remark_on(one) for one in same if one.text.startswith("unsolved goals"))
        cut = [one for one in left if one and one.follows and mistakes.is_syntax(error)]
        return max(cut, key=lambda one: (one.stop, one.line, one.column)).goals if cut else ()

    def on_errors(self, errors: Iterable[Message], most: int) -> tuple[Note, ...]:
        """A goal that has just been shown is not shown again."""
        ordered = sorted(errors, key=lambda one: (one.line, one.column or 0))
        notes, last_goal = [], ""
        for error in ([one for one in ordered if one not in self.echoes] or ordered)[:most]:
            remark = self._remark_on(error)
            goal = goals.show(remark.goals if remark else self._goals_where_cut(error))
            sheet, site = self.sheets.get(self.track), self._site(error)
            found = remark.counterexample if remark and not mistakes.cause_of(site) else None
            note = Note(
                error.line,
                advice.shorten(remark.text if remark else error.text),
                self._source_at(error.line),
                error.column,
                advice.for_error(site, remark, sheet, self.line_of),
                goal="" if goal == last_goal else goal,
                counterexample=found.values if found else {},
            )
            notes.append(note)
            last_goal = goal
        return tuple(notes)

    def on_goal(self, remark: Remark) -> Note:
        found = remark.counterexample
        return Note(
            remark.line,
            goals.show(remark.goals),
            self._source_at(remark.line),
            advice=lacks.for_counterexample(found, remark.goals) if found else "",
            kind=NoteKind.GOAL,
            counterexample=found.values if found else {},
        )

    def on_sorries(self, line: int) -> list[Note]:
        # `apply?` leaves a `sorry` too, which is not written.
        admitted = [one for one in self._remarks(NoteKind.OUTPUT) if one.line == line and one.goals]
        written = [one for one in self._remarks(NoteKind.GOAL) if one.line == line]
        remarks = written[:_MOST_AT_A_PLACE] or admitted[:1] or [Remark(NoteKind.GOAL, line, 0)]
        return list(map(self.on_goal, remarks))

    def on_output(self) -> list[Note]:
        """`apply?` prints dozens of suggestions, among them some that it could not use."""
        sheet, notes = self.sheets.get(self.track), []
        asked_for = [one for one in self._remarks(NoteKind.OUTPUT) if not _UNASKED.search(one.text)]
        for _, group in groupby(asked_for, lambda one: (one.line, one.column)):
            printed = list(group)
            usable = [one for one in printed if not one.text.startswith("found a partial proof")]
            is_search = any("[apply] " in one.text for one in printed)
            for one in (usable or printed)[: _MOST_AT_A_PLACE if is_search else None]:
                text = goals.clipped(one.text.replace("[apply] ", ""), _LONGEST_OUTPUT)
                warning = one.offence and lacks.for_offence(
                    one.offence, sheet.bans if sheet else ()
                )
                source = self._source_at(one.line)
                notes.append(Note(one.line, text, source, advice=warning, kind=NoteKind.OUTPUT))
        return notes
