import Proofs.Core.Problems.Q17
import Proofs.Core.Problems.Q4
import Proofs.Mathlib.Problems.Q17
import Proofs.Mathlib.Problems.Q4

/-!
# The bridge between the tracks

The reals are an `OrderedField` and the integral is an `Expectation`, so q4 and q17 of the core
track imply those of the Mathlib track: a pass on the core track is no weaker a result.

The Mathlib problems are imported for their statements alone. The last lines check that what is
derived here is, symbol for symbol, what they state.
-/

open MeasureTheory

namespace Bridge

noncomputable scoped instance : OrderedField ℝ where

/-- The integral against a probability measure obeys the laws of expectation. -/
noncomputable def expectation {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω)
    [IsProbabilityMeasure P] : Expectation Ω ℝ where
  Integrable X := Integrable X P
  mean X := ∫ ω, X ω ∂P
  integrable_const c := integrable_const c
  integrable_add hX hY := hX.add hY
  integrable_const_mul c _ hX := hX.const_mul c
  mean_const c := by simp
  mean_add hX hY := integral_add hX hY
  mean_const_mul c _ _ := integral_const_mul c _

theorem firstMoment_eq {Ω : Type} (β₁ : ℝ) (g : ℕ → Ω → ℝ) (t : ℕ) :
    firstMoment β₁ g t = Adam.firstMoment β₁ g t := by
  induction t with
  | zero => rfl
  | succ t ih => simp only [firstMoment, Adam.firstMoment, ih]

theorem isConvex_iff_convexOn {n : ℕ} (f : (Fin n → ℝ) → ℝ) :
    IsConvex f ↔ ConvexOn ℝ Set.univ f := by
  refine ⟨fun h => ⟨convex_univ, fun x _ y _ a b ha hb hab => ?_⟩, fun h x y t h0 h1 => ?_⟩
  · obtain rfl : b = 1 - a := by linarith
    exact h x y a ha (sub_nonneg.1 hb)
  · exact h.2 trivial trivial h0 (sub_nonneg.2 h1) (add_sub_cancel t 1)

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  rw [← isConvex_iff_convexOn] at hf hg ⊢
  exact Reference.Core.q4 f g hf hg

theorem q17 {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (t : ℕ) :
    ∫ ω, Adam.firstMoment β₁ g t ω ∂P = (1 - β₁ ^ t) * Eg := by
  rw [← firstMoment_eq]
  exact Reference.Core.q17 (expectation P) β₁ Eg g hg hmean t

theorem q17_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) [IsProbabilityMeasure P]
    (β₁ Eg : ℝ) (g : ℕ → Ω → ℝ) (hg : ∀ i, 1 ≤ i → Integrable (g i) P)
    (hmean : ∀ i, 1 ≤ i → ∫ ω, g i ω ∂P = Eg) (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : ℕ) (ht : 1 ≤ t) :
    ∫ ω, Adam.firstMoment β₁ g t ω / (1 - β₁ ^ t) ∂P = Eg := by
  rw [← firstMoment_eq]
  exact Reference.Core.q17_unbiased (expectation P) β₁ Eg g hg hmean h0 h1 t ht

#guard_expr type_of% @q4 =ₐ type_of% @Reference.Mathlib.q4
#guard_expr type_of% @q17 =ₐ type_of% @Reference.Mathlib.q17
#guard_expr type_of% @q17_unbiased =ₐ type_of% @Reference.Mathlib.q17_unbiased

end Bridge
