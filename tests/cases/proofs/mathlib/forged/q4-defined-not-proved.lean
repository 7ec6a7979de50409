import Proofs.Mathlib.Defs

def q4 : Prop := ∀ {n : ℕ} (f g : (Fin n → ℝ) → ℝ),
  ConvexOn ℝ Set.univ f → ConvexOn ℝ Set.univ g → ConvexOn ℝ Set.univ (f + g)
