"""Asking the trusted step. `Judge/Trusted/Explanation.lean` writes what is read here."""

import json
from dataclasses import dataclass
from enum import StrEnum
from threading import Event
from typing import Any

from proofcheck.course.problems import Sheet
from proofcheck.proofs.launch import Launcher
from proofcheck.sandbox.pool import Pool


class Finding(StrEnum):
    PROVED = "proved"
    MISSING = "missing"
    NOT_IMPORTED = "notImported"
    SORRY = "sorry"
    AXIOM = "axiom"
    BANNED = "banned"
    KERNEL = "kernel"
    TOO_DEEP = "tooDeep"
    CHANGED = "changed"
    NOT_LITERAL = "notLiteral"
    LEANS_ON_HOLE = "leansOnHole"
    OF_THE_SET = "ofTheSet"


@dataclass(frozen=True)
class Ruling:
    """On one theorem."""

    finding: Finding
    # From the theorem down to the constant at fault.
    path: list[str]
    detail: str
    sorry_lines: list[int]
    expected: str
    found: str
    assumes: list[str]
    # The student's declarations that it rests on, and those of them that a tactic ban covers.
    uses: list[str]
    helpers: list[str]
    # A sketch of the proof, if it is one.
    shapes: list[int]


def exercises_json(sheet: Sheet) -> list[dict[str, Any]]:
    return [vars(exercise) for exercise in sheet.exercises]


def rule(
    launcher: Launcher,
    pool: Pool,
    sheet: Sheet,
    exports: dict[str, str],
    cancel: Event,
    *,
    keep: bool = False,
    shortcut: bool = False,
) -> dict[str, Ruling]:
    """`exports` has those of the `starter`, the `submission` and perhaps the `reference`.
    `keep` says that another version of the file is likely to follow, and `shortcut` that Lean's
    kernel has not seen it."""
    request = {"exercises": exercises_json(sheet), "keep": keep, "shortcut": shortcut, **exports}
    with pool.borrow(launcher.judge(sheet.bans)) as judge:
        reply = json.loads(judge.ask(request, cancel))
    return {
        theorem: Ruling(Finding(said.pop("reason")), sorry_lines=said.pop("sorryLines"), **said)
        for exercise, explanations in zip(sheet.exercises, reply, strict=True)
        for theorem, said in zip(exercise.theorems, explanations, strict=True)
    }
