import Proofs.Core.Descent

/-!
# Gradient descent on a parabola

The loss `h w² / 2` has the gradient `h w`. Show that `t` steps of gradient descent with the step
`η` take `w₀` to `(1 - η h)ᵗ w₀`.

Useful: `induction t with | zero => … | succ t ih => …`, then `rw [gd]` to unfold one step, and
`grind` for the algebra. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- Every step multiplies `w` by `1 - η h`. -/
theorem gd_iterates (h η w₀ : K) (t : ℕ) :
    gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀ := by
  -- begin solution
  induction t with
  | zero => rw [gd, pow_zero, one_mul]
  | succ t ih => rw [gd, ih, pow_succ]; grind
  -- end solution

end Reference.Core -- library only
