"""What a student is held to, and what is theirs to write, in files of many shapes."""

import pytest

from proofcheck.course.loading import load_set
from support import gap, grade_text, write_course


def sheet_of(tmp_path, source, key='theorems = ["t"]', **library):
    problem_set = load_set("hw", write_course(tmp_path, source, key, **library))
    return problem_set, problem_set.question("q1").lean["core"]


SUM = f"""
def sm : Nat → Nat
  | 0 => 0
  | n + 1 => sm n + (n + 1)
theorem twice (n : Nat) : 2 * sm n = n * (n + 1) := by induction n <;> grind [sm]
theorem t : 2 * sm 1000000 = 1000000 * (1000000 + 1) := by
{gap("exact twice _")}"""
CLASS = f"""
class Magma (α : Type) where op : α → α → α
infixl:70 " ⋆ " => Magma.op
inductive Two | a | b deriving DecidableEq
instance : Magma Two := ⟨fun x _ => x⟩
opaque secret : Two := .a
theorem t (x : Two) : x ⋆ secret = x ∧ (x == x) = true := by
{gap("cases x <;> exact ⟨rfl, rfl⟩")}"""
UNIVERSES = f"""
universe u v
structure Pair (α : Type u) (β : Type v) where
  left : α
  right : β
def Pair.flip {{α : Type u}} {{β : Type v}} : Pair α β → Pair β α | ⟨a, b⟩ => ⟨b, a⟩
theorem t {{α : Type u}} {{β : Type v}} (p : Pair α β) : p.flip.flip = p := by
{gap("rfl")}"""
MATCHES = f"""
inductive Colour | red | blue
def hole (c : Colour) : Nat :=
{gap("match c with | .red => 1 | .blue => 2")}
def held (c : Colour) : Nat := match c with | .red => 2 | .blue => 1
theorem t (c : Colour) : hole c + held c = 3 := by
{gap("cases c <;> rfl")}"""
RELATION = f"""
inductive Even : Nat → Prop where
  | zero : Even 0
{gap("| step {n} : Even n → Even (n + 2)")}
theorem t : Even 4 ∧ ¬ Even 1 := by
{gap("exact ⟨.step (.step .zero), nofun⟩")}"""
FIELDS = f"""
structure Point where
  x : Nat
{gap("y : Nat")}
class Monoid' (α : Type) where
  unit : α
  op : α → α → α
  law : ∀ a, op unit a = a
instance natMonoid : Monoid' Nat where
  unit := 0
{gap("op a b := a + b", "law a := by", "  omega")}
def add : Nat → Nat → Nat
{gap("| 0, n => n", "| m + 1, n => add m n + 1")}
theorem t : (∃ p : Point, p.x = 1) ∧ add 1 2 = Monoid'.op 1 2 := by
{gap("exact ⟨⟨⟨1, 0⟩, rfl⟩, rfl⟩")}"""
DERIVED = f"""
inductive Suit where
{gap("| hearts", "| spades")}  deriving DecidableEq
def halve (n : Nat) : Nat := if h : n < 2 then 0 else halve (n - 2) + 1
theorem t : (∃ a b : Suit, (a == b) = false) ∧ halve 0 = 0 := by
  constructor
{gap("· exact ⟨.hearts, .spades, rfl⟩", "· simp [halve]")}"""
CHOSEN = f"""
theorem some : ∃ n : Nat, n = 0 := by
{gap("exact ⟨0, rfl⟩")}
noncomputable def chosen := Classical.choose some
theorem t : chosen = 0 := by
{gap("exact Classical.choose_spec some")}"""
OWN_AXIOM = f"axiom given : 2 ≤ 3\ntheorem t : 2 ≤ 3 := by\n{gap('exact given')}"
CHANGED = "statement-changed"

CASES = {
    "a-huge-statement": (SUM, [], None),
    "a-huge-statement-changed": (
        SUM,
        [("2 * sm 1000000 = 1000000 * (1000000 + 1)", "2 * sm 999999 = 999999 * (999999 + 1)")],
        CHANGED,
    ),
    "a-huge-statements-definition-changed": (SUM, [("sm n + (n + 1)", "(n + 1) + sm n")], CHANGED),
    "classes-and-notation": (CLASS, [], None),
    "instance-changed": (
        CLASS,
        [("fun x _ => x", "fun x y => match x, y with | .a, _ => .a | .b, _ => .b")],
        CHANGED,
    ),
    "opaque-opened": (CLASS, [("opaque secret", "def secret")], CHANGED),
    "opaque-changed": (CLASS, [("Two := .a", "Two := .b")], CHANGED),
    "constructor-added": (CLASS, [("| a | b", "| a | b | c")], CHANGED),
    "universes-in-another-order": (UNIVERSES, [("universe u v", "universe v u")], None),
    "universes-renamed": (
        UNIVERSES,
        [("universe u v", "universe w z"), ("Type u", "Type z"), ("Type v", "Type w")],
        None,
    ),
    "universes-merged": (UNIVERSES, [("Type v", "Type u")], CHANGED),
    "a-match-that-moves-to-the-hole": (MATCHES, [], None),
    "a-hole-that-is-wrong": (
        MATCHES,
        [("=> 1 | .blue => 2", "=> 1 | .blue => 3")],
        "compile-error",
    ),
    "held-beneath-a-moved-match": (
        MATCHES,
        [("=> 1 | .blue => 2", "=> 0 | .blue => 0"), ("=> 2 | .blue => 1", "=> 3 | .blue => 3")],
        CHANGED,
    ),
    "a-type-as-a-hole": (RELATION, [], None),
    "a-type-with-other-constructors": (
        RELATION,
        [
            ("| step {n} : Even n → Even (n + 2)", "| four : Even 4"),
            (".step (.step .zero)", ".four"),
        ],
        None,
    ),
    "a-given-constructor-changed": (
        RELATION,
        [("zero : Even 0", "zero : Even 2"), (".step (.step .zero)", ".step .zero")],
        CHANGED,
    ),
    "fields-and-equations-as-holes": (FIELDS, [], None),
    "a-derived-instance-and-several-goals": (DERIVED, [], None),
    "a-definition-from-a-theorem": (CHOSEN, [], None),
    "an-axiom-of-the-file": (OWN_AXIOM, [], None),
    "an-axiom-of-the-file-changed": (
        OWN_AXIOM,
        [("given : 2 ≤ 3", "given : False"), ("exact given", "exact given.elim")],
        CHANGED,
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_a_file_is_held_to_its_starter(engine, tmp_path, kind):
    source, edits, reason = CASES[kind]
    axioms = ', axioms = ["given"]' if source is OWN_AXIOM else ""
    problem_set, sheet = sheet_of(tmp_path, source, f'theorems = ["t"]{axioms}')
    text = sheet.reference
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    result = grade_text(engine, problem_set, text, "q1")
    assert [outcome.reason for outcome in result.outcomes] == [reason], result


ANSWERS = [
    ("Nat", "42", True),
    ("Int × Bool", "(-3, true)", True),
    ("Rat", "-7 / 2", True),
    ("Rat", "0.25", True),
    ("List (Option (Fin 3))", "[some 2, none]", True),
    ("{n : Nat // 0 < n}", "⟨1, by decide⟩", True),
    ("String", '"yes"', True),
    ("Prop", "False", True),
    ("Nat", "6 * 7", False),
    ("Prop", "∀ n : Nat, n = n", False),
    ("Option Nat", "some (List.range 9).sum", False),
    ("Nat", "@OfNat.ofNat Nat 0 ⟨(List.range 9).sum⟩", False),
    ("Int", "@Neg.neg Int ⟨fun _ => (List.range 9).sum⟩ 1", False),
    ("Int", "@Neg.neg Int sly 1", False),
]


@pytest.mark.parametrize(("type_", "value", "is_plain"), ANSWERS)
def test_literals(engine, tmp_path, type_, value, is_plain):
    source = (
        f"def answer : {type_} :=\n{gap(value)}\ntheorem t : answer = answer := by\n{gap('rfl')}"
    )
    problem_set, sheet = sheet_of(tmp_path, source, 'theorems = ["t"], literals = ["answer"]')
    text = f"def sly : Neg Int := ⟨fun _ => 6 * 7⟩\n{sheet.reference}"
    (outcome,) = grade_text(engine, problem_set, text, "q1").outcomes
    assert outcome.reason == (None if is_plain else "not-literal"), outcome


def test_a_name_from_another_module_is_not_the_sets(engine, tmp_path):
    library = "def Std.HashMap.size : Nat := 0\n"
    source = f"import Own\ntheorem t : @Std.HashMap.size = @Std.HashMap.size := by\n{gap('rfl')}"
    problem_set, sheet = sheet_of(tmp_path, source, Own=library)
    text = sheet.reference.replace("import Own", "import Std.Data.HashMap")
    assert grade_text(engine, problem_set, text, "q1").outcomes[0].reason == "import"


def test_an_import_that_clashes_with_the_library_is_the_students_slip(engine, tmp_path):
    source = f"import Own\ntheorem t : True := by\n{gap('trivial')}"
    problem_set, sheet = sheet_of(tmp_path, source, Own="def Std.HashMap := 0\n")
    text = f"import Std.Data.HashMap\n{sheet.reference}"
    (outcome,) = grade_text(engine, problem_set, text, "q1").outcomes
    assert (outcome.reason, "Std.HashMap" in outcome.message) == ("import", True)


def test_a_tactic_ban_spares_what_the_set_gives(engine, tmp_path):
    source = "theorem given (n : Nat) : 0 + n = n := by simp\n"
    source += f"theorem t : 0 + 2 = 2 := by\n{gap('exact given 2')}"
    problem_set, sheet = sheet_of(tmp_path, source, 'theorems = ["t"], ban_tactics = ["simp"]')
    assert grade_text(engine, problem_set, sheet.reference, "q1").exit == 0
    text = sheet.reference.replace("(n : Nat) : 0 + n = n", "(_ : Nat) : 0 + 2 = 2")
    assert grade_text(engine, problem_set, text, "q1").outcomes[0].reason == "banned"


@pytest.mark.parametrize(
    ("source", "said"),
    [
        (f"def f : Nat := sorry\ntheorem t : f = f := by\n{gap('rfl')}", "rests on sorryAx"),
        (f"axiom c : Nat\ntheorem t : c = c := by\n{gap('rfl')}", "rests on c"),
        (f"theorem other : True := by\n{gap('trivial')}", "has no theorem t"),
    ],
)
def test_a_fault_of_the_set_is_not_the_students(engine, tmp_path, source, said):
    problem_set, sheet = sheet_of(tmp_path, source)
    result = grade_text(engine, problem_set, sheet.reference, "q1")
    assert (result.exit, result.outcomes, said in result.error.message) == (5, (), True)
