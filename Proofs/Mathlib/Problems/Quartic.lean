import Proofs.Mathlib.Descent

/-!
# No constant step suits the quartic

On the loss `w⁴`, show that one step from `w ≠ 0` makes `|w|` smaller exactly when
`0 < η < 1 / (2 w²)`. Deduce that for every step `η` there is a start from which gradient descent
does not tend to `0`. `Tendsto u atTop (𝓝 l)` says that the sequence `u` tends to `l`.

Useful: `simp only [gd]`, `deriv_pow_field`, `abs_mul`, `abs_lt`, `mul_lt_iff_lt_one_left`,
`lt_div_iff₀`, `Tendsto.abs`, `ge_of_tendsto'`, `positivity` and `nlinarith`. Nothing is banned.
-/

open Filter Topology RealDescent

namespace Reference.Mathlib -- library only

/-- The steps that make progress depend on where you stand. -/
theorem quartic_shrinks_iff (η w : ℝ) (hw : w ≠ 0) :
    |gd (fun w => w ^ 4) η w 1| < |w| ↔ 0 < η ∧ η < 1 / (2 * w ^ 2) := by
  -- begin solution
  have hpos : 0 < 2 * w ^ 2 := by positivity
  have step : gd (fun w => w ^ 4) η w 1 = (1 - 2 * (η * (2 * w ^ 2))) * w := by
    simp only [gd, deriv_pow_field]; ring
  rw [step, abs_mul, mul_lt_iff_lt_one_left (abs_pos.2 hw), abs_lt, lt_div_iff₀ hpos,
    ← mul_pos_iff_of_pos_right (a := η) hpos]
  constructor <;> intro ⟨_, _⟩ <;> constructor <;> linarith
  -- end solution

-- begin solution
/-- Beyond some radius, a step of `η` never leads inwards. -/
theorem exists_radius_of_no_return (η : ℝ) :
    ∃ r, 0 < r ∧ ∀ w, r ≤ |w| → |w| ≤ |gd (fun w => w ^ 4) η w 1| := by
  refine ⟨1 + |1 / η|, by positivity, fun w far => not_lt.1 fun shrinks => ?_⟩
  have one_le : 1 ≤ |w| := by linarith [abs_nonneg (1 / η)]
  have hw : w ≠ 0 := abs_pos.1 (by linarith)
  obtain ⟨hη, small⟩ := (quartic_shrinks_iff η w hw).1 shrinks
  have large : 1 / η ≤ 2 * w ^ 2 :=
    calc 1 / η ≤ |w| := by linarith [le_abs_self (1 / η)]
      _ ≤ |w| ^ 2 := le_self_pow₀ one_le two_ne_zero
      _ ≤ 2 * w ^ 2 := by linarith [sq_abs w, sq_nonneg w]
  exact small.not_ge ((one_div_le hη (by positivity)).1 large)

-- end solution
/-- Every constant step fails from some start. -/
theorem no_step_suits_every_start (η : ℝ) :
    ∃ w₀, ¬Tendsto (gd (fun w => w ^ 4) η w₀) atTop (𝓝 0) := by
  -- begin solution
  obtain ⟨r, hr, no_return⟩ := exists_radius_of_no_return η
  have stays_out (t : ℕ) : r ≤ |gd (fun w => w ^ 4) η r t| := by
    induction t with
    | zero => exact le_abs_self r
    | succ t ih => exact ih.trans (no_return _ ih)
  refine ⟨r, fun converges => ?_⟩
  have limit : r ≤ |0| := ge_of_tendsto' converges.abs stays_out
  rw [abs_zero] at limit
  exact limit.not_gt hr
  -- end solution

end Reference.Mathlib -- library only
