import Proofs.Mathlib.Problems.Q17

/-!
# Checks on q17

The example is one toss of a fair coin, which decides every gradient at once: they are as far from
independent as they can be.
-/

open MeasureTheory Reference.Mathlib
open scoped ENNReal

namespace Checks.Mathlib

noncomputable def fairCoin : Measure Bool :=
  (2⁻¹ : ℝ≥0∞) • (Measure.dirac true + Measure.dirac false)

instance : IsProbabilityMeasure fairCoin :=
  ⟨by simp [fairCoin, ENNReal.inv_two_add_inv_two]⟩

/-- Every gradient is `2` on heads and `0` on tails. -/
def tossed (_ : ℕ) (heads : Bool) : ℝ := if heads then 2 else 0

theorem mean_tossed (i : ℕ) (_ : 1 ≤ i) : ∫ ω, tossed i ω ∂fairCoin = 1 := by
  rw [fairCoin, integral_smul_measure, integral_add_measure .of_finite .of_finite]
  simp [tossed]

theorem mean_moment_tossed (β₁ : ℝ) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ tossed t ω ∂fairCoin = (1 - β₁ ^ t) * 1 :=
  q17 fairCoin β₁ 1 tossed (fun _ _ => .of_finite) mean_tossed t

example : ∫ ω, Adam.firstMoment 0.9 tossed 3 ω / (1 - 0.9 ^ 3) ∂fairCoin = 1 :=
  q17_unbiased fairCoin 0.9 1 tossed (fun _ _ => .of_finite) mean_tossed (by norm_num)
    (by norm_num) 3 (by norm_num)

/-- Counting the gradients from `0` suggests the exponent `t + 1`. -/
example : ∫ ω, Adam.firstMoment 0.9 tossed 1 ω ∂fairCoin ≠ (1 - 0.9 ^ (1 + 1)) * 1 := by
  rw [mean_moment_tossed]; norm_num

/-- Without the correction the moment is biased. -/
example : ∫ ω, Adam.firstMoment 0.9 tossed 1 ω ∂fairCoin ≠ 1 := by
  rw [mean_moment_tossed]; norm_num

/-- The correction needs `1 ≤ t`: at `t = 0` it divides by zero. -/
example : ∫ ω, Adam.firstMoment 0.9 tossed 0 ω / (1 - 0.9 ^ 0) ∂fairCoin ≠ 1 := by
  norm_num

/-- It needs `β₁ < 1` for the same reason. -/
example : ∫ ω, Adam.firstMoment 1 tossed 1 ω / (1 - 1 ^ 1) ∂fairCoin ≠ 1 := by
  norm_num

end Checks.Mathlib
