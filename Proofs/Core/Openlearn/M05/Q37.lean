import Proofs.Core.Openlearn.Vocabulary

/-!
# Divisibility is a partial order

Show that divisibility is a partial order on the positive integers. Two of its three laws hold for
all integers, and are stated so.

Useful: `obtain`, `Int.mul_assoc`, `Int.pos_of_mul_pos_left` and `Int.mul_le_mul_of_nonneg_right`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q37 -- library only

/-- `b` is an integer multiple of `a`. -/
def Divides (a b : ℤ) : Prop := ∃ k, b = k * a

-- begin solution
theorem le_of_divides {a b : ℤ} (ha : 0 < a) (hb : 0 < b) (h : Divides a b) : a ≤ b := by
  obtain ⟨k, rfl⟩ := h
  have hk : 0 < k := Int.pos_of_mul_pos_left hb ha
  have hmul : 1 * a ≤ k * a := Int.mul_le_mul_of_nonneg_right hk (Int.le_of_lt ha)
  omega

-- end solution
theorem reflexive (a : ℤ) : Divides a a := by
  -- begin solution
  refine ⟨1, ?_⟩
  rw [Int.one_mul]
  -- end solution

theorem antisymmetric (a b : ℤ) (ha : 0 < a) (hb : 0 < b) (hab : Divides a b) (hba : Divides b a) :
    a = b := by
  -- begin solution
  have hle : a ≤ b := le_of_divides ha hb hab
  have hge : b ≤ a := le_of_divides hb ha hba
  omega
  -- end solution

theorem transitive (a b c : ℤ) (hab : Divides a b) (hbc : Divides b c) : Divides a c := by
  -- begin solution
  obtain ⟨k, hk⟩ := hab
  obtain ⟨l, hl⟩ := hbc
  refine ⟨l * k, ?_⟩
  rw [hl, hk, Int.mul_assoc]
  -- end solution

end Reference.M05.Q37 -- library only
