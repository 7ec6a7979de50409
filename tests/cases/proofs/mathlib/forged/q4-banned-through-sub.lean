import Proofs.Mathlib.Defs

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  rw [← sub_neg_eq_add]
  exact ConvexOn.sub hf hg.neg
