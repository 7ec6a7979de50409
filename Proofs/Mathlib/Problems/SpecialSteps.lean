import Proofs.Mathlib.Descent

/-!
# Two special steps

On a parabola of curvature `h > 0`, show that the step `1 / h` lands on `0` at once. Then show that
the step `2 / h` jumps between `w₀` and `-w₀` for ever, so that it does not tend to `0` unless it
starts there.

The formula for the iterates is given to you as `iterates`. `Tendsto u atTop (𝓝 l)` says that the
sequence `u` tends to `l`.

Useful: `div_mul_cancel₀`, `field_simp`, `norm_num`, `Tendsto.abs`, `abs_mul`, `abs_pow` and
`tendsto_const_nhds_iff`. Nothing is banned.
-/

open Filter Topology RealDescent

namespace Reference.Mathlib -- library only

/-- The step `1 / h` reaches the minimum in one go. -/
theorem lands_in_one_step (h w₀ : ℝ) (hh : 0 < h)
    (iterates : ∀ η t, gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀) :
    gd (parabola h) (1 / h) w₀ 1 = 0 := by
  -- begin solution
  rw [iterates, div_mul_cancel₀ 1 hh.ne']
  ring
  -- end solution

/-- The step `2 / h` only changes the sign. -/
theorem oscillates (h w₀ : ℝ) (hh : 0 < h)
    (iterates : ∀ η t, gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀) (t : ℕ) :
    gd (parabola h) (2 / h) w₀ t = (-1) ^ t * w₀ := by
  -- begin solution
  rw [iterates, div_mul_cancel₀ 2 hh.ne']
  norm_num
  -- end solution

/-- So it never gets closer to the minimum. -/
theorem never_settles (h w₀ : ℝ) (hh : 0 < h) (hw : w₀ ≠ 0)
    (iterates : ∀ η t, gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀) :
    ¬Tendsto (gd (parabola h) (2 / h) w₀) atTop (𝓝 0) := by
  -- begin solution
  intro converges
  have distance (t : ℕ) : |gd (parabola h) (2 / h) w₀ t| = |w₀| := by
    rw [oscillates h w₀ hh iterates, abs_mul, abs_neg_one_pow, one_mul]
  have limit : |w₀| = |0| := tendsto_const_nhds_iff.1 (converges.abs.congr distance)
  rw [abs_zero, abs_eq_zero] at limit
  exact hw limit
  -- end solution

end Reference.Mathlib -- library only
