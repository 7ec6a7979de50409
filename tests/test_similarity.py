"""Leads on alike proofs, from real proof terms."""

import json
import runpy

from classes import graded, write
from support import Q4_PROOF, ROOT, SET, grade_text, q4

lean_file = runpy.run_path(ROOT / "bench/classroom.py")["lean_file"]
SHORT = q4()
# Written out, this term has 2^40 leaves.
SHARING = """\
open Lean Elab Term in
elab "doubled%" : term =>
  return (List.range 40).foldl (fun e _ => mkApp2 (mkConst ``Nat.add) e e) (mkRawNatLit 1)
"""


def test_copies_are_shown_and_short_or_different_proofs_are_not(home, tmp_path):
    proofs = {
        "ann": "recurrence", "bo": "recurrence-renamed", "cy": "hinted", "di": "hinted-with-calc",
        "ed": "reference-renamed", "flo": "together", "gus": "together-padded",
    }  # fmt: skip
    files = {f"{who}/q17.lean": lean_file("q17", name) for who, name in proofs.items()}
    files |= {"cy/q4.lean": SHORT, "di/q4.lean": SHORT}
    table = graded(write(tmp_path / "in", files), tmp_path)
    leads = json.loads((tmp_path / "S-M10a-grades.json").read_text())["similar"]
    exact = {(*sorted(one["students"]), one["reference"]): one["share"] == 1 for one in leads}
    assert exact == {
        ("ann", "bo", False): True, ("ed", True): True, ("flo", "gus", False): False,
    }  # fmt: skip
    assert {row["q17 points"] for row in table.values()} == {"5"}
    page = (tmp_path / "S-M10a-class.html").read_text()
    assert ("theorem solves" in page, "theorem closed_form" in page) == (True, True)
    assert "closed_form" not in (tmp_path / "feedback/ann.html").read_text()


def test_a_team_is_no_copy_of_itself(home, tmp_path):
    listing = "submission_1:\n  :submitters:\n  - :name: Ann\n  - :name: Bo\n"
    files = {
        "submission_1/q17.lean": lean_file("q17", "recurrence"),
        "submission_metadata.yml": listing,
    }
    assert list(graded(write(tmp_path / "in", files), tmp_path)) == ["Ann", "Bo"]
    assert json.loads((tmp_path / "S-M10a-grades.json").read_text())["similar"] == []


def test_a_sketch_is_small_however_large_the_term(engine):
    proof = "  have : ∀ p : Nat → Prop, p doubled% → p doubled% := fun _ h => h\n" + Q4_PROOF
    source = q4(SHARING, proof, imports="import Lean\nimport Proofs.Core.Defs\n")
    (outcome,) = grade_text(engine, SET, source, "q4").outcomes
    assert (outcome.status, 40 < len(outcome.shapes) <= 96) == ("pass", True), outcome.message
