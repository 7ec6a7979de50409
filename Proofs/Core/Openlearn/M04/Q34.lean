import Proofs.Core.Openlearn.Vocabulary

/-!
# The gradient points up the steepest slope

Where the gradient is `g`, the slope along a unit vector `u` is `g ⬝ᵥ u`. Show that `g / ‖g‖` is a
unit vector with slope `‖g‖`, and that every other unit vector has less. The norm is called `r`:
`HasNorm g r` says `0 ≤ r ∧ r ^ 2 = g ⬝ᵥ g`.

Useful: `HasNorm.pos`, `dot_sub`, `sub_dot`, `dot_smul`, `smul_dot`, `dot_comm`, `dot_self_nonneg`,
`eq_zero_of_dot_self` and `eq_of_sub_eq_zero`.
-/

open Toolkit Vocabulary

namespace Reference.M04.Q34 -- library only

variable {K : Type} [OrderedField K]

theorem reached {n : ℕ} (g : Vec K n) (r : K) (hg : g ≠ 0) (hr : HasNorm g r) :
    HasNorm (r⁻¹ • g) 1 ∧ g ⬝ᵥ (r⁻¹ • g) = r := by
  -- begin solution
  have hne : r ≠ 0 := ne_of_gt (hr.pos hg)
  refine ⟨⟨le_of_lt zero_lt_one, ?_⟩, ?_⟩
  · rw [dot_smul, smul_dot, ← hr.2]
    grind
  · rw [dot_smul, ← hr.2]
    grind
  -- end solution

theorem others_are_less {n : ℕ} (g u : Vec K n) (r : K) (hg : g ≠ 0) (hr : HasNorm g r)
    (hu : HasNorm u 1) (hother : u ≠ r⁻¹ • g) : g ⬝ᵥ u < r := by
  -- begin solution
  have hpos : 0 < r := hr.pos hg
  let d := u - r⁻¹ • g
  have hdistance : r * (d ⬝ᵥ d) = 2 * (r - g ⬝ᵥ u) := by
    have hne : r ≠ 0 := ne_of_gt hpos
    simp only [d, dot_sub, sub_dot, dot_smul, smul_dot, dot_comm u g, ← hr.2, ← hu.2]
    grind
  have hapart : d ⬝ᵥ d ≠ 0 := fun h => hother (eq_of_sub_eq_zero (eq_zero_of_dot_self h))
  have hproduct : 0 < r * (d ⬝ᵥ d) := mul_pos hpos (by grind [dot_self_nonneg d])
  rw [hdistance] at hproduct
  grind
  -- end solution

end Reference.M04.Q34 -- library only
