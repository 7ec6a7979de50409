"""Lean files as students write them: edited inside a proof, failing, and different in a class."""

import os
import random
import re
from collections.abc import Iterator
from pathlib import Path

from proofcheck.course.loading import load_set
from proofcheck.toolchain.track import Track

SET = load_set("S-M10a")
CASES = Path(__file__).parents[1] / "tests/cases/proofs"
_FIRST_STEP = re.compile(r"^theorem (?:(?!\n\n).)*?:= by\n(?= +\S)", re.MULTILINE | re.DOTALL)
# A module that the starters have beneath them.
BENEATH = {Track.CORE: "Init.Data.List", Track.MATHLIB: "Mathlib.Tactic.Ring"}


def with_step(text: str, step: str) -> str:
    """At the start of the last theorem, so that all of its proof is done again."""
    *_, last = _FIRST_STEP.finditer(text)
    indent = re.match(" +", text[last.end() :])[0]
    return f"{text[: last.end()]}{indent}{step}\n{text[last.end() :]}"


def edited(text: str) -> str:
    """With a true step that no cache has seen."""
    n = int.from_bytes(os.urandom(4))
    return with_step(text, f"have _step : {n} ≤ {n} + 1 := Nat.le_succ {n}")


def broken(text: str) -> str:
    """With a false step that no cache has seen."""
    n = int.from_bytes(os.urandom(4))
    return with_step(text, f"have _step (k : Nat) : k + {n} ≤ k * k := by omega")


def unfinished(text: str) -> str:
    return edited(text[: list(_FIRST_STEP.finditer(text))[-1].end()] + "  sorry\n")


def honest_proofs(track: Track, qid: str) -> list[str]:
    cases = (file.read_text("utf-8") for file in sorted(CASES.glob(f"{track}/honest/{qid}-*")))
    reference = SET.question(qid).lean[track].reference
    # A case that prints or imports more is not what most students write.
    plain = (text for text in cases if _FIRST_STEP.search(text) and "#" not in text)
    imports = re.compile(r"^import .*", re.MULTILINE).findall
    return [reference, *(text for text in plain if imports(text) == imports(reference))]


def a_class(track: Track, size: int, new_module: str) -> Iterator[dict[str, str]]:
    """Each student's files. Of ten, two fail and one is unfinished. One in ten has an import that
    adds nothing, and one in fifty has one that does."""
    chance = random.Random(0)
    proofs = {qid: honest_proofs(track, qid) for qid in ("q4", "q17")}

    def file(qid: str) -> str:
        (change,) = chance.choices([edited, broken, unfinished], [7, 2, 1])
        (module,) = chance.choices(["", BENEATH[track], new_module], [88, 10, 2])
        return f"import {module}\n" * bool(module) + change(chance.choice(proofs[qid]))

    return ({qid: file(qid) for qid in proofs} for _ in range(size))
