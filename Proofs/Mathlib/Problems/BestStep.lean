import Proofs.Mathlib.Descent

/-!
# The best constant step

`bowl h` has the curvature `h i` along axis `i`, and all of these lie between `μ > 0` and `L`. Show
that every coordinate of gradient descent tends to `0` when `0 < η < 2 / L`. The result for one
parameter is given to you as `converges`.

A step multiplies a coordinate of curvature `h` by `1 - η h`. With `κ = L / μ`, show that the step
`2 / (L + μ)` keeps the size of every such factor within `(κ - 1) / (κ + 1)`, and that no step does
better at both `μ` and `L`.

Useful: `partialDeriv_bowl`, `deriv_parabola`, `Tendsto.congr`, `abs_le`, `le_abs_self`,
`neg_le_abs`, `lt_div_iff₀`, `field_simp`, `gcongr` and `linarith`. Nothing is banned.
-/

open Filter Topology RealDescent

namespace Reference.Mathlib -- library only

-- begin solution
theorem gdVec_bowl {n : ℕ} (h w₀ : Fin n → ℝ) (η : ℝ) (i : Fin n) (t : ℕ) :
    gdVec (bowl h) η w₀ t i = gd (parabola (h i)) η (w₀ i) t := by
  induction t with
  | zero => rfl
  | succ t ih => simp only [gdVec, gd, partialDeriv_bowl, deriv_parabola, ih]

theorem rate_eq {μ L κ : ℝ} (hμ : 0 < μ) (hκ : κ = L / μ) :
    (κ - 1) / (κ + 1) = (L - μ) / (L + μ) := by
  rw [hκ, div_sub_one hμ.ne', div_add_one hμ.ne', div_div_div_cancel_right₀ hμ.ne']

-- end solution
/-- The steepest direction sets the limit for all of them. -/
theorem coordinates_converge {n : ℕ} (h w₀ : Fin n → ℝ) (μ L η : ℝ) (hμ : 0 < μ)
    (hh : ∀ i, μ ≤ h i ∧ h i ≤ L) (hη : 0 < η) (hηL : η < 2 / L)
    (converges : ∀ c, 0 < c → 0 < η ∧ η < 2 / c → ∀ x₀, Tendsto (gd (parabola c) η x₀) atTop (𝓝 0))
    (i : Fin n) : Tendsto (fun t => gdVec (bowl h) η w₀ t i) atTop (𝓝 0) := by
  -- begin solution
  obtain ⟨hlow, hhigh⟩ := hh i
  have hpos : 0 < h i := hμ.trans_le hlow
  have stable : η < 2 / h i :=
    calc η < 2 / L := hηL
      _ ≤ 2 / h i := by gcongr
  simp only [gdVec_bowl]
  exact converges (h i) hpos ⟨hη, stable⟩ (w₀ i)
  -- end solution

/-- The step `2 / (L + μ)` has the rate `(κ - 1) / (κ + 1)`. -/
theorem best_step_rate (μ L κ h : ℝ) (hμ : 0 < μ) (hκ : κ = L / μ) (hlow : μ ≤ h) (hhigh : h ≤ L) :
    |1 - 2 / (L + μ) * h| ≤ (κ - 1) / (κ + 1) := by
  -- begin solution
  have hsum : 0 < L + μ := by linarith
  calc |1 - 2 / (L + μ) * h| = |(L + μ - 2 * h) / (L + μ)| := by congr 1; field_simp
    _ = |L + μ - 2 * h| / (L + μ) := by rw [abs_div, abs_of_pos hsum]
    _ ≤ (L - μ) / (L + μ) := by gcongr; exact abs_le.2 ⟨by linarith, by linarith⟩
    _ = (κ - 1) / (κ + 1) := (rate_eq hμ hκ).symm
  -- end solution

/-- Every step is at least that slow along the flattest or the steepest direction. -/
theorem no_better_step (μ L κ η : ℝ) (hμ : 0 < μ) (hκ : κ = L / μ) (hL : μ ≤ L) :
    (κ - 1) / (κ + 1) ≤ |1 - η * μ| ∨ (κ - 1) / (κ + 1) ≤ |1 - η * L| := by
  -- begin solution
  have hLpos : 0 < L := hμ.trans_le hL
  rw [rate_eq hμ hκ]
  rcases le_total η (2 / (L + μ)) with shorter | longer
  · left
    calc (L - μ) / (L + μ) = 1 - 2 / (L + μ) * μ := by field_simp; ring
      _ ≤ 1 - η * μ := by gcongr
      _ ≤ |1 - η * μ| := le_abs_self _
  · right
    calc (L - μ) / (L + μ) = -(1 - 2 / (L + μ) * L) := by field_simp; ring
      _ ≤ -(1 - η * L) := by gcongr
      _ ≤ |1 - η * L| := neg_le_abs _
  -- end solution

end Reference.Mathlib -- library only
