import Proofs.Core.Descent

/-!
# The best constant step

A bowl has the curvature `h i` along axis `i`, and all of these lie between `μ > 0` and `L`. Show
that every coordinate of gradient descent tends to `0` when `0 < η < 2 / L`. The result for one
parameter is given to you as `converges`.

A step multiplies a coordinate of curvature `h` by `1 - η h`. With `κ = L / μ`, show that the step
`2 / (L + μ)` keeps the size of every such factor within `(κ - 1) / (κ + 1)`, and that no step does
better at both `μ` and `L`.

Useful: `TendsTo.congr`, `abs_le`, `lt_div_iff₀`, `le_div_iff₀`, `div_le_iff₀`,
`mul_le_mul_of_nonneg_left` and `mul_le_mul_of_nonneg_right`. Nothing is banned.
-/

open Toolkit Descent

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

-- begin solution
theorem gdVec_bowl {n : ℕ} (h w₀ : Fin n → K) (η : K) (i : Fin n) (t : ℕ) :
    gdVec (bowlGradient h) η w₀ t i = gd (fun w => h i * w) η (w₀ i) t := by
  induction t with
  | zero => rfl
  | succ t ih => simp only [gdVec, gd, bowlGradient, ih]

theorem rate_eq {μ L κ : K} (hμ : 0 < μ) (hL : μ ≤ L) (hκ : κ = L / μ) :
    (κ - 1) / (κ + 1) = (L - μ) / (L + μ) := by
  have : L + μ ≠ 0 := by grind
  have : μ ≠ 0 := ne_of_gt hμ
  grind

-- end solution
/-- The steepest direction sets the limit for all of them. -/
theorem coordinates_converge {n : ℕ} (h w₀ : Fin n → K) (μ L η : K) (hμ : 0 < μ)
    (hh : ∀ i, μ ≤ h i ∧ h i ≤ L) (hη : 0 < η) (hηL : η < 2 / L)
    (converges : ∀ c, 0 < c → 0 < η ∧ η < 2 / c → ∀ x₀, TendsTo (gd (fun w => c * w) η x₀) 0)
    (i : Fin n) : TendsTo (fun t => gdVec (bowlGradient h) η w₀ t i) 0 := by
  -- begin solution
  obtain ⟨hlow, hhigh⟩ := hh i
  have hpos : 0 < h i := lt_of_lt_of_le hμ hlow
  have stable : η * h i < 2 :=
    calc η * h i ≤ η * L := mul_le_mul_of_nonneg_left hhigh (le_of_lt hη)
      _ < 2 := (lt_div_iff₀ (lt_of_lt_of_le hpos hhigh)).1 hηL
  simp only [gdVec_bowl]
  exact converges (h i) hpos ⟨hη, (lt_div_iff₀ hpos).2 stable⟩ (w₀ i)
  -- end solution

/-- The step `2 / (L + μ)` has the rate `(κ - 1) / (κ + 1)`. -/
theorem best_step_rate (μ L κ h : K) (hμ : 0 < μ) (hκ : κ = L / μ) (hlow : μ ≤ h) (hhigh : h ≤ L) :
    |1 - 2 / (L + μ) * h| ≤ (κ - 1) / (κ + 1) := by
  -- begin solution
  have hsum : 0 < L + μ := by grind
  rw [rate_eq hμ (le_trans hlow hhigh) hκ, le_div_iff₀ hsum]
  clear hκ
  calc |1 - 2 / (L + μ) * h| * (L + μ)
      = |(1 - 2 / (L + μ) * h) * (L + μ)| := by rw [abs_mul, abs_of_pos hsum]
    _ = |L + μ - 2 * h| := by congr 1; grind
    _ ≤ L - μ := by grind
  -- end solution

/-- Every step is at least that slow along the flattest or the steepest direction. -/
theorem no_better_step (μ L κ η : K) (hμ : 0 < μ) (hκ : κ = L / μ) (hL : μ ≤ L) :
    (κ - 1) / (κ + 1) ≤ |1 - η * μ| ∨ (κ - 1) / (κ + 1) ≤ |1 - η * L| := by
  -- begin solution
  have hsum : 0 < L + μ := by grind
  rw [rate_eq hμ hL hκ]
  clear hκ
  rcases le_total η (2 / (L + μ)) with shorter | longer
  · have := mul_le_mul_of_nonneg_right shorter (le_of_lt hμ)
    left
    calc (L - μ) / (L + μ) = 1 - 2 / (L + μ) * μ := by grind
      _ ≤ 1 - η * μ := by grind
      _ ≤ |1 - η * μ| := le_abs_self _
  · have := mul_le_mul_of_nonneg_right longer (le_trans (le_of_lt hμ) hL)
    right
    calc (L - μ) / (L + μ) = -(1 - 2 / (L + μ) * L) := by grind
      _ ≤ -(1 - η * L) := by grind
      _ ≤ |1 - η * L| := neg_le_abs _
  -- end solution

end Reference.Core -- library only
