"""What a student's further imports cost."""

import os

import pytest

from proofcheck import api
from proofcheck.course.loading import load_set
from support import gap, grade_text, wait_until, write_course


@pytest.fixture
def homework(home, tmp_path):
    """With a library that no snapshot has been made of."""
    library = f"def number := {int.from_bytes(os.urandom(6))}\n"
    source = f"import Mine\ntheorem t : number = number := by\n{gap('rfl')}"
    return load_set("hw", write_course(tmp_path / "course", source, Mine=library))


def launcher_of(engine, homework, *modules):
    return engine.prover.checker.admit(homework.question("q1").lean, modules)[1]


def test_an_import_that_the_starter_has_beneath_it_costs_nothing(homework, engine):
    plain = launcher_of(engine, homework, "Mine")
    assert launcher_of(engine, homework, "Init.Data.List", "Mine", "Init.Omega") == plain


def test_a_new_list_is_judged_at_once_and_saved_afterwards(homework):
    lists = ("Std.Data.HashMap", "Mine"), ("Mine", "Init.Omega", "Std.Data.HashMap")
    proof = "example : Std.HashMap Nat Nat := {}\ntheorem t : number = number := rfl"
    for is_saved, modules in zip((False, True), lists, strict=True):
        with api.Engine(api.Options(fresh=True)) as engine:
            text = "".join(f"import {module}\n" for module in modules) + proof
            result = grade_text(engine, homework, text, "q1")
            assert (result.exit, result.warnings) == (0, ())
            launcher = launcher_of(engine, homework, *modules)
            assert launcher.uses_image == is_saved
        wait_until(launcher.snapshot.is_saved, 300)


def test_an_import_beneath_the_starters_on_the_mathlib_track(with_mathlib):
    sheets = load_set("S-M10a").question("q17").lean
    with api.Engine() as engine:
        own = sheets["mathlib"].imports
        _, plain = engine.prover.checker.admit(sheets, own)
        assert engine.prover.checker.admit(sheets, ("Mathlib.Tactic.Ring", *own))[1] == plain
