import Proofs.Mathlib.Defs

/-!
# The bias of Adam's first moment

Adam averages its gradients: `m₀ = 0` and `mₜ = β₁ mₜ₋₁ + (1 - β₁) gₜ`. Here `mₜ` is
`Adam.firstMoment β₁ g t`. Suppose that the random gradients `g₁, g₂, …` all have the mean `Eg`;
they need not be independent. Show that `mₜ` has the mean `(1 - β₁ ^ t) * Eg`, and then that
`mₜ / (1 - β₁ ^ t)` has the mean `Eg`.

A mean is an integral against the probability measure `P`. Mathlib sets the integral of a function
that is not integrable to `0`, which is why `hg` is there.

Useful: `induction t`, `simp only [Adam.firstMoment]`, `integral_add`, `integral_const_mul`,
`integral_div` and `pow_lt_one₀`. `integral_add` asks for proofs of `Integrable`, which come from
`integrable_const`, `Integrable.add` and `Integrable.const_mul`. You may add lemmas of your own
above the theorems. Nothing is banned.
-/

open MeasureTheory

namespace Reference.Mathlib -- library only

-- begin solution
theorem integrable_firstMoment {Ω : Type} [MeasurableSpace Ω] {P : Measure Ω} (β₁ : ℝ)
    {g : ℕ → Ω → ℝ} (hg : ∀ i, 1 ≤ i → Integrable (g i) P) (t : ℕ) :
    Integrable (Adam.firstMoment β₁ g t) P := by
  induction t with
  | zero => exact integrable_zero Ω ℝ P
  | succ t ih => exact (ih.const_mul β₁).add ((hg (t + 1) t.succ_pos).const_mul (1 - β₁))

-- end solution
/-- Adam's first moment is biased by the factor `1 - β₁ ^ t`. -/
theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  -- begin solution
  induction t with
  | zero => simp [Adam.firstMoment]
  | succ t ih =>
    have hm := integrable_firstMoment β₁ hg t
    have hnext := hg (t + 1) t.succ_pos
    calc ∫ ω, Adam.firstMoment β₁ g (t + 1) ω ∂P
        = β₁ * ∫ ω, Adam.firstMoment β₁ g t ω ∂P + (1 - β₁) * ∫ ω, g (t + 1) ω ∂P := by
          simp only [Adam.firstMoment]
          rw [integral_add (hm.const_mul _) (hnext.const_mul _), integral_const_mul,
            integral_const_mul]
      _ = β₁ * ((1 - β₁ ^ t) * Eg) + (1 - β₁) * Eg := by rw [ih, hmean (t + 1) t.succ_pos]
      _ = (1 - β₁ ^ (t + 1)) * Eg := by ring
  -- end solution

/-- The corrected moment is unbiased. -/
theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  -- begin solution
  have hpos : 0 < 1 - β₁ ^ t := sub_pos.2 (pow_lt_one₀ h0 h1 (by omega))
  calc ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P
      = (∫ ω, Adam.firstMoment β₁ g t ω ∂P) / (1 - β₁ ^ t) := integral_div _ _
    _ = (1 - β₁ ^ t) * Eg / (1 - β₁ ^ t) := by rw [q17 P β₁ Eg g hg hmean]
    _ = Eg := mul_div_cancel_left₀ Eg hpos.ne'
  -- end solution

end Reference.Mathlib -- library only
