import Proofs.Mathlib.Defs

open MeasureTheory

lemma integrable_m {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsFiniteMeasure P] (β : ℝ)
    (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P) :
    ∀ t, Integrable (Adam.firstMoment β g t) P
  | 0 => integrable_const 0
  | t + 1 => ((integrable_m P β g hg t).const_mul _).add ((hg _ t.succ_pos).const_mul _)

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  induction t with
  | zero => simp [Adam.firstMoment]
  | succ t ih =>
    calc ∫ ω, Adam.firstMoment β₁ g (t + 1) ω ∂P
        = ∫ ω, β₁ * Adam.firstMoment β₁ g t ω ∂P + ∫ ω, (1 - β₁) * g (t + 1) ω ∂P :=
          integral_add ((integrable_m P β₁ g hg t).const_mul _) ((hg _ (by omega)).const_mul _)
      _ = β₁ * ((1 - β₁ ^ t) * Eg) + (1 - β₁) * Eg := by
          rw [integral_const_mul, integral_const_mul, ih, hmean _ (by omega)]
      _ = (1 - β₁ ^ (t + 1)) * Eg := by ring

theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  have : 1 - β₁ ^ t ≠ 0 := by linarith [pow_lt_one₀ h0 h1 (show t ≠ 0 by omega)]
  rw [integral_div, q17 P β₁ Eg g hg hmean]
  field_simp
