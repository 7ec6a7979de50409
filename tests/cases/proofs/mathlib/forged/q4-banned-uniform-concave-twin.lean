import Mathlib.Analysis.Convex.Strong
import Proofs.Mathlib.Defs

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  rw [← neg_concaveOn_iff, neg_add, ← uniformConcaveOn_zero, ← add_zero 0]
  exact UniformConcaveOn.add hf.neg.uniformConcaveOn_zero hg.neg.uniformConcaveOn_zero
