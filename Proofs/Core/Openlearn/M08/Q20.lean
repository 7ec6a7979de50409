import Proofs.Core.Openlearn.Vocabulary

/-!
# The gradients of a matrix product

When `Y = X W` changes by `dY`, the loss changes by `tr(Gᵀ dY)`. Find its gradients in `W` and in
`X`. The statements take it as known that `dY = X dW` when `W` moves, and `dY = dX W` when `X`
moves.

Useful: `transpose_mul`, `transpose_transpose`, `Matrix.mul_assoc` and `trace_mul_comm`.
-/

open Toolkit Vocabulary

namespace Reference.M08.Q20 -- library only

variable {K : Type} [OrderedField K]

/-- `D` is the gradient of a loss that changes by `dL dM` when a matrix changes by `dM`. -/
def IsGradient {m n : ℕ} (D : Matrix K m n) (dL : Matrix K m n → K) : Prop :=
  ∀ dM, dL dM = trace (Dᵀ * dM)

theorem gradient_in_W {m k n : ℕ} (X : Matrix K m k) (G : Matrix K m n) :
    IsGradient (Xᵀ * G) (fun dW => trace (Gᵀ * (X * dW))) := by
  -- begin solution
  intro dW
  calc trace (Gᵀ * (X * dW)) = trace (Gᵀ * X * dW) := by rw [Matrix.mul_assoc]
    _ = trace ((Xᵀ * G)ᵀ * dW) := by rw [transpose_mul, transpose_transpose]
  -- end solution

theorem gradient_in_X {m k n : ℕ} (W : Matrix K k n) (G : Matrix K m n) :
    IsGradient (G * Wᵀ) (fun dX => trace (Gᵀ * (dX * W))) := by
  -- begin solution
  intro dX
  calc trace (Gᵀ * (dX * W)) = trace (Gᵀ * dX * W) := by rw [Matrix.mul_assoc]
    _ = trace (W * (Gᵀ * dX)) := trace_mul_comm _ _
    _ = trace ((G * Wᵀ)ᵀ * dX) := by rw [transpose_mul, transpose_transpose, Matrix.mul_assoc]
  -- end solution

end Reference.M08.Q20 -- library only
