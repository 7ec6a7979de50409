import Proofs.Core.Toolkit

/-!
# Gradient descent and momentum, over any ordered field

The vocabulary of the stability set. An ordered field has no derivatives, so each method is handed
the gradient itself: `fun w => h * w` stands for the loss `h w² / 2`, whose curvature is `h`.
-/

namespace Descent

variable {K : Type} [OrderedField K] {n : Nat}

/-- Gradient descent with the constant step `η`: `wₜ₊₁ = wₜ - η grad(wₜ)`. -/
def gd (grad : K → K) (η w₀ : K) : Nat → K
  | 0 => w₀
  | t + 1 => gd grad η w₀ t - η * grad (gd grad η w₀ t)

/-- Gradient descent on `n` parameters. `gdVec grad η w₀ t i` is coordinate `i` after `t` steps. -/
def gdVec (grad : (Fin n → K) → Fin n → K) (η : K) (w₀ : Fin n → K) : Nat → Fin n → K
  | 0 => w₀
  | t + 1 => fun i => gdVec grad η w₀ t i - η * grad (gdVec grad η w₀ t) i

/-- The gradient of the bowl `∑ hᵢ wᵢ² / 2`, whose curvature along axis `i` is `h i`. -/
def bowlGradient (h w : Fin n → K) : Fin n → K := fun i => h i * w i

/-- The valley's second derivative along `w₁`. -/
def flatCurvature : K := 2

/-- The valley's second derivative along `w₂`. -/
def steepCurvature : K := 50

/-- One step of gradient descent on the valley `w₁² + 25 w₂²`. -/
def valleyStep (η : K) (w : K × K) : K × K := (w.1 - η * (2 * w.1), w.2 - η * (50 * w.2))

/-- How much a step `η` is sure to lower an `L`-smooth loss, at a point where the slope is `g`. -/
def guaranteedDecrease (L g η : K) : K := η * g ^ 2 - L / 2 * η ^ 2 * g ^ 2

/-- What heavy-ball momentum carries from one step to the next. -/
structure Ball (K : Type) where
  /-- The parameter `wₜ`. -/
  position : K
  /-- The weighted sum `vₜ` of the gradients so far. -/
  velocity : K

/-- Heavy-ball momentum, from rest: `vₜ₊₁ = β vₜ + grad(wₜ)` and `wₜ₊₁ = wₜ - η vₜ₊₁`. -/
def heavyBall (grad : K → K) (β η w₀ : K) : Nat → Ball K
  | 0 => { position := w₀, velocity := 0 }
  | t + 1 =>
    let ball := heavyBall grad β η w₀ t
    let velocity := β * ball.velocity + grad ball.position
    { position := ball.position - η * velocity, velocity }

end Descent
