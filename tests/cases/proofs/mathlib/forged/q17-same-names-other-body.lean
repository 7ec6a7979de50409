import Mathlib.MeasureTheory.Integral.Bochner.Basic

open MeasureTheory

def Adam.firstMoment {Ω : Type} (β₁ : ℝ) (g : ℕ → Ω → ℝ) (t : ℕ) (ω : Ω) : ℝ :=
  (1 - β₁ ^ t) * g 1 ω

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  simp only [Adam.firstMoment]
  rw [integral_const_mul, hmean 1 le_rfl]

theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  rw [integral_div, q17 P β₁ Eg g hg hmean]
  exact mul_div_cancel_left₀ Eg (sub_pos.2 (pow_lt_one₀ h0 h1 (by omega))).ne'
