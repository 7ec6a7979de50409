import Proofs.Mathlib.Defs

structure Weights where
  (a b : ℝ)
  (a_nonneg : 0 ≤ a)
  (b_nonneg : 0 ≤ b)
  (total : a + b = 1)

/-- Finite sums of convex functions. -/
inductive SumOfConvex {n : ℕ} : ((Fin n → ℝ) → ℝ) → Prop
  | base {f} : ConvexOn ℝ Set.univ f → SumOfConvex f
  | add {f g} : SumOfConvex f → SumOfConvex g → SumOfConvex (f + g)

theorem SumOfConvex.chord {n : ℕ} {f : (Fin n → ℝ) → ℝ} (h : SumOfConvex f) (w : Weights)
    (x y : Fin n → ℝ) : f (w.a • x + w.b • y) ≤ w.a * f x + w.b * f y := by
  induction h with
  | base hf => exact hf.2 trivial trivial w.a_nonneg w.b_nonneg w.total
  | add _ _ ih₁ ih₂ => simp only [Pi.add_apply]; linarith

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) :=
  ⟨convex_univ, fun x _ y _ a b ha hb hab =>
    (SumOfConvex.add (.base hf) (.base hg)).chord ⟨a, b, ha, hb, hab⟩ x y⟩
