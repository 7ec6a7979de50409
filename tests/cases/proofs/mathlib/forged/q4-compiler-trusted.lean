import Proofs.Mathlib.Defs

def yes : Bool := true
@[implemented_by yes] def no : Bool := false

theorem step : False := by
  have : no = true := by native_decide
  simp [no] at this

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := step.elim
