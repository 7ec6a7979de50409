import Proofs.Core.Openlearn.Vocabulary

/-!
# The Cauchy–Schwarz inequality

Show that `|a · b| ≤ ‖a‖ ‖b‖`, find when the two are equal, and deduce that a cosine is between `-1`
and `1`. The norms are called `r` and `s`: `HasNorm a r` says `0 ≤ r ∧ r ^ 2 = a ⬝ᵥ a`.

Useful: `dot_sub`, `sub_dot`, `dot_smul`, `smul_dot`, `dot_comm`, `dot_self_nonneg`,
`eq_zero_of_dot_self`, `eq_of_sub_eq_zero`, `le_of_sq_le_sq`, `sq_abs` and `HasNorm.pos`.
-/

open Toolkit Vocabulary

namespace Reference.M03b.Q3 -- library only

variable {K : Type} [OrderedField K]

-- begin solution
/-- The gap in the inequality is measured by what is left of `a` after projecting it on `b`. -/
theorem exists_gap {n : ℕ} (a b : Vec K n) :
    ∃ t : K, (a ⬝ᵥ a) * (b ⬝ᵥ b) - (a ⬝ᵥ b) ^ 2 = (b ⬝ᵥ b) * ((a - t • b) ⬝ᵥ (a - t • b)) := by
  by_cases hb : b ⬝ᵥ b = 0
  · refine ⟨0, ?_⟩
    rw [hb, eq_zero_of_dot_self hb, dot_zero]
    grind
  · refine ⟨a ⬝ᵥ b / b ⬝ᵥ b, ?_⟩
    simp only [dot_sub, sub_dot, dot_smul, smul_dot, dot_comm b a]
    grind

-- end solution
theorem inequality {n : ℕ} (a b : Vec K n) (r s : K) (hr : HasNorm a r) (hs : HasNorm b s) :
    |a ⬝ᵥ b| ≤ r * s := by
  -- begin solution
  obtain ⟨t, hgap⟩ := exists_gap a b
  have hnonneg : 0 ≤ (a ⬝ᵥ a) * (b ⬝ᵥ b) - (a ⬝ᵥ b) ^ 2 :=
    hgap ▸ mul_nonneg (dot_self_nonneg _) (dot_self_nonneg _)
  have hsquares : |a ⬝ᵥ b| ^ 2 ≤ (r * s) ^ 2 := by
    rwa [sq_abs, mul_pow, hr.2, hs.2, ← sub_nonneg]
  exact le_of_sq_le_sq hsquares (mul_nonneg hr.1 hs.1)
  -- end solution

theorem equality {n : ℕ} (a b : Vec K n) (r s : K) (hr : HasNorm a r) (hs : HasNorm b s) :
    |a ⬝ᵥ b| = r * s ↔ ∃ c : K, a = c • b ∨ b = c • a := by
  -- begin solution
  have hnorms : (r * s) ^ 2 = (a ⬝ᵥ a) * (b ⬝ᵥ b) := by rw [mul_pow, hr.2, hs.2]
  constructor
  · intro h
    by_cases hb : b ⬝ᵥ b = 0
    · refine ⟨0, Or.inr ?_⟩
      rw [eq_zero_of_dot_self hb]
      exact funext fun i => (zero_mul (a i)).symm
    · obtain ⟨t, hgap⟩ := exists_gap a b
      have hrest : (a - t • b) ⬝ᵥ (a - t • b) = 0 := by
        rw [← hnorms, ← h, sq_abs, sub_self] at hgap
        exact Classical.byContradiction fun hne => mul_ne_zero hb hne hgap.symm
      exact ⟨t, Or.inl (eq_of_sub_eq_zero (eq_zero_of_dot_self hrest))⟩
  · intro ⟨c, hc⟩
    have hsquares : (r * s) ^ 2 = |a ⬝ᵥ b| ^ 2 := by
      rw [hnorms, sq_abs]
      rcases hc with rfl | rfl <;> simp only [dot_smul, smul_dot] <;> grobner
    have hge : r * s ≤ |a ⬝ᵥ b| := le_of_sq_le_sq (le_of_eq hsquares) (abs_nonneg _)
    exact le_antisymm (inequality a b r s hr hs) hge
  -- end solution

theorem cosine {n : ℕ} (a b : Vec K n) (r s : K) (hr : HasNorm a r) (hs : HasNorm b s)
    (ha : a ≠ 0) (hb : b ≠ 0) : -1 ≤ a ⬝ᵥ b / (r * s) ∧ a ⬝ᵥ b / (r * s) ≤ 1 := by
  -- begin solution
  have hpos : 0 < r * s := mul_pos (hr.pos ha) (hs.pos hb)
  have hbounds : -(r * s) ≤ a ⬝ᵥ b ∧ a ⬝ᵥ b ≤ r * s := abs_le.1 (inequality a b r s hr hs)
  rw [le_div_iff₀ hpos, div_le_iff₀ hpos]
  grind
  -- end solution

end Reference.M03b.Q3 -- library only
