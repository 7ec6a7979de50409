import Proofs.Mathlib.Defs

open MeasureTheory

-- TODO remove every sorry before handing in
#check @integral_add

example (b : ℝ) (t : ℕ) : 0 ≤ (b ^ t) ^ 2 := by sorry

/-- An idea that I did not need in the end. -/
theorem abandoned {Ω : Type} (β c : ℝ) (t : ℕ) (ω : Ω) :
    Adam.firstMoment β (fun _ _ => c) t ω = (1 - β ^ t) * c := sorry

theorem key {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    Integrable (Adam.firstMoment β₁ g t) P ∧
      ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  induction t with
  | zero => simp [Adam.firstMoment]
  | succ t ih =>
    obtain ⟨hm, ih⟩ := ih
    have hnext := hg (t + 1) (by omega)
    unfold Adam.firstMoment
    refine ⟨by fun_prop, ?_⟩
    rw [integral_add (by fun_prop) (by fun_prop)]
    simp only [integral_const_mul, ih, hmean (t + 1) (by omega)]
    ring

-- The second part first.
theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  have : β₁ ^ t < 1 := pow_lt_one₀ h0 h1 (by omega)
  rw [integral_div, (key P β₁ Eg g hg hmean t).2]
  grind

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg :=
  (key P β₁ Eg g hg hmean t).2

#print axioms q17
#print axioms q17_unbiased
