"""One file for many questions, with a library, types of its own, holes and bans."""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from proofcheck.course.loading import load_set
from support import (
    HOMEWORK,
    each_route,
    each_sandbox,
    grade_text,
    lean_string,
    outcome,
    run,
    run_json,
)

QUEUES = load_set("queues", HOMEWORK)
SHEET = QUEUES.question("q1").lean["core"]
FULL = {"q1": 4, "q2": 2, "q3": 1, "q4": 1, "q5": 1}
# The solution blocks, in the order of the file.
BLOCKS = [
    "pour",
    "pour_example",
    "size_pour",
    "size_settle",
    "empty_fits",
    "swap",
    "holds",
    "claim",
]


def file(*edits, **blocks):
    """The solved file, with these blocks in place of the reference's, and then the edits."""
    names = iter(BLOCKS)
    text = re.sub(
        r"  -- begin solution\n  (.*?)\n  -- end solution",
        lambda block: "  " + blocks.get(next(names), block[1]),
        SHEET.reference,
        flags=re.S,
    )
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return text


def before_swap(text):
    return ("theorem swap", f"{text}\n\ntheorem swap")


OTHER_POUR = (
    "source.rec (motive := fun _ => Stack α → Stack α) id (fun a _ f t => f (a ▹ t)) target"
)
EX_FALSO = "exact absurd (size_pour (1 ▹ .empty) .empty) (by decide)"
FITS = "(Stack.empty : Stack α).size < capacity"
SETTLES = "have := size_pour q.back q.front\n  grind [Queue.settle, Queue.size, Stack.size]"
UNFOLDS = f"have unfolded : pour .empty q.front = q.front := rfl\n  {SETTLES}"

# For each file, the reason and the points of the questions that do not simply pass.
CASES = {
    "solved": (file(), {}),
    "another-definition": (
        file(
            ("def pour", "noncomputable def pour"),
            pour=OTHER_POUR,
            size_pour=(
                "induction source generalizing target with\n  | empty => simp [pour, Stack.size]\n"
                "  | push a rest ih => exact (ih (a ▹ target)).trans (by simp [Stack.size]; omega)"
            ),
        ),
        {},
    ),
    "half-a-question": (file(pour_example="sorry"), {"q1": ("sorry", 2)}),
    "error-in-one-theorem": (file(empty_fits="exact nonsense"), {"q3": ("compile-error", 0)}),
    "syntax-error-in-one-theorem": (file(empty_fits="exact (1 +"), {"q3": ("compile-error", 0)}),
    "error-in-a-statement": (file(("< capacity", "< ) capacity")), {"q3": ("compile-error", 0)}),
    "theorem-deleted": (file(("theorem swap", "example")), {"q4": ("theorem-missing", 0)}),
    "leaning": (file(size_pour="omega"), {"q1": ("compile-error", 2), "q2": ("sorry", 2)}),
    "leaning-on-an-empty-hole": (
        file(pour="sorry", pour_example="sorry", size_pour="sorry"),
        {"q1": ("sorry", 0), "q2": ("sorry", 2)},
    ),
    "leaning-and-unfolding-the-sets-definition": (
        file(size_pour="sorry", size_settle=UNFOLDS),
        {"q1": ("sorry", 2), "q2": ("sorry", 2)},
    ),
    "leaning-on-a-theorem-made-false": (
        file(
            pour="target",
            pour_example="sorry",
            size_pour="sorry",
            size_settle=EX_FALSO,
            empty_fits=EX_FALSO,
        ),
        {"q1": ("sorry", 0), "q2": ("sorry", 0), "q3": ("sorry", 0)},
    ),
    "leaning-on-a-false-theorem-with-the-hole-spelt-out": (
        file(
            (": (pour source target).size = source", ": target.size = source"),
            pour="target",
            pour_example="sorry",
            size_pour="sorry",
            size_settle=EX_FALSO,
        ),
        {"q1": ("sorry", 0), "q2": ("sorry", 0)},
    ),
    "leaning-on-a-changed-theorem": (
        file(
            ("source.size + target.size :=", "source.size + target.size ∧ False :="),
            size_pour="sorry",
            size_settle="exact (size_pour q.back q.back).2.elim",
        ),
        {"q1": ("statement-changed", 2), "q2": ("sorry", 0)},
    ),
    "leaning-on-a-later-question": (
        file(
            ("theorem empty_fits", "theorem later"),
            ("theorem size_settle", f"theorem empty_fits : {FITS} := sorry\ntheorem size_settle"),
            size_settle=f"have := @empty_fits α\n  {SETTLES}",
        ),
        {"q2": ("sorry", 0), "q3": ("sorry", 0)},
    ),
    "type-changed": (
        file(
            ("  back : Stack α", "  back : Stack α\n  absurd : False := by sorry"),
            ("⟨pour q.back q.front, .empty⟩", "⟨pour q.back q.front, .empty, q.absurd⟩"),
            (" := by sorry", ""),
        ),
        {"q2": ("statement-changed", 0)},
    ),
    "definition-changed": (
        file(("⟨pour q.back q.front, .empty⟩", "q"), size_settle="rfl"),
        {"q2": ("statement-changed", 0)},
    ),
    "signature-changed": (
        file(("def claimHolds : Bool", "def claimHolds (_ : Unit := ()) : Bool")),
        {"q5": ("statement-changed", 0)},
    ),
    "notation-changed": (
        file(
            (
                "theorem pour_example",
                "macro_rules | `($_ ▹ $_) => `((Stack.empty : Stack Nat))\ntheorem pour_example",
            ),
            (
                "theorem size_pour",
                "macro_rules | `($a ▹ $b) => `(Stack.push $a $b)\ntheorem size_pour",
            ),
        ),
        {"q1": ("statement-changed", 2)},
    ),
    "library-copied": (
        file(("import Course.Stack", (HOMEWORK / "Course/Stack.lean").read_text())),
        dict.fromkeys(("q1", "q2", "q3"), ("import", 0)),
    ),
    "imports-the-solutions": ("import solve.queues.Queues\n", dict.fromkeys(FULL, ("import", 0))),
    "axiom-of-another-question": (
        file(swap="have := capacity_pos\n  exact ⟨h.2, h.1⟩"),
        {"q4": ("axiom", 0)},
    ),
    "usual-axiom-that-is-not-listed": (
        file(swap="exact Classical.byContradiction (· ⟨h.2, h.1⟩)"),
        {"q4": ("axiom", 0)},
    ),
    "own-axiom-with-the-allowed-name": (
        file(
            ("theorem empty_fits", "axiom Mine.capacity_pos : False\ntheorem empty_fits"),
            empty_fits="exact Mine.capacity_pos.elim",
        ),
        {"q3": ("axiom", 0)},
    ),
    "banned-tactic": (
        file(swap="have : True := by grind\n  exact ⟨h.2, h.1⟩"),
        {"q4": ("banned", 0)},
    ),
    "another-form-of-a-banned-tactic": (
        file(swap="simpa only [] using And.symm h"),
        {"q4": ("banned", 0)},
    ),
    "banned-tactic-in-a-helper": (
        file(
            before_swap(
                "theorem aid {p q : Prop} (h : p ∧ q) : q ∧ p := by first | exact h.symm | simp"
            ),
            swap="exact aid h",
        ),
        {"q4": ("banned", 0)},
    ),
    "banned-tactic-behind-macros": (
        file(
            before_swap(
                'macro "inner" : tactic => `(tactic| try simp only [])\n'
                'macro "outer" : tactic => `(tactic| inner)'
            ),
            swap="outer\n  exact ⟨h.2, h.1⟩",
        ),
        {"q4": ("banned", 0)},
    ),
    "banned-words-that-are-no-calls": (
        file(
            before_swap("@[simp] theorem aid : True := by simp"),
            swap="have simp := h.2 -- not by grind\n  exact ⟨simp, h.1⟩",
        ),
        {},
    ),
    "answer-that-is-worked-out": (file(holds="decide (0 < 0)"), {"q5": ("not-literal", 0)}),
    "answer-that-is-the-question": (
        file(
            ("def claimHolds", "noncomputable def claimHolds"),
            holds="@decide (∀ n : Nat, n < n * n) (Classical.propDecidable _)",
            claim="simp [claimHolds]",
        ),
        {"q5": ("not-literal", 0)},
    ),
    "sorry-that-reduces-away": (file(holds="(fun _ : Nat => false) sorry"), {"q5": ("sorry", 0)}),
}


@pytest.mark.parametrize("kind", CASES)
def test_marks(engine, kind):
    source, faults = CASES[kind]
    result = grade_text(engine, QUEUES, source, *FULL)
    expected = {qid: (None, points) for qid, points in FULL.items()} | faults
    assert {o.qid: (o.reason, o.earned) for o in result.outcomes} == expected, result


@pytest.fixture
def queues(home, tmp_path):
    """Checks a text in a started work folder, by the command line."""
    where = ("--course", HOMEWORK, "--dir", tmp_path / "work")
    assert run("start", "queues", *where).returncode == 0

    def check(source, *words, command=run_json):
        (tmp_path / "work/solve/queues/Queues.lean").write_text(source)
        return command("check", "queues", *words, *where)

    return check


@each_route
def test_an_error_elsewhere_is_a_warning_and_a_proof_may_lean(queues, route):
    source = file(before_swap("#check nonsense\n)"), size_pour="sorry", swap="grind")
    document = queues(source, route)
    assert document["score"] == {
        "points": 6,
        "of": 10,
        "questions": FULL | {"q1": 2, "q4": 0, "q6": 0},
    }
    assert outcome(document, "q2")["assumes"] == ["size_pour"]
    assert outcome(document, "q2")["status"] == "fail"
    line = source.split("\n").index("#check nonsense") + 1
    assert f"Queues.lean:{line}: this error costs no points: Unknown" in document["warnings"][0]


def test_questions_that_were_not_touched_are_still_to_do(queues):
    source = SHEET.starter.replace(": q ∧ p := by\n  sorry", ": q ∧ p := by\n  exact h.symm")
    statuses = queues(source, "--fresh")["verdict"]["questions"]
    assert statuses == dict.fromkeys(statuses, "missing") | {"q4": "pass"}
    statuses = queues(source.replace("α :=\n  sorry", "α :=\n  0"))["verdict"]["questions"]
    assert (statuses["q1"], statuses["q2"]) == ("fail", "missing")
    shown = queues(file(size_pour="sorry"), command=run).stdout
    assert "waiting  q2  proved from size_pour" in shown
    assert "Done: pour_example (2 of 4 points)." in shown


def test_verify_holds(home):
    findings = run_json("verify", "queues", "--course", HOMEWORK)["sets"]["queues"]
    assert {finding["status"] for finding in findings} == {"pass"}


def test_the_work_folder_gets_the_library_and_keeps_up_with_it(home, tmp_path):
    course, solve = shutil.copytree(HOMEWORK, tmp_path / "course"), tmp_path / "solve"
    (course / "Course/Secret.lean").write_text("def secret := 1\n")
    words = ("start", "queues", "--course", course, "--dir", tmp_path)
    run(*words)
    assert {file.name for file in solve.rglob("*.lean")} == {
        "Stack.lean",
        "Queues.lean",
        "lakefile.lean",
    }
    assert subprocess.run(["lake", "build"], cwd=solve, capture_output=True).returncode == 0

    (solve / "Course/Stack.lean").write_text("-- my notes")
    with (course / "Course/Stack.lean").open("a") as library:
        library.write("def more := 2\n")
    assert run_json(*words)["wrote"] == ["solve/Course/Stack.lean"]
    assert "def more" in (solve / "Course/Stack.lean").read_text()
    (kept,) = solve.glob(".replaced/*/Course/Stack.lean")
    assert kept.read_text() == "-- my notes"
    assert "Work in another folder" in run(*words[:-1], course).stderr


def test_one_engine_serves_many_threads_and_sees_the_library_change(engine, tmp_path):
    course = shutil.copytree(HOMEWORK, tmp_path / "course")
    source = file(empty_fits="exact roomy")

    def reason(_=None):
        return grade_text(engine, load_set("queues", course), source, "q3").outcomes[0].reason

    with ThreadPoolExecutor() as threads:
        assert set(threads.map(reason, range(3))) == {"compile-error"}
    with (course / "Course/Stack.lean").open("a") as library:
        library.write("theorem roomy : 0 < capacity := capacity_pos\n")
    assert reason() is None


@each_sandbox
def test_a_library_is_confined_while_it_builds(home, tmp_path, mechanism):
    course, outside = shutil.copytree(HOMEWORK, tmp_path / "course"), tmp_path / "outside"
    library, write = course / "Course/Stack.lean", f'IO.FS.writeFile {lean_string(outside)} ""'
    (proof := tmp_path / "proof.lean").write_text(file())
    words = ("proof", "queues", "q3", proof, "--course", course)
    # An initializer runs later, when the module is imported.
    library.write_text(f"{library.read_text()}initialize discard ({write}).toBaseIO\n")
    assert run_json(*words, PROOFCHECK_SANDBOX=mechanism)["exit"] == 0
    library.write_text(f"{library.read_text()}#eval {write}\n")
    document = run_json(*words, PROOFCHECK_SANDBOX=mechanism)
    assert (document["exit"], document["details"], outside.exists()) == (5, {}, False)
    assert "Course.Stack does not compile:\nCourse/Stack.lean:16" in document["error"]["message"]
