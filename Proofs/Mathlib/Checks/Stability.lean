import Proofs.Mathlib.Problems.BestStep
import Proofs.Mathlib.Problems.Decrease
import Proofs.Mathlib.Problems.HeavyBall
import Proofs.Mathlib.Problems.Iterates
import Proofs.Mathlib.Problems.Quartic
import Proofs.Mathlib.Problems.SpecialSteps
import Proofs.Mathlib.Problems.StableSteps
import Proofs.Mathlib.Problems.TwoPhases

/-!
# Checks on the stability set

Each statement is applied to an example, with the earlier results that it assumes supplied by their
reference proofs. Then the tempting wrong version is refuted.
-/

open Filter Topology RealDescent Reference.Mathlib

namespace Checks.Mathlib

/-! ## The iterates -/

example : gd (parabola 2) 0.3 1 3 = 0.064 := by
  rw [gd_iterates]; norm_num

/-- The exponent is not `t + 1`: `w₀` comes before any step. -/
example : gd (parabola 2) 0.3 1 3 ≠ (1 - 0.3 * 2) ^ (3 + 1) * 1 := by
  rw [gd_iterates]; norm_num

/-! ## The stable steps -/

theorem converges_real {h η : ℝ} (hh : 0 < h) :
    (∀ w₀, Tendsto (gd (parabola h) η w₀) atTop (𝓝 0)) ↔ 0 < η ∧ η < 2 / h :=
  converges_iff h η hh (gd_iterates h η)

theorem bounded_real {h η : ℝ} (hh : 0 < h) :
    (∀ w₀, Bounded (gd (parabola h) η w₀)) ↔ 0 ≤ η ∧ η ≤ 2 / h :=
  bounded_iff h η hh (gd_iterates h η)

/-- `1 / h` is not the limit: this longer step converges. -/
example : ∀ w₀, Tendsto (gd (parabola 10) 0.15 w₀) atTop (𝓝 0) :=
  (converges_real (by norm_num)).2 (by norm_num)

/-- The step `2 / h` does not converge. -/
example : ¬∀ w₀, Tendsto (gd (parabola 10) (2 / 10) w₀) atTop (𝓝 0) := by
  rw [converges_real (by norm_num)]; norm_num

/-- It does stay bounded, so the second interval is closed. -/
example : ∀ w₀, Bounded (gd (parabola 10) (2 / 10) w₀) :=
  (bounded_real (by norm_num)).2 (by norm_num)

example : ¬∀ w₀, Bounded (gd (parabola 2) 1.5 w₀) := by
  rw [bounded_real (by norm_num)]; norm_num

/-- "From every start" matters: from the minimum itself, every step converges. -/
theorem converges_from_zero (h η : ℝ) : Tendsto (gd (parabola h) η 0) atTop (𝓝 0) :=
  tendsto_const_nhds.congr fun t => by rw [gd_iterates, mul_zero]

/-! ## The two special steps -/

example : gd (parabola 2) (1 / 2) 5 1 = 0 :=
  lands_in_one_step 2 5 two_pos fun η => gd_iterates 2 η 5

/-- On `w²` the curvature is `2`. The reciprocal of the coefficient is not the landing step. -/
example : gd (parabola 2) (1 / 1) 5 1 ≠ 0 := by
  rw [gd_iterates]; norm_num

example : gd (parabola 2) (2 / 2) 5 3 = (-1) ^ 3 * 5 :=
  oscillates 2 5 two_pos (fun η => gd_iterates 2 η 5) 3

/-- The oscillation does not begin with a change of sign at `t = 0`. -/
example : gd (parabola 2) (2 / 2) 5 0 ≠ (-1) ^ (0 + 1) * 5 := by
  rw [gd]; norm_num

example : ¬Tendsto (gd (parabola 2) (2 / 2) 5) atTop (𝓝 0) :=
  never_settles 2 5 two_pos (by norm_num) fun η => gd_iterates 2 η 5

/-- `never_settles` needs `w₀ ≠ 0`. -/
example : ¬∀ w₀, ¬Tendsto (gd (parabola 2) (2 / 2) w₀) atTop (𝓝 0) :=
  fun claim => claim 0 (converges_from_zero _ _)

/-! ## The best constant step -/

example (w₀ : Fin 2 → ℝ) (i : Fin 2) :
    Tendsto (fun t => gdVec (bowl ![2, 50]) 0.03 w₀ t i) atTop (𝓝 0) :=
  coordinates_converge ![2, 50] w₀ 2 50 0.03 two_pos (by norm_num [Fin.forall_fin_two])
    (by norm_num) (by norm_num) (fun _ hc => (converges_real hc).2) i

/-- The step `2 / L` is not included: the steep coordinate oscillates. -/
example : ¬Tendsto (fun t => gdVec (bowl ![2, 50]) (2 / 50) ![1, 1] t 1) atTop (𝓝 0) := by
  simp only [gdVec_bowl]
  exact never_settles 50 1 (by norm_num) one_ne_zero fun η => gd_iterates 50 η 1

/-- `0 < μ` is needed: a coordinate with no curvature never moves. -/
example (η : ℝ) : ¬Tendsto (fun t => gdVec (bowl ![0]) η ![1] t 0) atTop (𝓝 0) := by
  simp [gdVec_bowl, gd_iterates]

example : |1 - 2 / (10 + 1) * 4| ≤ ((10 - 1) / (10 + 1) : ℝ) :=
  best_step_rate 1 10 10 4 one_pos (by norm_num) (by norm_num) (by norm_num)

/-- The safe step `1 / L` does not reach that rate. -/
example : ¬|1 - 1 / 10 * 1| ≤ ((10 - 1) / (10 + 1) : ℝ) := by norm_num [abs_le]

example (η : ℝ) : (10 - 1) / (10 + 1) ≤ |1 - η * 1| ∨ (10 - 1) / (10 + 1) ≤ |1 - η * 10| :=
  no_better_step 1 10 10 η one_pos (by norm_num) (by norm_num)

/-- A step can do better at one of the two ends, so "or" cannot become "and". -/
example : ¬∀ η : ℝ, (10 - 1) / (10 + 1) ≤ |1 - η * 10| :=
  fun claim => absurd (claim (1 / 10)) (by norm_num)

/-! ## The guaranteed decrease -/

/-- The hypothesis holds for every loss whose slope changes by at most `L` per unit. -/
theorem descent_inequality (f : ℝ → ℝ) (L : ℝ) (hf : Differentiable ℝ f)
    (smooth : ∀ x y, |deriv f x - deriv f y| ≤ L * |x - y|) (w Δ : ℝ) :
    f (w + Δ) ≤ f w + deriv f w * Δ + L / 2 * Δ ^ 2 := by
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

theorem descent_parabola (w Δ : ℝ) :
    parabola 2 (w + Δ) ≤ parabola 2 w + deriv (parabola 2) w * Δ + 2 / 2 * Δ ^ 2 :=
  descent_inequality (parabola 2) 2 (fun x => (hasDerivAt_parabola 2 x).differentiableAt)
    (fun x y => by rw [deriv_parabola, deriv_parabola, ← mul_sub, abs_mul, abs_two]) w Δ

/-- The constant `L / 2` cannot be made smaller. -/
example (c : ℝ) (hc : c < 2 / 2) :
    ¬parabola 2 (0 + 1) ≤ parabola 2 0 + deriv (parabola 2) 0 * 1 + c * 1 ^ 2 := by
  rw [deriv_parabola, parabola, parabola, not_le]; linarith

example (w η : ℝ) : parabola 2 (w - η * deriv (parabola 2) w) ≤
    parabola 2 w - guaranteedDecrease 2 (deriv (parabola 2) w) η :=
  step_decreases (parabola 2) 2 w η (descent_parabola w)

/-- The tangent line promises a decrease of `η g²`, which the curvature does not allow. -/
example : ¬parabola 2 (1 - 1 / 2 * deriv (parabola 2) 1) ≤
    parabola 2 1 - 1 / 2 * deriv (parabola 2) 1 ^ 2 := by
  rw [deriv_parabola]; norm_num [parabola]

example (η : ℝ) : guaranteedDecrease 4 3 η ≤ 3 ^ 2 / (2 * 4) :=
  (best_decrease 4 3 four_pos).2 η

/-- The best decrease is not `g² / L`. -/
example : guaranteedDecrease 4 3 (1 / 4) ≠ 3 ^ 2 / 4 := by
  norm_num [guaranteedDecrease]

example : 0 < guaranteedDecrease 4 3 0.4 :=
  (decrease_pos_iff 4 3 0.4 four_pos three_ne_zero).2 (by norm_num)

/-- The step `2 / L` guarantees nothing. -/
example : ¬0 < guaranteedDecrease 4 3 (2 / 4) := by
  norm_num [guaranteedDecrease]

/-- `g ≠ 0` is needed: where the slope is zero, no step helps. -/
example (L η : ℝ) : ¬0 < guaranteedDecrease L 0 η := by
  simp [guaranteedDecrease]

/-! ## The quartic -/

example : |gd (fun w => w ^ 4) 0.1 2 1| < |2| :=
  (quartic_shrinks_iff 0.1 2 two_ne_zero).2 (by norm_num)

/-- Putting the local curvature `12 w²` into `2 / h` suggests the threshold `1 / (6 w²)`. From
`w = 2` the step `1 / 20` is past that, and it neither grows nor crosses the minimum. -/
example : (1 : ℝ) / (6 * 2 ^ 2) < 1 / 20 ∧ gd (fun w => w ^ 4) (1 / 20) 2 1 = 2 / 5 := by
  simp only [gd, deriv_pow_field]; norm_num

/-- `w ≠ 0` is needed to speak of shrinking. -/
example (η : ℝ) : ¬|gd (fun w => w ^ 4) η 0 1| < |0| := by simp

example : ∃ w₀, ¬Tendsto (gd (fun w => w ^ 4) 0.001 w₀) atTop (𝓝 0) :=
  no_step_suits_every_start 0.001

/-- The bad start depends on the step: each start has a step that lands on the minimum. -/
example (w₀ : ℝ) : ∃ η, gd (fun w => w ^ 4) η w₀ 1 = 0 :=
  ⟨1 / (4 * w₀ ^ 2), by simp only [gd, deriv_pow_field, Nat.reduceSub]; field_simp; ring⟩

/-! ## Two phases -/

example : valleyStep (1 / 2) (valleyStep (1 / 50) (3, -7)) = (0, 0) :=
  two_phases_reach_minimum _

/-- A first phase at the ceiling `2 / 50` only flips the steep coordinate. -/
example : valleyStep (1 / 2) (valleyStep (2 / 50) (1, 1)) ≠ (0, 0) := by
  norm_num [valleyStep_eq]

example : valleyStep (1 / 26) (valleyStep (1 / 26) (1, 1)) ≠ (0, 0) :=
  equal_steps_miss_minimum _

/-- The start matters: on an axis, equal steps do reach the minimum. -/
example : valleyStep (1 / 2) (valleyStep (1 / 2) (1, 0)) = (0, 0) := by
  norm_num [valleyStep_eq]

/-! ## Heavy ball -/

example : (heavyBall id (1 / 2) 0.1 0 3).velocity = 7 / 4 := by
  rw [velocity_eq id 1 _ _ _ hasDerivAt_id (by norm_num)]; norm_num

/-- The exponent is not `t + 1`: the ball starts at rest. -/
example : (heavyBall id (1 / 2) 0.1 0 3).velocity ≠ 1 * (1 - (1 / 2) ^ (3 + 1)) / (1 - 1 / 2) := by
  simp only [heavyBall, deriv_id]; norm_num

example : Tendsto (fun t => (heavyBall id 0.9 0.1 0 t).velocity) atTop (𝓝 (1 / (1 - 0.9))) :=
  velocity_limit id 1 0.9 0.1 0 hasDerivAt_id (by norm_num) (by norm_num)

/-- `β < 1` is needed: with no friction the velocity grows for ever. -/
example (l : ℝ) : ¬Tendsto (fun t => (heavyBall id 1 0.1 0 t).velocity) atTop (𝓝 l) := by
  have velocity (t : ℕ) : (heavyBall id 1 0.1 0 t).velocity = t := by
    induction t with
    | zero => simp [heavyBall]
    | succ t ih => simp [heavyBall, ih]
  simp only [velocity]
  exact not_tendsto_nhds_of_tendsto_atTop tendsto_natCast_atTop_atTop l

example :
    let w t := (heavyBall (parabola 2) 0.5 0.1 1 t).position
    w 2 = (1 + 0.5 - 0.1 * 2) * w 1 - 0.5 * w 0 :=
  two_term_recurrence 2 0.5 0.1 1 0

/-- The older position is subtracted, not added. -/
example :
    let w t := (heavyBall (parabola 2) 0.5 0.1 1 t).position
    w 2 ≠ (1 + 0.5 - 0.1 * 2) * w 1 + 0.5 * w 0 := by
  simp only [heavyBall, deriv_parabola]; norm_num

end Checks.Mathlib
