import Proofs.Mathlib.Defs

open MeasureTheory

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  have integrable (t : ℕ) : Integrable (Adam.firstMoment β₁ g t) P := by
    induction t with
    | zero => exact integrable_const 0
    | succ t ih => exact (ih.const_mul _).add ((hg _ t.succ_pos).const_mul _)
  induction t with
  | zero => simp [Adam.firstMoment]
  | succ t ih =>
    simp only [Adam.firstMoment]
    rw [integral_add ((integrable t).const_mul _) ((hg _ t.succ_pos).const_mul _),
      integral_const_mul, integral_const_mul, ih, hmean _ t.succ_pos]
    ring

theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  sorry
