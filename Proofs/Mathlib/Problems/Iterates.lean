import Proofs.Mathlib.Descent

/-!
# Gradient descent on a parabola

`parabola h` is the loss `h w² / 2`. Show that `t` steps of gradient descent with the step `η` take
`w₀` to `(1 - η h)ᵗ w₀`.

Useful: `induction t with | zero => … | succ t ih => …`, then `rw [gd]` to unfold one step,
`deriv_parabola`, and `ring` for the algebra. Nothing is banned.
-/

open RealDescent

namespace Reference.Mathlib -- library only

/-- Every step multiplies `w` by `1 - η h`. -/
theorem gd_iterates (h η w₀ : ℝ) (t : ℕ) : gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀ := by
  -- begin solution
  induction t with
  | zero => rw [gd, pow_zero, one_mul]
  | succ t ih => rw [gd, deriv_parabola, ih]; ring
  -- end solution

end Reference.Mathlib -- library only
