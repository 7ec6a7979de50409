import Proofs.Mathlib.Defs

/-- The pen and paper proof, line by line. -/
theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  refine ⟨hf.1, ?_⟩
  intro x hx y hy a b ha hb hab
  calc (f + g) (a • x + b • y) = f (a • x + b • y) + g (a • x + b • y) := rfl
    _ ≤ (a • f x + b • f y) + g (a • x + b • y) := by grw [hf.2 hx hy ha hb hab]
    _ ≤ (a • f x + b • f y) + (a • g x + b • g y) := by grw [hg.2 hx hy ha hb hab]
    _ = a • (f + g) x + b • (f + g) y := by simp only [Pi.add_apply, smul_eq_mul]; ring
