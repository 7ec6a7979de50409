"""Without its own kernel and linters, the untrusted step gives the verdicts that it gives with."""

import pytest

from proofcheck import api
from proofcheck.course.loading import load_set
from proofcheck.proofs import shortcut
from proofcheck.sandbox.process import Process
from support import CASES, SET, gap, grade_text, q4, write_course

PLAIN = {"fresh": True, "tutor": False}
SOURCE = "import Lean\nimport Mine\n" + "".join(
    f"theorem {name} : True := by\n{gap('trivial')}" for name in "tu"
)
# Only the kernel looks at what this puts in.
TRUST = """
elab "trust " term:term : tactic => do
  (← Lean.Elab.Tactic.getMainGoal).assign (← Lean.Elab.Tactic.elabTerm term none)
noncomputable def count (n : Nat) : Bool := n.rec true fun _ below => !!below
"""


def proof(steps, before=""):
    theorems = f"theorem t : True := by\n  {steps}\ntheorem u : True := trivial\n"
    return f"import Lean\nimport Mine\n{before}\n{theorems}"


@pytest.fixture
def homework(home, tmp_path):
    return lambda library="": load_set(
        "hw", write_course(tmp_path / "course", SOURCE, 'theorems = ["t", "u"]', Mine=library)
    )


@pytest.fixture
def taken(monkeypatch):
    """For each compile, whether it took the shortcut."""
    seen, ask = [], Process.ask

    def noting(process, request, *arguments, **options):
        if "withCalls" in request:
            seen.append(request["shortcut"])
        return ask(process, request, *arguments, **options)

    monkeypatch.setattr(Process, "ask", noting)
    return seen


def both_ways(problem_set, text, qid, monkeypatch):
    with api.Engine(api.Options(**PLAIN)) as engine:
        short = grade_text(engine, problem_set, text, qid)
        with monkeypatch.context() as patch:
            patch.setattr(shortcut, "is_open", lambda *_: False)
            whole = grade_text(engine, problem_set, text, qid)
    assert (short.outcomes, short.warnings) == (whole.outcomes, whole.warnings)
    return short


@pytest.mark.parametrize("steps", [q4(), q4(proof="  sorry\n"), q4(proof="  omega\n")])
def test_an_ordinary_file_is_compiled_once_and_so(home, taken, steps):
    with api.Engine(api.Options(**PLAIN)) as engine:
        grade_text(engine, SET, steps, "q4")
    assert taken == [True]


def test_ci_never_takes_it(home, taken):
    with api.Engine(api.Options(ci=True)) as engine:
        grade_text(engine, SET, q4(proof="  omega\n"), "q4")
    assert taken == [False]


@pytest.mark.parametrize(
    ("steps", "said"),
    [
        ("trust (0 : Nat)", "(kernel) declaration type mismatch"),
        ("have : count 100000 = true := by trust (Eq.refl true)\n  trivial", "(kernel) deep"),
    ],
)
def test_what_leans_kernel_refuses_costs_one_theorem_in_leans_words(
    homework, taken, monkeypatch, steps, said
):
    (found,) = both_ways(homework(), proof(steps, TRUST), "q1", monkeypatch).outcomes
    assert (found.reason, found.proved) == ("compile-error", ("u",))
    assert said in found.notes[0].text
    assert taken[:2] == [True, False]


UNUSED = """
/--
warning: Variable name `n` is not explicitly referenced
-/
#guard_msgs (substring := true) in
def one (n : Nat) := 1
"""


@pytest.mark.parametrize(
    ("text", "library"),
    [
        (proof("fail_if_success have : 1 = 2 := by decide +kernel\n  trivial"), ""),
        (proof("fail_if_success have : 1 = 2 := by decide (kernel := true)\n  trivial"), ""),
        (
            proof("fail_if_success have : 1 = 2 := by settle\n  trivial"),
            'macro "settle" : tactic => `(tactic| decide +kernel)',
        ),
        (proof("trivial", UNUSED), ""),
    ],
)
def test_a_file_that_could_tell_gets_the_kernel_and_the_linters(
    homework, monkeypatch, text, library
):
    result = both_ways(homework(library), text, "q1", monkeypatch)
    assert (result.exit, result.warnings) == (0, ())


def test_a_kept_process_changes_over(homework):
    problem_set, asks = homework(), "example : 1 = 2 := by decide +kernel\n"
    with api.Engine(api.Options(**PLAIN, watching=True)) as engine:
        texts = (proof("trivial"), proof("trivial") + asks, proof("trivial") + "\n")
        results = [grade_text(engine, problem_set, text, "q1") for text in texts]
    assert [len(result.warnings) for result in results] == [0, 1, 0]


def test_to_additive_can_ask_the_kernel_in_mathlib(with_mathlib, taken):
    text = (CASES / "mathlib/honest/q17-calc-helpers.lean").read_text()
    text += "@[to_additive] theorem my_mul_one {M} [Monoid M] (a : M) : a * 1 = a := mul_one a\n"
    with api.Engine(api.Options(**PLAIN)) as engine:
        result = grade_text(engine, SET, text, "q17")
    assert (result.exit, result.warnings, taken) == (0, (), [False])
