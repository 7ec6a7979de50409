import Proofs.Core.Openlearn.Vocabulary

/-!
# The rounding error of a sum of three

Bound the error of `fl(fl(x₁ + x₂) + x₃)`, where the two additions have the relative errors `δ₁` and
`δ₂`. The bound `γ₂` has a meaning only if `2 u < 1`.

Useful: `abs_add_le`, `abs_mul`, `mul_le_mul`, `mul_le_mul_of_nonneg_right` and `le_div_iff₀`.
-/

open Toolkit Vocabulary

namespace Reference.M09b.Q12 -- library only

variable {K : Type} [OrderedField K]

/-- `γ₂`, for the unit roundoff `u`. -/
def gamma₂ (u : K) : K := 2 * u / (1 - 2 * u)

-- begin solution
theorem le_gamma₂ {u : K} (h0 : 0 ≤ u) (hu : 2 * u < 1) : 2 * u + u * u ≤ gamma₂ u := by
  have hsquare : 0 ≤ u * u := mul_nonneg h0 h0
  have hcube : 0 ≤ u * u * u := mul_nonneg hsquare h0
  rw [gamma₂, le_div_iff₀ (sub_pos.2 hu)]
  grind

theorem abs_mul_le {θ γ : K} (h : |θ| ≤ γ) (x : K) : |θ * x| ≤ γ * |x| :=
  abs_mul θ x ▸ mul_le_mul_of_nonneg_right h (abs_nonneg x)

theorem abs_add_three (a b c : K) : |a + b + c| ≤ |a| + |b| + |c| :=
  le_trans (abs_add_le _ c) (add_le_add (abs_add_le a b) (le_refl _))

-- end solution
theorem q12 (x₁ x₂ x₃ u δ₁ δ₂ : K) (hu : 2 * u < 1) (h₁ : |δ₁| ≤ u) (h₂ : |δ₂| ≤ u) :
    |((x₁ + x₂) * (1 + δ₁) + x₃) * (1 + δ₂) - (x₁ + x₂ + x₃)|
      ≤ gamma₂ u * (|x₁| + |x₂| + |x₃|) := by
  -- begin solution
  have h0 : 0 ≤ u := le_trans (abs_nonneg δ₁) h₁
  let θ := δ₁ + δ₂ + δ₁ * δ₂
  have hθ : |θ| ≤ gamma₂ u := by
    have hproduct : |δ₁ * δ₂| ≤ u * u := abs_mul δ₁ δ₂ ▸ mul_le_mul h₁ h₂ (abs_nonneg δ₂) h0
    calc |θ| ≤ |δ₁| + |δ₂| + |δ₁ * δ₂| := abs_add_three _ _ _
      _ ≤ u + u + u * u := add_le_add (add_le_add h₁ h₂) hproduct
      _ = 2 * u + u * u := by grobner
      _ ≤ gamma₂ u := le_gamma₂ h0 hu
  have hδ : |δ₂| ≤ gamma₂ u := by
    have := mul_nonneg h0 h0
    exact le_trans h₂ (le_trans (by clear hθ h₁ h₂; grind) (le_gamma₂ h0 hu))
  calc |((x₁ + x₂) * (1 + δ₁) + x₃) * (1 + δ₂) - (x₁ + x₂ + x₃)|
      = |θ * x₁ + θ * x₂ + δ₂ * x₃| := congrArg abs (by simp only [θ]; grobner)
    _ ≤ |θ * x₁| + |θ * x₂| + |δ₂ * x₃| := abs_add_three _ _ _
    _ ≤ gamma₂ u * |x₁| + gamma₂ u * |x₂| + gamma₂ u * |x₃| :=
      add_le_add (add_le_add (abs_mul_le hθ x₁) (abs_mul_le hθ x₂)) (abs_mul_le hδ x₃)
    _ = gamma₂ u * (|x₁| + |x₂| + |x₃|) := by rw [mul_add, mul_add]
  -- end solution

end Reference.M09b.Q12 -- library only
