"""Lean 4.33.0's kernel can be led to prove False. The judge refuses that, but no honest type."""

import json
import os
import shutil
import subprocess

import pytest

from proofcheck.toolchain.mathlib import Mathlib
from support import CASES, Q4_PROOF, ROOT, SET, built_modules, grade_text, q4

STUCK_SORT = (CASES / "core/forged/q4-stuck-sort.lean").read_text()
OWN_ACC = """
inductive Reach {α : Type} (r : α → α → Prop) : α → Prop
  | intro (x : α) (h : ∀ y, r y x → Reach r y) : Reach r x
theorem Reach.inv {α r} {x y : α} (h : Reach r x) (step : r y x) : Reach r y := by
  cases h with | intro _ rest => exact rest y step
"""


def _using(declarations, name, imports="import Proofs.Core.Defs\n"):
    return q4(declarations, f"  have := @{name}\n{Q4_PROOF}", imports)


def _declared(parameters, type_, field):
    """`T`, with one constructor, given to the kernel as the elaborator never would."""
    return _using(
        "inductive Phantom (α : Type) : Type | mk\nopen Lean in\nrun_meta do\n"
        "  let over (type body : Expr) := mkForall `x .default type body\n"
        f"  addDecl <| .inductDecl [] {parameters} [⟨`T, {type_}, [⟨`T.mk, {field}⟩]⟩] false",
        "T.mk",
        "import Proofs.Core.Defs\nimport Lean\n",
    )


FORGED = {
    "own-acc": STUCK_SORT.replace("Acc Below", "Reach Below").replace(
        "def Below", OWN_ACC + "def Below"
    ),
    "other-parameter-in-a-nested-type": _declared(
        1,
        "over (mkConst ``Bool) (.sort 1)",
        "over (mkConst ``Bool) (over (mkApp (mkConst ``Phantom) (mkApp (mkConst `T) "
        "(mkConst ``true))) (mkApp (mkConst `T) (.bvar 1)))",
    ),
    "other-parameter-that-reduces-away": _declared(
        1,
        "over (mkConst ``Bool) (.sort 1)",
        "over (mkConst ``Bool) (over (mkApp (mkLambda `y .default (.sort 1) (mkConst ``Nat))"
        " (mkApp (mkConst `T) (mkConst ``true))) (mkApp (mkConst `T) (.bvar 1)))",
    ),
}

HONEST = {
    "field-behind-an-abbrev": (
        "abbrev Many (α : Type) := Nat → α\ninductive T | leaf | node (children : Many T)\n"
        "def T.depth : T → Nat | .leaf => 0 | .node children => (children 0).depth + 1"
    ),
    "sort-by-recursion": (
        "def Arity : Nat → Type | 0 => Prop | n + 1 => Nat → Arity n\n"
        "inductive T : Arity 2 | same (n : Nat) : T n n\n"
        "theorem T.depth {a b : Nat} (h : T a b) : a = b := by cases h; rfl"
    ),
    "field-through-a-class": (
        "def Bag := Nat → Prop\ninstance : Membership Nat Bag := ⟨fun bag n => bag n⟩\n"
        "inductive T : Bag | zero : T 0 | step {n : Nat} : n ∈ T → T (n + 2)\n"
        "theorem T.depth {n} (h : T n) : n % 2 = 0 := by induction h <;> omega"
    ),
    "nested-and-indexed": (
        "inductive T (α : Type) : Nat → Type\n  | leaf : α → T α 0\n"
        "  | node {n} : List (Array (T α 0) × α) → T α n → T α (n + 1)\n"
        "noncomputable def T.depth (t : T Nat 1) := sizeOf t"
    ),
}


@pytest.mark.parametrize("kind", FORGED)
def test_forged(engine, kind):
    (outcome,) = grade_text(engine, SET, FORGED[kind], "q4").outcomes
    assert outcome.reason == "kernel", outcome


@pytest.mark.parametrize("kind", HONEST)
def test_honest(engine, kind):
    result = grade_text(engine, SET, _using(HONEST[kind], "T.depth"), "q4")
    assert (result.exit, result.warnings) == (0, ()), result


def _survey(tmp_path, modules, libraries=()):
    shutil.copytree(ROOT / "Judge", tmp_path / "Judge")
    for name in ("lakefile.lean", "lake-manifest.json", "lean-toolchain"):
        shutil.copy(ROOT / name, tmp_path)
    subprocess.run(["lake", "build", "Judge.Trusted.Inductive"], cwd=tmp_path, check=True)
    search_path = os.pathsep.join(map(str, [tmp_path / ".lake/build/lib/lean", *libraries]))
    done = subprocess.run(
        ["lean", "--run", ROOT / "tests/GuardSurvey.lean", *modules],
        env=os.environ | {"LEAN_PATH": search_path},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
    print(done.stdout)
    return json.loads(done.stdout)


def test_every_type_of_leans_library_is_admitted(home, tmp_path):
    found = _survey(tmp_path, ["Init", "Std", "Lean", "Lake"])
    assert (found["faults"], found["damagedPasses"]) == ([], False)
    assert found["types"] > 3000


def test_every_type_of_mathlib_is_admitted(with_mathlib, tmp_path):
    found = _survey(tmp_path, built_modules(with_mathlib), Mathlib(with_mathlib).libraries)
    assert found["faults"] == []
    assert found["reduced"] > 0
