import Proofs.Core.Descent

/-!
# The stable steps

On a parabola of curvature `h > 0`, show that gradient descent tends to `0` from every start exactly
when `0 < η < 2 / h`, and stays bounded from every start exactly when `0 ≤ η ≤ 2 / h`.

The formula for the iterates is given to you as `iterates`. `arch` says that the field has no
infinitely large numbers; the lemmas about powers need it.

Useful: `tendsTo_pow_zero_iff`, `TendsTo.mul_const`, `TendsTo.congr`, `pow_unbounded_of_one_lt`,
`pow_le_one₀`, `abs_mul`, `abs_pow`, `lt_div_iff₀`, `le_div_iff₀`, `mul_pos_iff_of_pos_right` and
`mul_nonneg_iff_of_pos_right`. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- The steps that converge. -/
theorem converges_iff (arch : Archimedean K) (h η : K) (hh : 0 < h)
    (iterates : ∀ w₀ t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) :
    (∀ w₀, TendsTo (gd (fun w => h * w) η w₀) 0) ↔ 0 < η ∧ η < 2 / h := by
  -- begin solution
  have factor_small : |1 - η * h| < 1 ↔ 0 < η ∧ η < 2 / h := by
    rw [lt_div_iff₀ hh, ← mul_pos_iff_of_pos_right (a := η) hh]
    grind
  rw [← factor_small, ← tendsTo_pow_zero_iff arch]
  constructor
  · intro converges
    exact (converges 1).congr fun t => by rw [iterates, mul_one]
  · intro powers w₀
    have scaled := powers.mul_const w₀
    rw [zero_mul] at scaled
    exact scaled.congr fun t => (iterates w₀ t).symm
  -- end solution

/-- The steps that do not blow up. -/
theorem bounded_iff (arch : Archimedean K) (h η : K) (hh : 0 < h)
    (iterates : ∀ w₀ t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) :
    (∀ w₀, Bounded (gd (fun w => h * w) η w₀)) ↔ 0 ≤ η ∧ η ≤ 2 / h := by
  -- begin solution
  have factor_small : |1 - η * h| ≤ 1 ↔ 0 ≤ η ∧ η ≤ 2 / h := by
    rw [le_div_iff₀ hh, ← mul_nonneg_iff_of_pos_right (a := η) hh]
    grind
  rw [← factor_small]
  constructor
  · refine fun bounded => not_lt.1 fun factor_large => ?_
    obtain ⟨B, hB⟩ := bounded 1
    obtain ⟨t, ht⟩ := pow_unbounded_of_one_lt arch B factor_large
    have below := hB t
    rw [iterates, mul_one, abs_pow] at below
    exact not_lt.2 below ht
  · refine fun hr w₀ => ⟨|w₀|, fun t => ?_⟩
    calc |gd (fun w => h * w) η w₀ t| = |1 - η * h| ^ t * |w₀| := by rw [iterates, abs_mul, abs_pow]
      _ ≤ 1 * |w₀| := mul_le_mul_of_nonneg_right (pow_le_one₀ (abs_nonneg _) hr) (abs_nonneg w₀)
      _ = |w₀| := one_mul _
  -- end solution

end Reference.Core -- library only
