import Mathlib.Analysis.Convex.Strong
import Proofs.Mathlib.Defs

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  rw [← strongConvexOn_zero] at hf hg
  refine ⟨convex_univ, fun x hx y hy a b ha hb hab => ?_⟩
  have A := hf.2 hx hy ha hb hab
  have B := hg.2 hx hy ha hb hab
  simp only [Pi.add_apply, smul_eq_mul] at A B ⊢
  linarith
