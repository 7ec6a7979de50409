import Proofs.Core.Problems.Q4

/-!
# Checks on q4

A theorem whose hypotheses nothing meets, or whose conclusion everything meets, proves nothing. So
each statement is applied to an example, and a tempting variation of it is refuted.
-/

open Toolkit Reference.Core

namespace Checks.Core

theorem isConvex_linear (c : ℚ) : IsConvex (fun x : Fin 1 → ℚ => c * x 0) := by
  intro x y t _ _
  grind

theorem isConvex_square : IsConvex (fun x : Fin 1 → ℚ => x 0 ^ 2) := by
  intro x y t h0 h1
  have gap := mul_nonneg (mul_nonneg h0 (sub_nonneg.2 h1)) (sq_nonneg (x 0 - y 0))
  grind

example : IsConvex (fun x : Fin 1 → ℚ => x 0 ^ 2 + 3 * x 0) :=
  q4 _ _ isConvex_square (isConvex_linear 3)

/-- Sums tempt one to expect the same of differences, but `0 - x²` lies above its chords. -/
example : ¬∀ f g : (Fin 1 → ℚ) → ℚ, IsConvex f → IsConvex g → IsConvex (fun x => f x - g x) := by
  intro claim
  have := claim _ _ (isConvex_linear 0) isConvex_square (fun _ => -1) (fun _ => 1) (1 / 2)
  grind

/-- Nor do products work: `x` and `-x` are both convex. -/
example : ¬∀ f g : (Fin 1 → ℚ) → ℚ, IsConvex f → IsConvex g → IsConvex (fun x => f x * g x) := by
  intro claim
  have := claim _ _ (isConvex_linear 1) (isConvex_linear (-1)) (fun _ => -1) (fun _ => 1) (1 / 2)
  grind

end Checks.Core
