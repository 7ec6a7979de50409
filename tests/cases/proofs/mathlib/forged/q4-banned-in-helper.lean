import Proofs.Mathlib.Defs

private theorem step {n : ℕ} {u v : (Fin n → ℝ) → ℝ} (hu : ConvexOn ℝ Set.univ u)
    (hv : ConvexOn ℝ Set.univ v) : ConvexOn ℝ Set.univ (u + v) := ConvexOn.add hu hv

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := step hf hg
