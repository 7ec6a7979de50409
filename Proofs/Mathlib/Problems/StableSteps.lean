import Proofs.Mathlib.Descent

/-!
# The stable steps

On a parabola of curvature `h > 0`, show that gradient descent tends to `0` from every start exactly
when `0 < η < 2 / h`, and stays bounded from every start exactly when `0 ≤ η ≤ 2 / h`.

The formula for the iterates is given to you as `iterates`. `Tendsto u atTop (𝓝 l)` says that the
sequence `u` tends to `l`.

Useful: `tendsto_pow_atTop_nhds_zero_iff`, `Tendsto.mul_const`, `Tendsto.congr`,
`pow_unbounded_of_one_lt`, `pow_le_one₀`, `abs_lt`, `abs_le`, `abs_mul`, `abs_pow`, `lt_div_iff₀`,
`le_div_iff₀` and `nlinarith`. Nothing is banned.
-/

open Filter Topology RealDescent

namespace Reference.Mathlib -- library only

/-- The steps that converge. -/
theorem converges_iff (h η : ℝ) (hh : 0 < h)
    (iterates : ∀ w₀ t, gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀) :
    (∀ w₀, Tendsto (gd (parabola h) η w₀) atTop (𝓝 0)) ↔ 0 < η ∧ η < 2 / h := by
  -- begin solution
  have factor_small : |1 - η * h| < 1 ↔ 0 < η ∧ η < 2 / h := by
    rw [abs_lt, lt_div_iff₀ hh, ← mul_pos_iff_of_pos_right (a := η) hh]
    constructor <;> intro ⟨_, _⟩ <;> constructor <;> linarith
  rw [← factor_small, ← tendsto_pow_atTop_nhds_zero_iff]
  constructor
  · intro converges
    exact (converges 1).congr fun t => by rw [iterates, mul_one]
  · intro powers w₀
    have scaled := powers.mul_const w₀
    rw [zero_mul] at scaled
    exact scaled.congr fun t => (iterates w₀ t).symm
  -- end solution

/-- The steps that do not blow up. -/
theorem bounded_iff (h η : ℝ) (hh : 0 < h)
    (iterates : ∀ w₀ t, gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀) :
    (∀ w₀, Bounded (gd (parabola h) η w₀)) ↔ 0 ≤ η ∧ η ≤ 2 / h := by
  -- begin solution
  have factor_small : |1 - η * h| ≤ 1 ↔ 0 ≤ η ∧ η ≤ 2 / h := by
    rw [abs_le, le_div_iff₀ hh, ← mul_nonneg_iff_of_pos_right (b := η) hh]
    constructor <;> intro ⟨_, _⟩ <;> constructor <;> linarith
  rw [← factor_small]
  constructor
  · intro bounded
    by_contra! factor_large
    obtain ⟨B, hB⟩ := bounded 1
    obtain ⟨t, ht⟩ := pow_unbounded_of_one_lt B factor_large
    have below := hB t
    rw [iterates, mul_one, abs_pow] at below
    exact below.not_gt ht
  · refine fun hr w₀ => ⟨|w₀|, fun t => ?_⟩
    calc |gd (parabola h) η w₀ t| = |1 - η * h| ^ t * |w₀| := by rw [iterates, abs_mul, abs_pow]
      _ ≤ |w₀| := mul_le_of_le_one_left (abs_nonneg w₀) (pow_le_one₀ (abs_nonneg _) hr)
  -- end solution

end Reference.Mathlib -- library only
