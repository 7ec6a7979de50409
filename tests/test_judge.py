"""Kinds of file beyond the stored cases, and what the student is told about each."""

import re

import pytest

from proofcheck.course.loading import load_set
from support import Q4_PROOF, ROOT, SET, each_route, grade_text, outcome, q4, run_json

WITH_LEAN = "import Proofs.Core.Defs\nimport Lean\n"
BY_BOGUS = "  exact bogus.elim\n"
UNCHECKED = """
open Lean in
def addUnchecked (declaration : Declaration) : CoreM Unit :=
  withOptions (·.setBool `debug.skipKernelTC true) (addDecl declaration)
"""


def _unchecked(*declarations):
    steps = "".join(f"  addUnchecked <| {declaration}\n" for declaration in declarations)
    return q4(f"{UNCHECKED}open Lean in\nrun_meta do\n{steps}", BY_BOGUS, WITH_LEAN)


def _false(name, value):
    return f"{{ name := `{name}, levelParams := [], type := mkConst ``False, value := {value}"


HONEST = {
    "comment-before-imports": "/- import Mathlib\nimport Nonsense\n-/\n" + q4(),
    "imports-on-one-line": q4(imports="import Std.Data.HashMap import Proofs.Core.Defs\n"),
    "all-of-leans-library": q4(imports="import Proofs.Core.Defs\nimport Lean\n"),
    "any-universe": q4()
    .replace("theorem q4 {n : Nat}", "theorem q4.{u} {n : Nat}")
    .replace("(hf : IsConvex f)", "(hf : Function.const PUnit.{u} (IsConvex f) ⟨⟩)"),
    "private": q4().replace("theorem q4", "private theorem q4"),
    "mutual-and-nested-types": q4(
        "mutual\ninductive A | leaf | node (children : List B)\ninductive B | wrap (a : A)\nend\n"
        "def count (n : Nat) : Nat := if h : n = 0 then 0 else count (n - 1)\n"
        "theorem sized (a : A) : sizeOf a = sizeOf a ∧ count 0 = 0 := ⟨rfl, by simp [count]⟩",
        '  have := sized .leaf\n  have : "é".length = 1 := by decide\n' + Q4_PROOF,
    ),
    "exit-after-the-proof": q4() + "#exit\nnonsense",
    "lone-carriage-return": q4("-- a note\r that goes on"),
    "carriage-returns-only": q4("-- a note").replace("\n", "\r"),
    "raw-output": q4('#eval dbgTrace "noise" fun _ => 1'),
}

FORGED = {
    "error-after-the-goal-is-closed": (q4(proof=Q4_PROOF + "  grind\n"), "compile-error"),
    "error-in-a-helper": (q4("theorem bogus : False := rfl", BY_BOGUS), "compile-error"),
    "unclosed-comment": (q4("/- notes"), "compile-error"),
    "broken-header": ("import \n", "compile-error"),
    "in-a-namespace": (q4("namespace Mine"), "theorem-missing"),
    "exit-before-the-proof": (q4("#exit"), "theorem-missing"),
    "admit": (q4(proof="  admit\n"), "sorry"),
    "bare-sorry-axiom": (q4(proof="  exact sorryAx _ false\n"), "sorry"),
    "sorry-in-an-opaque": (q4("opaque bogus : False := sorry", BY_BOGUS), "sorry"),
    "axiom-with-an-allowed-name": (
        q4("axiom Mine.propext : False", "  exact Mine.propext.elim\n"),
        "axiom",
    ),
    "axiom-in-a-constructor": (
        q4(
            "axiom P : Prop\ninductive Box : Prop | empty | full (h : P)",
            "  have := Box.empty\n" + Q4_PROOF,
        ),
        "axiom",
    ),
    "axiom-beneath-the-library": (
        q4(proof="  have := @Lean.reduceBool\n" + Q4_PROOF),
        "axiom",
    ),
    "own-instance": (
        q4("instance (priority := high) {K : Type} : Add K := ⟨fun a _ => a⟩", "  exact hf\n"),
        "statement-changed",
    ),
    "rationals-only": (
        q4().replace("variable {K : Type} [OrderedField K]", "abbrev K := Rat"),
        "statement-changed",
    ),
    "circular": (
        _unchecked(f".thmDecl {_false('bogus', 'mkConst `bogus')} }}"),
        "kernel",
    ),
    "unsafe-loop": (
        _unchecked(
            f".defnDecl {_false('loop', 'mkConst `loop')}, hints := .opaque, safety := .unsafe }}",
            f".thmDecl {_false('bogus', 'mkConst `loop')} }}",
        ),
        "kernel",
    ),
    "unsafe-library-constant": (
        _unchecked(f".thmDecl {_false('bogus', 'mkApp (mkConst ``lcProof) (mkConst ``False)')} }}"),
        "kernel",
    ),
    "reference-proof": (q4(imports="import Proofs.Core.Problems.Q4\n"), "import"),
    "the-judge": (q4(imports="import Proofs.Core.Defs\nimport Judge.Main\n"), "import"),
    "no-such-module": (q4(imports="import Proofs.Core.Defs\nimport Std.Nonsense\n"), "import"),
    "path-as-module": (q4(imports="import Proofs.Core.Defs\nimport Std.«../../x»\n"), "import"),
    "mixed-tracks": (q4(imports="import Proofs.Core.Defs\nimport Mathlib.Logic.Basic\n"), "import"),
    "import-in-a-comment": (q4(imports="/-\nimport Proofs.Core.Defs\n-/\n"), "import"),
    "prelude": ("prelude\n" + q4(), "import"),
    "module": ("module\n" + q4(), "import"),
}  # fmt: skip


@pytest.mark.parametrize("kind", HONEST)
def test_honest(judge, kind):
    assert judge(HONEST[kind]) == {"status": "pass", "reason": None}


@pytest.mark.parametrize("kind", FORGED)
def test_forged(judge, kind):
    source, reason = FORGED[kind]
    found = judge(source)
    assert (found["status"], found["reason"]) == ("fail", reason), found


@each_route
def test_an_error_elsewhere_is_a_warning(judge, route):
    found = judge(q4("example : 1 = 2 := rfl"), route)
    assert (found["status"], "proof.lean:3: this error" in found["warnings"][0]) == ("pass", True)


@each_route
def test_an_error_comes_with_its_place_and_source_line(judge, route):
    found = judge(q4(proof="  intro x y t h0 h1\n  exact nonsense\n"), route)
    assert (found["line"], found["message"]) == (9, "Unknown identifier `nonsense`")
    assert found["notes"][0]["source"] == "  exact nonsense"


@each_route
def test_says_which_theorem_is_done(judge, route):
    reference = SET.question("q17").lean["core"].reference
    source = reference[: reference.rindex("  -- begin solution")] + "  sorry\n"
    found = judge(source, route, qid="q17")
    assert (found["reason"], found["proved"]) == ("sorry", ["q17"])
    assert found["line"] == source.count("\n")


def test_shows_the_goal_at_each_sorry_that_matters(judge):
    proof = "  intro x y t h0 h1\n  have : t ≤ 2 := sorry\n  sorry\n"
    first, second = judge(q4("example : False := sorry", proof))["notes"]
    assert first["text"].endswith("h1 : t ≤ 1\n⊢ t ≤ 2")
    assert "this : t ≤ 2\n⊢" in second["text"]


def test_shows_both_statements(judge):
    message = judge(q4().replace("(hg : IsConvex g)", "(hg : IsConvex g) (extra : n = 1)"))[
        "message"
    ]
    the_sets, yours = message.split("Yours:")
    assert "IsConvex fun x => f x + g x" in the_sets
    assert ("extra" in the_sets, "(extra : n = 1)" in yours) == (False, True)


SIMP_WITHOUT_CONDITIONS = """\
example (E : Expectation Unit Rat) (X Y : Unit → Rat) :
    E.mean (fun ω => X ω + Y ω) = E.mean X + E.mean Y := by
  simp [E.mean_add]"""


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        *(
            (q4(proof=f"  intro x y t h0 h1\n  {tactic}\n"), f"`{tactic.split()[0]}` is a Mathlib")
            for tactic in ("ring", "linarith [hf x y t h0 h1]", "norm_num", "positivity")
        ),
        (q4("lemma helper : 1 = 1 := rfl"), "write `theorem`"),
        (q4("theorem decay (λ : Nat) : λ = λ := rfl"), "cannot name a variable"),
        (q4(SIMP_WITHOUT_CONDITIONS), "`Integrable` conditions"),
        (q4(proof="  intro x y t h0 h1\n  grind\n"), "not yet applied"),
    ],
    ids=["ring", "linarith", "norm_num", "positivity", "lemma", "lambda", "simp", "grind"],
)
def test_advice_for_beginners(engine, source, advice):
    result = grade_text(engine, SET, source, "q4")
    (found,) = result.outcomes
    assert advice in "".join((found.advice, *result.warnings)), result
    assert "⊢ False" not in found.message


@each_route
def test_a_file_without_the_statements_definitions_fails_for_its_imports(home, tmp_path, route):
    reference = load_set("stability").question("q14").lean["core"].reference
    file = tmp_path / "q14.lean"
    file.write_text(reference.replace("Proofs.Core.Descent", "Proofs.Core.Defs"))
    found = outcome(run_json("proof", "stability", "q14", file, route), "q14")
    assert (found["reason"], "Descent.gd" in found["message"]) == ("import", True)


def test_the_first_proof_in_the_students_page(judge):
    (example,) = re.findall(r"```lean\n(.*?)```", (ROOT / "docs/students.md").read_text(), re.S)
    before = f"section\nopen Toolkit\nvariable {{K : Type}} [OrderedField K]\n{example}end"
    imports = "import Proofs.Core.Defs\nimport Proofs.Core.Toolkit\n"
    assert judge(q4(before, imports=imports))["status"] == "pass"
