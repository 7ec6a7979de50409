import Proofs.Core.Descent

/-!
# No constant step suits the quartic

The loss `w⁴` has the gradient `4 w³`. Show that one step from `w ≠ 0` makes `|w|` smaller exactly
when `0 < η < 1 / (2 w²)`. Deduce that for every step `η` there is a start from which gradient
descent does not tend to `0`.

Useful: `simp only [gd]`, `abs_mul`, `abs_pos`, `sq_abs`, `sq_pos_of_ne_zero`, `lt_div_iff₀`,
`mul_lt_iff_lt_one_left`, `mul_pos_iff_of_pos_right` and `not_tendsTo_zero_of_le_abs`. Nothing is
banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- The steps that make progress depend on where you stand. -/
theorem quartic_shrinks_iff (η w : K) (hw : w ≠ 0) :
    |gd (fun w => 4 * w ^ 3) η w 1| < |w| ↔ 0 < η ∧ η < 1 / (2 * w ^ 2) := by
  -- begin solution
  have hpos : 0 < 2 * w ^ 2 := mul_pos (by grind) (sq_pos_of_ne_zero hw)
  have step : gd (fun w => 4 * w ^ 3) η w 1 = (1 - 2 * (η * (2 * w ^ 2))) * w := by
    simp only [gd]; grind
  rw [step, abs_mul, mul_lt_iff_lt_one_left (abs_pos.2 hw), abs_lt, lt_div_iff₀ hpos,
    ← mul_pos_iff_of_pos_right (a := η) hpos]
  clear step
  grind
  -- end solution

-- begin solution
/-- Beyond some radius, a step of `η` never leads inwards. -/
theorem exists_radius_of_no_return (η : K) :
    ∃ r, 0 < r ∧ ∀ w, r ≤ |w| → |w| ≤ |gd (fun w => 4 * w ^ 3) η w 1| := by
  refine ⟨1 + |1 / η|, by grind, fun w far => not_lt.1 fun shrinks => ?_⟩
  have hw : w ≠ 0 := by grind
  obtain ⟨hη, small⟩ := (quartic_shrinks_iff η w hw).1 shrinks
  have large : 1 / η ≤ 2 * w ^ 2 :=
    calc 1 / η ≤ 2 * |w| * 1 := by grind
      _ ≤ 2 * |w| * |w| := mul_le_mul_of_nonneg_left (by grind) (by grind)
      _ = 2 * w ^ 2 := by rw [← sq_abs]; grind
  rw [lt_div_iff₀ (mul_pos (by grind) (sq_pos_of_ne_zero hw)), mul_comm] at small
  exact not_lt.2 ((div_le_iff₀ hη).1 large) small

-- end solution
/-- Every constant step fails from some start. -/
theorem no_step_suits_every_start (η : K) : ∃ w₀, ¬TendsTo (gd (fun w => 4 * w ^ 3) η w₀) 0 := by
  -- begin solution
  obtain ⟨r, hr, no_return⟩ := exists_radius_of_no_return η
  refine ⟨r, not_tendsTo_zero_of_le_abs hr fun t => ?_⟩
  induction t with
  | zero => exact le_abs_self r
  | succ t ih => exact le_trans ih (no_return _ ih)
  -- end solution

end Reference.Core -- library only
