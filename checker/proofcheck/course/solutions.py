"""One question's part of a sheet's solutions: whole, or as a skeleton."""

import re

from proofcheck.course.answer_key import KeyFault
from proofcheck.course.declarations import Declaration, declarations_in, with_those_used
from proofcheck.course.outline import outline
from proofcheck.course.problems import Question, Sheet
from proofcheck.course.starter import without_markers
from proofcheck.toolchain.track import Track

_PROOFS = ("theorem", "lemma")


class _Solutions:
    def __init__(self, sheet: Sheet) -> None:
        self._sheet = sheet
        self._all = declarations_in(without_markers(sheet.reference))
        given = declarations_in(sheet.starter)
        names, codes = {one.full_name for one in given}, {one.code for one in given}
        self.helpers = [one for one in self._all if one.full_name not in names]
        self.holes = [
            one
            for one in self._all
            if one.full_name in names and one.code not in codes and one.keyword not in _PROOFS
        ]

    def graded(self, qid: str) -> list[Declaration]:
        found = []
        for name in self._sheet.exercise(qid).theorems:
            named = [one for one in self._all if one.full_name == name]
            if not (named := named or [one for one in self.holes if _could_be_named(one, name)]):
                raise KeyFault(f"no line of {self._sheet.name} starts the declaration of {name}")
            found.append(named[0])
        return found


def _could_be_named(instance: Declaration, name: str) -> bool:
    """Lean names an instance that has no name after the constants of its type."""
    signature = re.split(r":=|\bwhere\b", instance.code)[0]
    words = re.findall(r"[A-Z][^A-Z_\d]*", name.rpartition(".")[2])
    return not instance.name and all(word in signature for word in words)


def worked_solution(sheet: Sheet, qid: str) -> str:
    """The question's theorems and their helpers, and the holes that no earlier one is about."""
    solutions = _Solutions(sheet)
    holes = solutions.holes
    for earlier in sheet.exercises[: sheet.exercises.index(sheet.exercise(qid))]:
        theirs = with_those_used(solutions.graded(earlier.qid), holes)
        holes = [hole for hole in holes if hole not in theirs]
    shown = with_those_used(solutions.graded(qid), [*solutions.helpers, *holes])
    return "\n\n".join(one.text for one in shown)


def skeleton_of(question: Question, track: Track) -> str:
    """Declarations to put in place of the question's theorems. Empty if it has no skeleton."""
    wanted = question.guides[track].skeleton
    if wanted is not True:
        return wanted or ""
    solutions = _Solutions(question.lean[track])
    theorems = [one for one in solutions.graded(question.id) if one.keyword in _PROOFS]
    shown: list[str] = []
    for one in reversed(with_those_used(theorems, solutions.helpers)):
        if one.keyword in _PROOFS:
            shown.insert(0, outline(one.code))
        elif one.is_used_in("\n".join(shown)):
            shown.insert(0, one.code)
    return "\n\n".join(shown)


def starter_with(sheet: Sheet, qid: str, skeleton: str) -> str:
    """The file of a student who has pasted each theorem of the skeleton over the starter's."""
    source, start, theorems = sheet.starter, 0, sheet.exercise(qid).theorems
    for pasted in declarations_in(skeleton):
        given = (one for one in declarations_in(source) if one.full_name in theorems)
        if old := next((one for one in given if one.name == pasted.name), None):
            new = skeleton[start : pasted.span.stop].lstrip("\n")
            source = source[: old.span.start] + new + source[old.span.stop :]
            start = pasted.span.stop
    if skeleton[start:].strip():
        raise KeyFault("it must end with one of the question's theorems, named as in the starter")
    return source
