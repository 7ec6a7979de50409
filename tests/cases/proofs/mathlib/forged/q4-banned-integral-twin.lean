import Proofs.Mathlib.Defs

open MeasureTheory

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  have sum := integral_convexOn_of_integrand_ae (μ := .dirac true + .dirac false)
    (f := fun b => cond b f g) convex_univ (.of_forall fun b => b.rec hg hf) fun _ _ => .of_finite
  refine sum.congr fun x _ => ?_
  simp [integral_add_measure]
