import Proofs.Mathlib.Defs

open MeasureTheory

/-- `X` has an expectation, and it is `m`. -/
structure HasMean {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) (X : Ω → ℝ) (m : ℝ) : Prop where
  integrable : Integrable X P
  eq : ∫ ω, X ω ∂P = m

namespace HasMean
variable {Ω : Type} [MeasurableSpace Ω] {P : Measure Ω} {X Y : Ω → ℝ} {a b : ℝ}

theorem add (h : HasMean P X a) (k : HasMean P Y b) : HasMean P (fun ω => X ω + Y ω) (a + b) :=
  ⟨h.1.add k.1, h.2 ▸ k.2 ▸ integral_add h.1 k.1⟩

theorem scale (c : ℝ) (h : HasMean P X a) : HasMean P (fun ω => c * X ω) (c * a) :=
  ⟨h.1.const_mul c, h.2 ▸ integral_const_mul c X⟩

theorem cast (h : HasMean P X a) (e : a = b := by ring) : HasMean P X b := e ▸ h

theorem moment (β : ℝ) {g : ℕ → Ω → ℝ} (h : ∀ i, 1 ≤ i → HasMean P (g i) a) :
    ∀ t, HasMean P (Adam.firstMoment β g t) ((1 - β ^ t) * a)
  | 0 => cast ⟨integrable_zero Ω ℝ P, integral_zero Ω ℝ⟩
  | t + 1 => (((moment β h t).scale β).add ((h (t + 1) t.succ_pos).scale (1 - β))).cast

end HasMean

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg :=
  (HasMean.moment β₁ (fun i hi => ⟨hg i hi, hmean i hi⟩) t).eq

theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg :=
  (integral_div _ _).trans <| (div_eq_iff (sub_pos.2 (pow_lt_one₀ h0 h1 (by omega))).ne').2 <|
    (q17 P β₁ Eg g hg hmean t).trans (mul_comm _ _)
