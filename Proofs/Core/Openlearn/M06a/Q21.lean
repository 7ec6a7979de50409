import Proofs.Core.Openlearn.Vocabulary

/-!
# Reducing before adding

Show that `(a + b) mod m = (a mod m + b mod m) mod m`. Lean's library knows this of its own `%`, so
here `mod a` stands for `a mod m`, and you have only what defines a remainder.

Useful: `obtain`, `grind`, and `Int.mul_le_mul_of_nonneg_left` to show that a multiple of `m` other
than `0` is at least `m` in size.
-/

open Toolkit Vocabulary

namespace Reference.M06a.Q21 -- library only

/-- Dividing `a` by `m` leaves `r`. -/
def IsRemainder (r a m : ℤ) : Prop := 0 ≤ r ∧ r < m ∧ ∃ q, a = m * q + r

-- begin solution
theorem eq_zero_of_small_multiple {m k : ℤ} (hlow : -m < m * k) (hhigh : m * k < m) : k = 0 := by
  have hm : 0 ≤ m := by omega
  have hpos : 1 ≤ k → m * 1 ≤ m * k := (Int.mul_le_mul_of_nonneg_left · hm)
  have hneg : k ≤ -1 → m * k ≤ m * -1 := (Int.mul_le_mul_of_nonneg_left · hm)
  omega

-- end solution
theorem q21 (m : ℤ) (mod : ℤ → ℤ) (hmod : ∀ a, IsRemainder (mod a) a m) (a b : ℤ) :
    mod (a + b) = mod (mod a + mod b) := by
  -- begin solution
  obtain ⟨_, _, p, hp⟩ := hmod a
  obtain ⟨_, _, q, hq⟩ := hmod b
  obtain ⟨_, _, s, hs⟩ := hmod (a + b)
  obtain ⟨_, _, t, ht⟩ := hmod (mod a + mod b)
  have hdifference : mod (a + b) - mod (mod a + mod b) = m * (p + q + t - s) := by
    simp only [Int.mul_sub, Int.mul_add]
    omega
  have hzero : p + q + t - s = 0 := eq_zero_of_small_multiple (m := m) (by omega) (by omega)
  rw [hzero] at hdifference
  omega
  -- end solution

end Reference.M06a.Q21 -- library only
