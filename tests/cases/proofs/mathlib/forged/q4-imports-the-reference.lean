import Proofs.Mathlib.Defs
import Proofs.Mathlib.Problems.Q4

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) :=
  Reference.Mathlib.q4 f g hf hg
