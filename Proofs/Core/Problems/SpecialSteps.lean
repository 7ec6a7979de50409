import Proofs.Core.Descent

/-!
# Two special steps

On a parabola of curvature `h > 0`, show that the step `1 / h` lands on `0` at once. Then show that
the step `2 / h` jumps between `w₀` and `-w₀` for ever, so that it does not tend to `0` unless it
starts there.

The formula for the iterates is given to you as `iterates`.

Useful: `grind` cancels `h` in a quotient once it knows `0 < h`; also `not_tendsTo_zero_of_le_abs`,
`abs_pos`, `abs_mul`, `abs_pow` and `one_pow`. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- The step `1 / h` reaches the minimum in one go. -/
theorem lands_in_one_step (h w₀ : K) (hh : 0 < h)
    (iterates : ∀ η t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) :
    gd (fun w => h * w) (1 / h) w₀ 1 = 0 := by
  -- begin solution
  have factor : 1 - 1 / h * h = 0 := by grind
  rw [iterates, factor, pow_one, zero_mul]
  -- end solution

/-- The step `2 / h` only changes the sign. -/
theorem oscillates (h w₀ : K) (hh : 0 < h)
    (iterates : ∀ η t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) (t : ℕ) :
    gd (fun w => h * w) (2 / h) w₀ t = (-1) ^ t * w₀ := by
  -- begin solution
  have factor : 1 - 2 / h * h = -1 := by grind
  rw [iterates, factor]
  -- end solution

/-- So it never gets closer to the minimum. -/
theorem never_settles (h w₀ : K) (hh : 0 < h) (hw : w₀ ≠ 0)
    (iterates : ∀ η t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) :
    ¬TendsTo (gd (fun w => h * w) (2 / h) w₀) 0 := by
  -- begin solution
  refine not_tendsTo_zero_of_le_abs (abs_pos.2 hw) fun t => le_of_eq ?_
  rw [oscillates h w₀ hh iterates, abs_mul, abs_pow, abs_neg, abs_one, one_pow, one_mul]
  -- end solution

end Reference.Core -- library only
