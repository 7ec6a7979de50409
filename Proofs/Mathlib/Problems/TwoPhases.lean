import Proofs.Mathlib.Descent

/-!
# A schedule beats every constant step

`valleyStep η w` is one step of gradient descent on `w₁² + 25 w₂²` from the point `w = (w.1, w.2)`.
Show that a step of one over its steep curvature, and then a step of one over its flat curvature,
reach the minimum from every start. Show too that no two equal steps reach it from `(1, 1)`.

`rw [steepCurvature, flatCurvature]` puts in the two numbers.

Useful: `simp [valleyStep, valley]` works out the derivatives, and `Prod.mk.injEq` turns an equation
of points into two equations of numbers; also `ring`, `mul_self_eq_zero` and `linarith`. You may
add lemmas of your own above the theorems. Nothing is banned.
-/

open RealDescent

namespace Reference.Mathlib -- library only

-- begin solution
theorem valleyStep_eq (η : ℝ) (w : ℝ × ℝ) :
    valleyStep η w = ((1 - 2 * η) * w.1, (1 - 50 * η) * w.2) := by
  simp only [valleyStep, valley, deriv_add_const, deriv_const_add, deriv_const_mul_field,
    deriv_pow_field, Prod.mk.injEq]
  constructor <;> ring

-- end solution
/-- Each phase removes one coordinate. -/
theorem two_phases_reach_minimum (w : ℝ × ℝ) :
    valleyStep (1 / flatCurvature) (valleyStep (1 / steepCurvature) w) = (0, 0) := by
  -- begin solution
  rw [steepCurvature, flatCurvature]
  rw [valleyStep_eq, valleyStep_eq]
  norm_num
  -- end solution

/-- One step size cannot serve both curvatures. -/
theorem equal_steps_miss_minimum (η : ℝ) : valleyStep η (valleyStep η (1, 1)) ≠ (0, 0) := by
  -- begin solution
  simp only [valleyStep_eq, mul_one, ne_eq, Prod.mk.injEq, mul_self_eq_zero]
  intro ⟨flat, steep⟩
  linarith
  -- end solution

end Reference.Mathlib -- library only
