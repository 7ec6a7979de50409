import Proofs.Core.Descent

/-!
# Heavy-ball momentum

From `v₀ = 0`, heavy ball repeats `vₜ₊₁ = β vₜ + grad(wₜ)` and `wₜ₊₁ = wₜ - η vₜ₊₁`. When the
gradient is always `g` and `0 ≤ β < 1`, show that `vₜ = g (1 - βᵗ) / (1 - β)` and that this tends to
`g / (1 - β)`. On a parabola of curvature `h`, show that the velocity can be eliminated:

    wₜ₊₂ = (1 + β - η h) wₜ₊₁ - β wₜ.

Useful: `simp only [heavyBall]` unfolds the steps; also `tendsTo_pow_zero_of_abs_lt_one`, which
needs `arch`, and `TendsTo.mul_const`, `TendsTo.const_add` and `TendsTo.congr`. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- Under a constant gradient the velocity is a geometric sum. -/
theorem velocity_eq (g β η w₀ : K) (h1 : β < 1) (t : ℕ) :
    (heavyBall (fun _ => g) β η w₀ t).velocity = g * (1 - β ^ t) / (1 - β) := by
  -- begin solution
  have hβ : 1 - β ≠ 0 := by grind
  induction t with
  | zero => simp only [heavyBall]; grind
  | succ t ih => simp only [heavyBall, ih, pow_succ]; grind
  -- end solution

/-- The terminal velocity. -/
theorem velocity_limit (arch : Archimedean K) (g β η w₀ : K) (h0 : 0 ≤ β) (h1 : β < 1) :
    TendsTo (fun t => (heavyBall (fun _ => g) β η w₀ t).velocity) (g / (1 - β)) := by
  -- begin solution
  have powers : TendsTo (fun t => β ^ t) 0 := tendsTo_pow_zero_of_abs_lt_one arch (by grind)
  have limit := (powers.mul_const (-g / (1 - β))).const_add (g / (1 - β))
  rw [zero_mul, add_zero] at limit
  exact limit.congr fun t => by rw [velocity_eq g β η w₀ h1]; grind
  -- end solution

/-- On a parabola, each position follows from the two before it. -/
theorem two_term_recurrence (h β η w₀ : K) (t : ℕ) :
    (heavyBall (fun w => h * w) β η w₀ (t + 2)).position =
      (1 + β - η * h) * (heavyBall (fun w => h * w) β η w₀ (t + 1)).position -
        β * (heavyBall (fun w => h * w) β η w₀ t).position := by
  -- begin solution
  simp only [heavyBall]
  grind
  -- end solution

end Reference.Core -- library only
