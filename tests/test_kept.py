"""A process that stays with one file gives the verdicts of a new one, and does less."""

import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event

import psutil
import pytest

from proofcheck import api
from proofcheck.basics.errors import Cancelled
from proofcheck.course.loading import load_set
from proofcheck.work.submission import ProofFile, Submission
from support import HOMEWORK, SET, grade_text, processes_in, q4, wait_until

QUEUES = load_set("queues", HOMEWORK)
# No search, whose findings depend on the time that it gets.
PLAIN = api.Options(fresh=True, tutor=False)
KEPT = replace(PLAIN, watching=True)

NEW_LINES = [
    "",
    "-- a comment",
    "/- an open comment",
    "  sorry",
    "  skip",
    "  simp",
    "  have : 1 = 2 := by omega",
    "axiom cheat : False",
    "#check Nat",
    "namespace Mine",
    "variable (extra : False)\ninclude extra",
    "theorem helper : True := trivial",
    'macro "auto" : tactic => `(tactic| grind)',
]
SWAPS = [
    ("rest (top ▹ target)", "rest target"),
    ("=> target", "=> .empty"),
    ("  false", "  true"),
    ("  false", "  !true"),
    ("source", "origin"),
    ("q.front.size + q.back.size", "0"),
    ("exact ⟨h.2, h.1⟩", "auto"),
    ("exact capacity_pos", "exact cheat.elim"),
    ("theorem swap", "private theorem swap"),
    ("(h : p ∧ q)", "(h : q ∧ p)"),
    ("(hg : ", "(hh : False) (hg : "),
    ("1 ≤ i", "0 ≤ i"),
    ("grind", "rfl"),
    ("rfl", "sorry"),
]


def edited(text, chance):
    lines = text.split("\n")
    at = chance.randrange(len(lines))
    match chance.choice(["insert", "delete", "cut", "swap", "swap"]):
        case "insert":
            lines.insert(at, chance.choice(NEW_LINES))
        case "delete":
            del lines[at]
        case "cut":
            lines[at] = lines[at][: chance.randrange(len(lines[at]) + 1)]
        case "swap":
            return text.replace(*chance.choice([swap for swap in SWAPS if swap[0] in text]))
    return "\n".join(lines)


def hold_to_a_new_process(problem_set, track, seed, steps):
    sheet = problem_set.sheets(track)[-1]
    qids, chance = [exercise.qid for exercise in sheet.exercises], random.Random(seed)
    history, reasons = [sheet.reference], set()
    with api.Engine(KEPT) as kept, api.Engine(PLAIN) as fresh:
        for step in range(steps):
            # Mostly from a version that is nearly right, as a student's is.
            text = edited(chance.choice([history[0], history[0], history[-1]]), chance)
            history.append(text := f"{text}\n-- {step}")
            ours, theirs = (grade_text(one, problem_set, text, *qids) for one in (kept, fresh))
            assert (ours.outcomes, ours.warnings) == (theirs.outcomes, theirs.warnings), text
            reasons |= {outcome.reason for outcome in ours.outcomes}
    assert {None, "compile-error"} <= reasons


@pytest.mark.parametrize("seed", [1, 2])
def test_random_edits_of_a_file_of_many_questions(home, seed):
    hold_to_a_new_process(QUEUES, "core", seed, 40)


def test_random_edits_of_q17(home):
    hold_to_a_new_process(SET, "core", 3, 25)


def test_random_edits_with_mathlib(with_mathlib):
    hold_to_a_new_process(SET, "mathlib", 4, 25)


def test_what_stands_before_an_edit_is_not_run_again(home, scratch):
    counted = '#eval do (← IO.FS.Handle.mk "runs" .append).putStr "x"'
    with api.Engine(KEPT) as engine:
        for step in range(3):
            assert grade_text(engine, SET, f"{q4(counted)}-- {step}", "q4").exit == 0
        assert [file.read_text() for file in scratch.glob("*/runs")] == ["x"]


def test_lines_follow_an_edit_of_the_header_that_keeps_its_length(home):
    with api.Engine(KEPT) as engine:
        lines = [
            grade_text(engine, SET, f"/-{space}-/ {q4(proof='  rfl')}", "q4").outcomes[0].line
            for space in " \n"
        ]
    assert lines[1] == lines[0] + 1


def test_a_kept_process_cannot_run_between_checks(home, scratch):
    endless = "#eval discard <| IO.asTask (prio := .dedicated) do while true do IO.sleep 1"
    with api.Engine(KEPT) as engine:
        assert grade_text(engine, SET, q4(endless), "q4").exit == 0
        found = (p for p in processes_in(scratch) if p.info["cmdline"][1:2] == ["keep"])
        (process,) = found
        wait_until(lambda: process.status() == psutil.STATUS_STOPPED)
    wait_until(lambda: not processes_in(scratch))


def test_a_check_that_is_overtaken_does_not_hold_up_the_next(home, scratch):
    stuck = q4('#eval IO.FS.writeFile "running" "" *> IO.sleep 50000')
    cancel, submission = Event(), Submission(proofs={"q4": ProofFile("a.lean", stuck, is_own=True)})
    with api.Engine(KEPT) as engine, ThreadPoolExecutor(1) as thread:
        first = thread.submit(engine.check, SET, submission, ["q4"], cancel=cancel)
        wait_until(lambda: list(scratch.glob("*/running")))
        cancel.set()
        with pytest.raises(Cancelled):
            first.result()
        assert grade_text(engine, SET, q4(), "q4").exit == 0
