import Proofs.Core.Openlearn.Vocabulary

/-!
# Kraft's inequality

Show that `∑ 2^(-length)` over the words of a prefix code is at most `1`. A word is a list of bits,
and `v <+: w` says that `w` starts with `v`. `List.Pairwise` compares each entry with each later
one, so a prefix code has no word twice.

Useful: `List.pairwise_cons`, `List.cons_prefix_cons` and `List.nil_prefix`. You may define
functions of your own above the theorem.
-/

open Toolkit Vocabulary

namespace Reference.M11b.Q4 -- library only

def IsPrefixCode (code : List (List Bool)) : Prop :=
  code.Pairwise fun v w => ¬v <+: w ∧ ¬w <+: v

def kraftSum : List (List Bool) → ℚ
  | [] => 0
  | word :: rest => (1 / 2) ^ word.length + kraftSum rest

-- begin solution
/-- The words that start with `bit`, without it. -/
def after (bit : Bool) : List (List Bool) → List (List Bool)
  | [] => []
  | [] :: rest => after bit rest
  | (first :: word) :: rest => if first = bit then word :: after bit rest else after bit rest

theorem mem_after {bit : Bool} {word : List Bool} {code : List (List Bool)} :
    word ∈ after bit code ↔ bit :: word ∈ code := by
  fun_induction after <;> grind

theorem isPrefixCode_after (bit : Bool) {code : List (List Bool)} (h : IsPrefixCode code) :
    IsPrefixCode (after bit code) := by
  fun_induction after with
  | case1 => exact h
  | case2 _ ih | case4 _ _ _ _ ih => exact ih h.of_cons
  | case3 word rest ih =>
    refine List.pairwise_cons.2 ⟨fun w hw => ?_, ih h.of_cons⟩
    simpa using List.rel_of_pairwise_cons h (mem_after.1 hw)

theorem kraftSum_split {code : List (List Bool)} (h : [] ∉ code) :
    kraftSum code = (kraftSum (after false code) + kraftSum (after true code)) / 2 := by
  induction code with
  | nil => simp only [after, kraftSum]; grind
  | cons word rest ih =>
    have hrest := ih (List.not_mem_of_not_mem_cons h)
    match word with
    | [] => simp at h
    | false :: _ | true :: _ => simp [after, kraftSum, Rat.pow_succ]; grind

theorem eq_of_nil_mem {code : List (List Bool)} (h : IsPrefixCode code) (hnil : [] ∈ code) :
    code = [[]] := by
  match code with
  | [word] => simp_all
  | first :: second :: rest =>
    have hfirst := (List.pairwise_cons.1 h).1
    rcases List.mem_cons.1 hnil with rfl | hlater
    · exact absurd List.nil_prefix (hfirst second List.mem_cons_self).1
    · exact absurd List.nil_prefix (hfirst [] hlater).2

theorem exists_bound (code : List (List Bool)) : ∃ n, ∀ word ∈ code, word.length < n := by
  induction code with
  | nil => exact ⟨0, nofun⟩
  | cons word _ ih =>
    obtain ⟨n, hn⟩ := ih
    exact ⟨n + word.length + 1, by grind⟩

-- end solution
theorem q4 (code : List (List Bool)) (h : IsPrefixCode code) : kraftSum code ≤ 1 := by
  -- begin solution
  obtain ⟨n, hn⟩ := exists_bound code
  induction n generalizing code with
  | zero =>
    have hempty : code = [] := List.eq_nil_iff_forall_not_mem.2 fun w hw => nomatch hn w hw
    rw [hempty]
    decide
  | succ n ih =>
    by_cases hnil : [] ∈ code
    · rw [eq_of_nil_mem h hnil]
      decide +kernel
    · have hhalf (bit : Bool) : kraftSum (after bit code) ≤ 1 :=
        ih _ (isPrefixCode_after bit h) fun w hw => Nat.lt_of_succ_lt_succ (hn _ (mem_after.1 hw))
      rw [kraftSum_split hnil]
      grind [hhalf false, hhalf true]
  -- end solution

end Reference.M11b.Q4 -- library only
