import Proofs.Core.Problems.BestStep
import Proofs.Core.Problems.Decrease
import Proofs.Core.Problems.HeavyBall
import Proofs.Core.Problems.Iterates
import Proofs.Core.Problems.Quartic
import Proofs.Core.Problems.SpecialSteps
import Proofs.Core.Problems.StableSteps
import Proofs.Core.Problems.TwoPhases

/-!
# Checks on the stability set

Each statement is applied to an example over `ℚ`, with the earlier results that it assumes supplied
by their reference proofs. Then the tempting wrong version is refuted.
-/

open Toolkit Descent Reference.Core

namespace Checks.Core

/-! ## The iterates -/

example : gd (fun w : ℚ => 2 * w) 0.3 1 3 = 0.064 := by
  rw [gd_iterates]; grind

/-- The exponent is not `t + 1`: `w₀` comes before any step. -/
example : gd (fun w : ℚ => 2 * w) 0.3 1 3 ≠ (1 - 0.3 * 2) ^ (3 + 1) * 1 := by
  rw [gd_iterates]; grind

/-! ## The stable steps -/

theorem converges_rat {h η : ℚ} (hh : 0 < h) :
    (∀ w₀, TendsTo (gd (fun w => h * w) η w₀) 0) ↔ 0 < η ∧ η < 2 / h :=
  converges_iff archimedean_rat h η hh (gd_iterates h η)

theorem bounded_rat {h η : ℚ} (hh : 0 < h) :
    (∀ w₀, Bounded (gd (fun w => h * w) η w₀)) ↔ 0 ≤ η ∧ η ≤ 2 / h :=
  bounded_iff archimedean_rat h η hh (gd_iterates h η)

/-- `1 / h` is not the limit: this longer step converges. -/
example : ∀ w₀, TendsTo (gd (fun w : ℚ => 10 * w) 0.15 w₀) 0 :=
  (converges_rat (by grind)).2 (by grind)

/-- The step `2 / h` does not converge. -/
example : ¬∀ w₀, TendsTo (gd (fun w : ℚ => 10 * w) (2 / 10) w₀) 0 := by
  rw [converges_rat (by grind)]; grind

/-- It does stay bounded, so the second interval is closed. -/
example : ∀ w₀, Bounded (gd (fun w : ℚ => 10 * w) (2 / 10) w₀) :=
  (bounded_rat (by grind)).2 (by grind)

example : ¬∀ w₀, Bounded (gd (fun w : ℚ => 2 * w) 1.5 w₀) := by
  rw [bounded_rat (by grind)]; grind

/-- "From every start" matters: from the minimum itself, every step converges. -/
theorem converges_from_zero (h η : ℚ) : TendsTo (gd (fun w => h * w) η 0) 0 :=
  (tendsTo_const 0).congr fun t => by rw [gd_iterates, mul_zero]

/-! ## The two special steps -/

example : gd (fun w : ℚ => 2 * w) (1 / 2) 5 1 = 0 :=
  lands_in_one_step 2 5 (by grind) fun η => gd_iterates 2 η 5

/-- On `w²` the curvature is `2`. The reciprocal of the coefficient is not the landing step. -/
example : gd (fun w : ℚ => 2 * w) (1 / 1) 5 1 ≠ 0 := by
  rw [gd_iterates]; grind

example : gd (fun w : ℚ => 2 * w) (2 / 2) 5 3 = (-1) ^ 3 * 5 :=
  oscillates 2 5 (by grind) (fun η => gd_iterates 2 η 5) 3

/-- The oscillation does not begin with a change of sign at `t = 0`. -/
example : gd (fun w : ℚ => 2 * w) (2 / 2) 5 0 ≠ (-1) ^ (0 + 1) * 5 := by
  rw [gd]; grind

example : ¬TendsTo (gd (fun w : ℚ => 2 * w) (2 / 2) 5) 0 :=
  never_settles 2 5 (by grind) (by grind) fun η => gd_iterates 2 η 5

/-- `never_settles` needs `w₀ ≠ 0`. -/
example : ¬∀ w₀, ¬TendsTo (gd (fun w : ℚ => 2 * w) (2 / 2) w₀) 0 :=
  fun claim => claim 0 (converges_from_zero _ _)

/-! ## The best constant step -/

def valleyCurvature (i : Fin 2) : ℚ := if i = 0 then 2 else 50

example (w₀ : Fin 2 → ℚ) (i : Fin 2) :
    TendsTo (fun t => gdVec (bowlGradient valleyCurvature) 0.03 w₀ t i) 0 :=
  coordinates_converge valleyCurvature w₀ 2 50 0.03 (by grind) (by grind [valleyCurvature])
    (by grind) (by grind) (fun _ hc => (converges_rat hc).2) i

/-- The step `2 / L` is not included: the steep coordinate oscillates. -/
example :
    ¬TendsTo (fun t => gdVec (bowlGradient valleyCurvature) (2 / 50) (fun _ => 1) t 1) 0 := by
  simp only [gdVec_bowl]
  exact never_settles 50 1 (by grind) (by grind) fun η => gd_iterates 50 η 1

/-- `0 < μ` is needed: a coordinate with no curvature never moves. -/
example (η : ℚ) :
    ¬TendsTo (fun t => gdVec (bowlGradient fun _ : Fin 1 => 0) η (fun _ => 1) t 0) 0 := by
  refine not_tendsTo_zero_of_le_abs zero_lt_one fun t => ?_
  rw [gdVec_bowl, gd_iterates, mul_zero, sub_zero, one_pow]
  grind

example : |1 - 2 / (10 + 1) * 4| ≤ ((10 - 1) / (10 + 1) : ℚ) :=
  best_step_rate 1 10 10 4 (by grind) (by grind) (by grind) (by grind)

/-- The safe step `1 / L` does not reach that rate. -/
example : ¬|1 - 1 / 10 * 1| ≤ ((10 - 1) / (10 + 1) : ℚ) := by grind

example (η : ℚ) : (10 - 1) / (10 + 1) ≤ |1 - η * 1| ∨ (10 - 1) / (10 + 1) ≤ |1 - η * 10| :=
  no_better_step 1 10 10 η (by grind) (by grind) (by grind)

/-- A step can do better at one of the two ends, so "or" cannot become "and". -/
example : ¬∀ η : ℚ, (10 - 1) / (10 + 1) ≤ |1 - η * 10| := by
  intro claim
  have := claim (1 / 10)
  grind

/-! ## The guaranteed decrease -/

example (w η : ℚ) : (w - η * (2 * w)) ^ 2 ≤ w ^ 2 - guaranteedDecrease 2 (2 * w) η :=
  step_decreases (· ^ 2) 2 w (2 * w) η (by grind)

/-- The tangent line promises a decrease of `η g²`, which the curvature does not allow. -/
example : ¬((1 : ℚ) - 1 / 2 * 2) ^ 2 ≤ 1 ^ 2 - 1 / 2 * 2 ^ 2 := by grind

example (η : ℚ) : guaranteedDecrease 4 3 η ≤ 3 ^ 2 / (2 * 4) :=
  (best_decrease 4 3 (by grind)).2 η

/-- The best decrease is not `g² / L`. -/
example : guaranteedDecrease (4 : ℚ) 3 (1 / 4) ≠ 3 ^ 2 / 4 := by
  rw [(best_decrease (4 : ℚ) 3 (by grind)).1]; grind

example : 0 < guaranteedDecrease (4 : ℚ) 3 0.4 :=
  (decrease_pos_iff 4 3 0.4 (by grind) (by grind)).2 (by grind)

/-- The step `2 / L` guarantees nothing. -/
example : ¬0 < guaranteedDecrease (4 : ℚ) 3 (2 / 4) := by
  rw [guaranteedDecrease]; grind

/-- `g ≠ 0` is needed: where the slope is zero, no step helps. -/
example (L η : ℚ) : ¬0 < guaranteedDecrease L 0 η := by
  rw [guaranteedDecrease]; grind

/-! ## The quartic -/

example : |gd (fun w : ℚ => 4 * w ^ 3) 0.1 2 1| < |2| :=
  (quartic_shrinks_iff 0.1 2 (by grind)).2 (by grind)

/-- Putting the local curvature `12 w²` into `2 / h` suggests the threshold `1 / (6 w²)`. From
`w = 2` the step `1 / 20` is past that, and it neither grows nor crosses the minimum. -/
example : (1 : ℚ) / (6 * 2 ^ 2) < 1 / 20 ∧ gd (fun w : ℚ => 4 * w ^ 3) (1 / 20) 2 1 = 2 / 5 := by
  simp only [gd]; grind

/-- `w ≠ 0` is needed to speak of shrinking. -/
example (η : ℚ) : ¬|gd (fun w => 4 * w ^ 3) η 0 1| < |0| := by grind

example : ∃ w₀, ¬TendsTo (gd (fun w : ℚ => 4 * w ^ 3) 0.001 w₀) 0 :=
  no_step_suits_every_start 0.001

/-- The bad start depends on the step: each start has a step that lands on the minimum. -/
example (w₀ : ℚ) : ∃ η, gd (fun w => 4 * w ^ 3) η w₀ 1 = 0 :=
  ⟨1 / (4 * w₀ ^ 2), by simp only [gd]; grind⟩

/-! ## Two phases -/

example : valleyStep (1 / 2) (valleyStep (1 / 50) ((3, -7) : ℚ × ℚ)) = (0, 0) :=
  two_phases_reach_minimum _

/-- A first phase at the ceiling `2 / 50` only flips the steep coordinate. -/
example : valleyStep (1 / 2) (valleyStep (2 / 50) ((1, 1) : ℚ × ℚ)) ≠ (0, 0) := by
  simp only [valleyStep, ne_eq, Prod.mk.injEq]; grind

example : valleyStep (1 / 26) (valleyStep (1 / 26) ((1, 1) : ℚ × ℚ)) ≠ (0, 0) :=
  equal_steps_miss_minimum _

/-- The start matters: on an axis, equal steps do reach the minimum. -/
example : valleyStep (1 / 2) (valleyStep (1 / 2) ((1, 0) : ℚ × ℚ)) = (0, 0) := by
  simp only [valleyStep, Prod.mk.injEq]; grind

/-! ## Heavy ball -/

example : (heavyBall (fun _ : ℚ => 1) (1 / 2) 0.1 0 3).velocity = 7 / 4 := by
  rw [velocity_eq _ _ _ _ (by grind)]; grind

/-- The exponent is not `t + 1`: the ball starts at rest. -/
example : (heavyBall (fun _ : ℚ => 1) (1 / 2) 0.1 0 3).velocity ≠
    1 * (1 - (1 / 2) ^ (3 + 1)) / (1 - 1 / 2) := by
  simp only [heavyBall]; grind

example : TendsTo (fun t => (heavyBall (fun _ : ℚ => 1) 0.9 0.1 0 t).velocity) (1 / (1 - 0.9)) :=
  velocity_limit archimedean_rat 1 0.9 0.1 0 (by grind) (by grind)

/-- `β < 1` is needed: with no friction the velocity never settles. -/
example (l : ℚ) : ¬TendsTo (fun t => (heavyBall (fun _ : ℚ => 1) 1 0.1 0 t).velocity) l := by
  intro claim
  obtain ⟨N, hN⟩ := claim (1 / 2) (by grind)
  have now := hN N N.le_refl
  have next := hN (N + 1) N.le_succ
  simp only [heavyBall] at now next
  grind

example :
    let w t := (heavyBall (fun w : ℚ => 2 * w) 0.5 0.1 1 t).position
    w 2 = (1 + 0.5 - 0.1 * 2) * w 1 - 0.5 * w 0 :=
  two_term_recurrence (2 : ℚ) 0.5 0.1 1 0

/-- The older position is subtracted, not added. -/
example :
    let w t := (heavyBall (fun w : ℚ => 2 * w) 0.5 0.1 1 t).position
    w 2 ≠ (1 + 0.5 - 0.1 * 2) * w 1 + 0.5 * w 0 := by
  simp only [heavyBall]; grind

end Checks.Core
