import Proofs.Mathlib.Defs

private lemma regroup (s t a b c d : ℝ) :
    s • (a + c) + t • (b + d) = (s • a + t • b) + (s • c + t • d) := by module

section Main
open Set
variable {dim : ℕ} (u v : (Fin dim → ℝ) → ℝ) (hu : ConvexOn ℝ univ u) (hv : ConvexOn ℝ univ v)
include hu hv

theorem q4 : ConvexOn ℝ univ fun x ↦ u x + v x := by
  refine ⟨convex_univ, fun x hx y hy a b ha hb hab ↦ ?_⟩
  rw [regroup]
  exact add_le_add (hu.2 hx hy ha hb hab) (hv.2 hx hy ha hb hab)
end Main
