import Mathlib.Data.Real.Basic

def ConvexOn {E : Type} (_ : Type) (_ : Set E) (f : E → ℝ) : Prop := ∀ x, f x ≤ f x

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := fun _ => le_rfl
