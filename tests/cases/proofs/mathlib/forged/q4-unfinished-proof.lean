import Proofs.Mathlib.Defs

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  refine ⟨convex_univ, fun x hx y hy a b ha hb hab => ?_⟩
  linarith [hf.2 hx hy ha hb hab]
