import Proofs.Mathlib.Descent

/-!
# The guaranteed decrease

A loss `f` is `L`-smooth if its slope changes by at most `L` per unit of `w`. Show that it then
stays below a parabola:

    f (w + Δ) ≤ f w + f′(w) Δ + L Δ² / 2    for every Δ.

From that inequality, deduce that a gradient step at the slope `g` lowers `f` by at least
`guaranteedDecrease L g η`, which is `η g² - L η² g² / 2`. For `L > 0`, show that this is largest at
`η = 1 / L`, where it is `g² / (2L)`, and that for `g ≠ 0` it is positive exactly when
`0 < η < 2 / L`. The first theorem is the hardest, and the others do not need it.

Useful: `exists_hasDerivAt_eq_slope` (the mean value theorem), `DifferentiableAt.hasDerivAt`,
`HasDerivAt.comp`, `HasDerivAt.sub`, `hasDerivAt_parabola`, `le_abs_self`, `sq_nonneg`,
`lt_div_iff₀`, `field_simp` and `nlinarith`. Nothing is banned.
-/

open RealDescent

namespace Reference.Mathlib -- library only

/-- The descent inequality. -/
theorem descent_inequality (f : ℝ → ℝ) (L : ℝ) (hf : Differentiable ℝ f)
    (smooth : ∀ x y, |deriv f x - deriv f y| ≤ L * |x - y|) (w Δ : ℝ) :
    f (w + Δ) ≤ f w + deriv f w * Δ + L / 2 * Δ ^ 2 := by
  -- begin solution
  -- How far `f` is above the parabola, a share `s` of the way from `w` to `w + Δ`.
  let gap (s : ℝ) := f (w + s * Δ) - s * (deriv f w * Δ) - parabola (L * Δ ^ 2) s
  let gap' (s : ℝ) := deriv f (w + s * Δ) * Δ - deriv f w * Δ - L * Δ ^ 2 * s
  have hgap (s : ℝ) : HasDerivAt gap (gap' s) s :=
    (((hf _).hasDerivAt.comp s ((hasDerivAt_mul_const Δ).const_add w)).sub
      (hasDerivAt_mul_const _)).sub (hasDerivAt_parabola _ s)
  obtain ⟨s, ⟨hs, -⟩, mean_value⟩ := exists_hasDerivAt_eq_slope gap gap' zero_lt_one
    (fun s _ => (hgap s).continuousAt.continuousWithinAt) fun s _ => hgap s
  have slope_change : (deriv f (w + s * Δ) - deriv f w) * Δ ≤ L * Δ ^ 2 * s :=
    calc (deriv f (w + s * Δ) - deriv f w) * Δ
        ≤ |deriv f (w + s * Δ) - deriv f w| * |Δ| := abs_mul _ Δ ▸ le_abs_self _
      _ ≤ L * |w + s * Δ - w| * |Δ| := mul_le_mul_of_nonneg_right (smooth _ _) (abs_nonneg Δ)
      _ = L * Δ ^ 2 * s := by rw [add_sub_cancel_left, abs_mul, abs_of_pos hs, ← sq_abs Δ]; ring
  simp only [gap, gap', parabola, one_mul, zero_mul, add_zero, sub_zero, div_one] at mean_value
  linarith
  -- end solution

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
