import Proofs.Mathlib.Descent

/-!
# The guaranteed decrease

A loss `f` is `L`-smooth at `w` if it stays below a parabola:

    f (w + Δ) ≤ f w + f′(w) Δ + L Δ² / 2    for every Δ.

Deduce that a gradient step at the slope `g` lowers `f` by at least
`guaranteedDecrease L g η`, which is `η g² - L η² g² / 2`. For `L > 0`, show that this is largest at
`η = 1 / L`, where it is `g² / (2L)`, and that for `g ≠ 0` it is positive exactly when
`0 < η < 2 / L`.

Useful: `rw [guaranteedDecrease]`, `sq_nonneg`, `lt_div_iff₀`, `mul_pos_iff`, `field_simp`,
`positivity` and `nlinarith`. Nothing is banned.
-/

open RealDescent

namespace Reference.Mathlib -- library only

/-- A step lowers the loss by at least the guaranteed amount. -/
theorem step_decreases (f : ℝ → ℝ) (L w η : ℝ)
    (descent : ∀ Δ, f (w + Δ) ≤ f w + deriv f w * Δ + L / 2 * Δ ^ 2) :
    f (w - η * deriv f w) ≤ f w - guaranteedDecrease L (deriv f w) η := by
  -- begin solution
  calc f (w - η * deriv f w) = f (w + -(η * deriv f w)) := by rw [sub_eq_add_neg]
    _ ≤ f w + deriv f w * -(η * deriv f w) + L / 2 * (-(η * deriv f w)) ^ 2 := descent _
    _ = f w - guaranteedDecrease L (deriv f w) η := by rw [guaranteedDecrease]; ring
  -- end solution

/-- The step `1 / L` guarantees `g² / (2L)`, and no step guarantees more. -/
theorem best_decrease (L g : ℝ) (hL : 0 < L) :
    guaranteedDecrease L g (1 / L) = g ^ 2 / (2 * L) ∧
      ∀ η, guaranteedDecrease L g η ≤ g ^ 2 / (2 * L) := by
  -- begin solution
  have square (η : ℝ) :
      guaranteedDecrease L g η = g ^ 2 / (2 * L) - (g * (1 - η * L)) ^ 2 / (2 * L) := by
    rw [guaranteedDecrease]; field_simp; ring
  refine ⟨?_, fun η => ?_⟩
  · rw [square, div_mul_cancel₀ 1 hL.ne']
    ring
  · rw [square]
    exact sub_le_self _ (by positivity)
  -- end solution

/-- Progress is guaranteed for exactly the stable steps. -/
theorem decrease_pos_iff (L g η : ℝ) (hL : 0 < L) (hg : g ≠ 0) :
    0 < guaranteedDecrease L g η ↔ 0 < η ∧ η < 2 / L := by
  -- begin solution
  have factored : guaranteedDecrease L g η = η * (2 - η * L) * (g ^ 2 / 2) := by
    rw [guaranteedDecrease]; ring
  rw [factored, mul_pos_iff_of_pos_right (by positivity), mul_pos_iff, lt_div_iff₀ hL, sub_pos]
  refine or_iff_left fun ⟨negative, large⟩ => ?_
  linarith [mul_neg_of_neg_of_pos negative hL]
  -- end solution

end Reference.Mathlib -- library only
