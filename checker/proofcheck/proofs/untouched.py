"""The goals that a student has not touched. They are the starter's, which is compiled only once."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from threading import Event

from proofcheck.basics.errors import ToolError
from proofcheck.course.problems import Sheet, Sheets
from proofcheck.proofs.notes import Annotator
from proofcheck.proofs.report import Remark, Report
from proofcheck.proofs.statement import Statements
from proofcheck.proofs.verdict import FileVerdict, NoteKind, not_started
from proofcheck.sandbox.process import Died
from proofcheck.toolchain.track import Track

# A declaration is the same without the comment and the attributes above this word.
_KEYWORD = re.compile(r"(?:[a-z]+ )?(?:theorem|lemma|example|def|abbrev|instance)\b")


def _words_before(text: str) -> list[int]:
    """For each line, and for the end."""
    return [0, *accumulate(len(line.split()) for line in text.split("\n"))]


def goals_in(source: str, sheet: Sheet, starter: Report) -> Iterator[tuple[str, Remark]]:
    """Each with the question that it is for, and at the line that it has in `source`."""
    lines, written = sheet.starter.split("\n"), f" {' '.join(source.split())} "
    in_starter, in_source = _words_before(sheet.starter), _words_before(source)
    goals = [one for one in starter.remarks if one.kind is NoteKind.GOAL]
    owners = {name: one.qid for one in sheet.exercises for name in one.theorems}
    qid = sheet.exercises[-1].qid
    # A hole is for the first question below it.
    for passage in reversed(starter.passages):
        qid = next((owners[name] for name in passage.names if name in owners), qid)
        span = range(passage.first, passage.last + 1)
        first = next((n for n in span if _KEYWORD.match(lines[n - 1])), passage.first)
        words = " ".join(lines[first - 1 : passage.last]).split()
        own = [goal for goal in goals if passage.first <= goal.line <= passage.last]
        if own and (found := written.find(f" {' '.join(words)} ")) >= 0:
            shift = written.count(" ", 0, found) - in_starter[first - 1]
            for goal in own:
                word = in_starter[goal.line - 1] + len(
                    lines[goal.line - 1][: goal.column + 1].split()
                )
                yield qid, replace(goal, line=bisect_right(in_source, word - 1 + shift))


def with_goals(
    bare: FileVerdict,
    sheets: Sheets,
    source: str,
    statements: Callable[[Sheet], Statements],
    cancel: Event,
) -> FileVerdict | None:
    """None if the starter cannot be compiled, which the first real check will explain."""
    track = Track(bare.track)
    try:
        starter = statements(sheets[track]).starter(cancel).report
    except (ToolError, Died, OSError):
        return None
    annotator = Annotator(source, sheets, track, starter)
    given = list(goals_in(source, sheets[track], starter))
    questions = {
        qid: not_started(one.line, [annotator.on_goal(goal) for its, goal in given if its == qid])
        for qid, one in bare.questions.items()
    }
    return replace(bare, questions=questions)
