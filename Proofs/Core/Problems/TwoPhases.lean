import Proofs.Core.Descent

/-!
# A schedule beats every constant step

`valleyStep η w` is one step of gradient descent on `w₁² + 25 w₂²` from the point `w = (w.1, w.2)`.
Show that a step of one over its steep curvature, and then a step of one over its flat curvature,
reach the minimum from every start. Show too that no two equal steps reach it from `(1, 1)`.

`rw [steepCurvature, flatCurvature]` puts in the two numbers.

Useful: `simp only [valleyStep, Prod.mk.injEq]` turns an equation of points into two equations of
numbers, and `grind` does the algebra. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- Each phase removes one coordinate. -/
theorem two_phases_reach_minimum (w : K × K) :
    valleyStep (1 / flatCurvature) (valleyStep (1 / steepCurvature) w) = (0, 0) := by
  -- begin solution
  rw [steepCurvature, flatCurvature]
  have first_phase : valleyStep (1 / 50) w = (24 / 25 * w.1, 0) := by
    simp only [valleyStep, Prod.mk.injEq]; grind
  rw [first_phase]
  simp only [valleyStep, Prod.mk.injEq]; grind
  -- end solution

/-- One step size cannot serve both curvatures. -/
theorem equal_steps_miss_minimum (η : K) : valleyStep η (valleyStep η (1, 1)) ≠ (0, 0) := by
  -- begin solution
  simp only [valleyStep, ne_eq, Prod.mk.injEq]
  intro ⟨flat, steep⟩
  have flat_square : (1 - 2 * η) ^ 2 = 0 := by grind
  have steep_square : (1 - 50 * η) ^ 2 = 0 := by grind
  grind
  -- end solution

end Reference.Core -- library only
