import Proofs.Mathlib.Descent

/-!
# Heavy-ball momentum

From `v₀ = 0`, heavy ball repeats `vₜ₊₁ = β vₜ + f′(wₜ)` and `wₜ₊₁ = wₜ - η vₜ₊₁`. When the
derivative is always `g` and `0 ≤ β < 1`, show that `vₜ = g (1 - βᵗ) / (1 - β)` and that this tends
to `g / (1 - β)`. On a parabola of curvature `h`, show that the velocity can be eliminated:

    wₜ₊₂ = (1 + β - η h) wₜ₊₁ - β wₜ.

Useful: `simp only [heavyBall]` unfolds the steps; also `HasDerivAt.deriv`, `deriv_parabola`,
`field_simp`, `tendsto_pow_atTop_nhds_zero_of_lt_one`, `Tendsto.const_sub`, `Tendsto.const_mul` and
`Tendsto.div_const`. Nothing is banned.
-/

open Filter Topology RealDescent

namespace Reference.Mathlib -- library only

/-- Under a constant gradient the velocity is a geometric sum. -/
theorem velocity_eq (f : ℝ → ℝ) (g β η w₀ : ℝ) (hf : ∀ w, HasDerivAt f g w) (h1 : β < 1) (t : ℕ) :
    (heavyBall f β η w₀ t).velocity = g * (1 - β ^ t) / (1 - β) := by
  -- begin solution
  have hβ : 1 - β ≠ 0 := (sub_pos.2 h1).ne'
  induction t with
  | zero => simp [heavyBall]
  | succ t ih =>
    simp only [heavyBall, ih, (hf _).deriv]
    field_simp
    ring
  -- end solution

/-- The terminal velocity. -/
theorem velocity_limit (f : ℝ → ℝ) (g β η w₀ : ℝ) (hf : ∀ w, HasDerivAt f g w) (h0 : 0 ≤ β)
    (h1 : β < 1) : Tendsto (fun t => (heavyBall f β η w₀ t).velocity) atTop (𝓝 (g / (1 - β))) := by
  -- begin solution
  have powers : Tendsto (fun t => β ^ t) atTop (𝓝 0) := tendsto_pow_atTop_nhds_zero_of_lt_one h0 h1
  have limit := ((powers.const_sub 1).const_mul g).div_const (1 - β)
  rw [sub_zero, mul_one] at limit
  exact limit.congr fun t => (velocity_eq f g β η w₀ hf h1 t).symm
  -- end solution

/-- On a parabola, each position follows from the two before it. -/
theorem two_term_recurrence (h β η w₀ : ℝ) (t : ℕ) :
    (heavyBall (parabola h) β η w₀ (t + 2)).position =
      (1 + β - η * h) * (heavyBall (parabola h) β η w₀ (t + 1)).position -
        β * (heavyBall (parabola h) β η w₀ t).position := by
  -- begin solution
  simp only [heavyBall, deriv_parabola]
  ring
  -- end solution

end Reference.Mathlib -- library only
