import Proofs.Mathlib.Problems.Q4

/-!
# Checks on q4

A theorem whose hypotheses nothing meets, or whose conclusion everything meets, proves nothing. So
each statement is applied to an example, and a tempting variation of it is refuted.
-/

open Set Reference.Mathlib

namespace Checks.Mathlib

theorem convexOn_linear (c : ℝ) : ConvexOn ℝ univ (fun x : Fin 1 → ℝ => c * x 0) := by
  refine ⟨convex_univ, fun x _ y _ a b _ _ _ => ?_⟩
  simp only [Pi.add_apply, Pi.smul_apply, smul_eq_mul]
  linarith

theorem convexOn_square : ConvexOn ℝ univ (fun x : Fin 1 → ℝ => x 0 ^ 2) := by
  refine ⟨convex_univ, fun x _ y _ a b ha hb hab => ?_⟩
  obtain rfl : b = 1 - a := by linarith
  simp only [Pi.add_apply, Pi.smul_apply, smul_eq_mul]
  linarith [mul_nonneg (mul_nonneg ha hb) (sq_nonneg (x 0 - y 0))]

example : ConvexOn ℝ univ (fun x : Fin 1 → ℝ => x 0 ^ 2 + 3 * x 0) :=
  q4 _ _ convexOn_square (convexOn_linear 3)

/-- Sums tempt one to expect the same of differences, but `0 - x²` lies above its chords. -/
example : ¬∀ f g : (Fin 1 → ℝ) → ℝ,
    ConvexOn ℝ univ f → ConvexOn ℝ univ g → ConvexOn ℝ univ (f - g) := by
  intro claim
  have chord := (claim _ _ (convexOn_linear 0) convexOn_square).2 (mem_univ (-1)) (mem_univ 1)
    one_half_pos.le one_half_pos.le (add_halves 1)
  norm_num at chord

/-- Nor do products work: `x` and `-x` are both convex. -/
example : ¬∀ f g : (Fin 1 → ℝ) → ℝ,
    ConvexOn ℝ univ f → ConvexOn ℝ univ g → ConvexOn ℝ univ (f * g) := by
  intro claim
  have chord := (claim _ _ (convexOn_linear 1) (convexOn_linear (-1))).2 (mem_univ (-1))
    (mem_univ 1) one_half_pos.le one_half_pos.le (add_halves 1)
  norm_num at chord

end Checks.Mathlib
