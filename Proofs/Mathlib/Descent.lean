import Mathlib.Analysis.Calculus.Deriv.MeanValue
import Mathlib.Analysis.Calculus.Deriv.Pow
import Mathlib.Analysis.SpecificLimits.Basic
import Mathlib.Tactic.FieldSimp
import Mathlib.Tactic.GCongr
import Mathlib.Tactic.Linarith
import Mathlib.Tactic.NormNum
import Mathlib.Tactic.Positivity
import Mathlib.Tactic.Ring

/-!
# Gradient descent and momentum, over the reals

The vocabulary of the stability set. Each method is handed the loss, and takes its derivative.
-/

noncomputable section

namespace RealDescent

variable {n : ℕ}

/-! ## One parameter -/

/-- Gradient descent on `f` with the constant step `η`: `wₜ₊₁ = wₜ - η f′(wₜ)`. -/
def gd (f : ℝ → ℝ) (η w₀ : ℝ) : ℕ → ℝ
  | 0 => w₀
  | t + 1 => gd f η w₀ t - η * deriv f (gd f η w₀ t)

/-- The loss `h w² / 2`, whose curvature is `h`. -/
def parabola (h w : ℝ) : ℝ := h / 2 * w ^ 2

theorem hasDerivAt_parabola (h w : ℝ) : HasDerivAt (parabola h) (h * w) w :=
  ((hasDerivAt_pow 2 w).const_mul (h / 2)).congr_deriv (by ring)

@[simp]
theorem deriv_parabola (h w : ℝ) : deriv (parabola h) w = h * w :=
  (hasDerivAt_parabola h w).deriv

/-- One number bounds the size of every term of `u`. -/
def Bounded (u : ℕ → ℝ) : Prop := ∃ B, ∀ t, |u t| ≤ B

/-- How much a step `η` is sure to lower an `L`-smooth loss, at a point where the slope is `g`. -/
def guaranteedDecrease (L g η : ℝ) : ℝ := η * g ^ 2 - L / 2 * η ^ 2 * g ^ 2

/-! ## Several parameters -/

/-- The derivative of `f` at `w` along axis `i`. -/
def partialDeriv (f : (Fin n → ℝ) → ℝ) (w : Fin n → ℝ) (i : Fin n) : ℝ :=
  deriv (fun s => f (Function.update w i s)) (w i)

/-- Gradient descent on `n` parameters. `gdVec f η w₀ t i` is coordinate `i` after `t` steps. -/
def gdVec (f : (Fin n → ℝ) → ℝ) (η : ℝ) (w₀ : Fin n → ℝ) : ℕ → Fin n → ℝ
  | 0 => w₀
  | t + 1 => fun i => gdVec f η w₀ t i - η * partialDeriv f (gdVec f η w₀ t) i

/-- The loss `∑ hᵢ wᵢ² / 2`, whose curvature along axis `i` is `h i`. -/
def bowl (h w : Fin n → ℝ) : ℝ := ∑ i, parabola (h i) (w i)

@[simp]
theorem partialDeriv_bowl (h w : Fin n → ℝ) (i : Fin n) :
    partialDeriv (bowl h) w i = h i * w i := by
  have along_axis (s : ℝ) : bowl h (Function.update w i s) =
      parabola (h i) s + ∑ j ∈ Finset.univ.erase i, parabola (h j) (w j) := by
    rw [bowl, ← Finset.add_sum_erase _ _ (Finset.mem_univ i), Function.update_self]
    congr 1
    exact Finset.sum_congr rfl fun j hj => by rw [Function.update_of_ne (Finset.ne_of_mem_erase hj)]
  simp only [partialDeriv, along_axis, deriv_add_const, deriv_parabola]

/-- The loss `w₁² + 25 w₂²`. -/
def valley (w₁ w₂ : ℝ) : ℝ := w₁ ^ 2 + 25 * w₂ ^ 2

/-- The valley's second derivative along `w₁`. -/
def flatCurvature : ℝ := 2

/-- The valley's second derivative along `w₂`. -/
def steepCurvature : ℝ := 50

/-- One step of gradient descent on the valley. -/
def valleyStep (η : ℝ) (w : ℝ × ℝ) : ℝ × ℝ :=
  (w.1 - η * deriv (fun s => valley s w.2) w.1, w.2 - η * deriv (fun s => valley w.1 s) w.2)

/-! ## Momentum -/

/-- What heavy-ball momentum carries from one step to the next. -/
structure Ball where
  /-- The parameter `wₜ`. -/
  position : ℝ
  /-- The weighted sum `vₜ` of the gradients so far. -/
  velocity : ℝ

/-- Heavy-ball momentum on `f`, from rest: `vₜ₊₁ = β vₜ + f′(wₜ)` and `wₜ₊₁ = wₜ - η vₜ₊₁`. -/
def heavyBall (f : ℝ → ℝ) (β η w₀ : ℝ) : ℕ → Ball
  | 0 => { position := w₀, velocity := 0 }
  | t + 1 =>
    let ball := heavyBall f β η w₀ t
    let velocity := β * ball.velocity + deriv f ball.position
    { position := ball.position - η * velocity, velocity }

end RealDescent
