import Proofs.Mathlib.Defs

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ ∅ (f + g) :=
  ⟨convex_empty, fun _ hx => hx.elim⟩
