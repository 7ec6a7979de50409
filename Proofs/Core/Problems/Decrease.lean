import Proofs.Core.Descent

/-!
# The guaranteed decrease

A loss `f` with the slope `g` at `w` is `L`-smooth there if it stays below a parabola:

    f (w + Δ) ≤ f w + g Δ + L Δ² / 2    for every Δ.

Deduce that a gradient step lowers `f` by at least `guaranteedDecrease L g η`, which is
`η g² - L η² g² / 2`. For `L > 0`, show that this is largest at `η = 1 / L`, where it is
`g² / (2L)`, and that for `g ≠ 0` it is positive exactly when `0 < η < 2 / L`.

Useful: `rw [guaranteedDecrease]`, `sq_nonneg`, `sq_pos_of_ne_zero`, `le_div_iff₀`, `lt_div_iff₀`,
`mul_pos_iff` and `mul_pos_iff_of_pos_right`. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- A step lowers the loss by at least the guaranteed amount. -/
theorem step_decreases (f : K → K) (L w g η : K)
    (descent : ∀ Δ, f (w + Δ) ≤ f w + g * Δ + L / 2 * Δ ^ 2) :
    f (w - η * g) ≤ f w - guaranteedDecrease L g η := by
  -- begin solution
  calc f (w - η * g) = f (w + -(η * g)) := by rw [sub_eq_add_neg]
    _ ≤ f w + g * -(η * g) + L / 2 * (-(η * g)) ^ 2 := descent _
    _ = f w - guaranteedDecrease L g η := by rw [guaranteedDecrease]; grind
  -- end solution

/-- The step `1 / L` guarantees `g² / (2L)`, and no step guarantees more. -/
theorem best_decrease (L g : K) (hL : 0 < L) :
    guaranteedDecrease L g (1 / L) = g ^ 2 / (2 * L) ∧
      ∀ η, guaranteedDecrease L g η ≤ g ^ 2 / (2 * L) := by
  -- begin solution
  refine ⟨by rw [guaranteedDecrease]; grind, fun η => ?_⟩
  have square := sq_nonneg (g * (1 - L * η))
  rw [le_div_iff₀ (by grind)]
  calc guaranteedDecrease L g η * (2 * L) = g ^ 2 - (g * (1 - L * η)) ^ 2 := by
        rw [guaranteedDecrease]; grind
    _ ≤ g ^ 2 := by grind
  -- end solution

/-- Progress is guaranteed for exactly the stable steps. -/
theorem decrease_pos_iff (L g η : K) (hL : 0 < L) (hg : g ≠ 0) :
    0 < guaranteedDecrease L g η ↔ 0 < η ∧ η < 2 / L := by
  -- begin solution
  have factored : guaranteedDecrease L g η = η * (1 - η * L / 2) * g ^ 2 := by
    rw [guaranteedDecrease]; grind
  have same_sign : 0 < η * L ↔ 0 < η := mul_pos_iff_of_pos_right hL
  rw [factored, mul_pos_iff_of_pos_right (sq_pos_of_ne_zero hg), mul_pos_iff, lt_div_iff₀ hL]
  clear factored
  grind
  -- end solution

end Reference.Core -- library only
