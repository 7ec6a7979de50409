import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 14 of 15: Open a definition

A point is now a list of `n` numbers, written `Fin n → K`, and
`fun x => f x + c` is the function that takes `x` to `f x + c`. `IsConvex f` is
short for

    ∀ x y t, 0 ≤ t → t ≤ 1 →
      f (fun i => t * x i + (1 - t) * y i) ≤ t * f x + (1 - t) * f y

So you know what to do with it. As a goal, it takes `intro`, as in level 7. As a
hypothesis, it takes arguments, as in level 8.
-/

open Toolkit

variable {K : Type} [OrderedField K]

-- A worked example.
example {n : ℕ} (f : (Fin n → K) → K) (c : K) (hf : IsConvex f) :
    IsConvex (fun x => f x + c) := by
  intro x y t h0 h1
  have chord := hf x y t h0 h1
  grind

-- Your turn.
theorem scaled_convex {n : ℕ} (f : (Fin n → K) → K) (c : K) (hc : 0 ≤ c)
    (hf : IsConvex f) : IsConvex (fun x => c * f x) := by
  -- begin solution
  intro x y t h0 h1
  have chord := hf x y t h0 h1
  calc c * f (fun i => t * x i + (1 - t) * y i)
      ≤ c * (t * f x + (1 - t) * f y) := mul_le_mul_of_nonneg_left chord hc
    _ = t * (c * f x) + (1 - t) * (c * f y) := by grind
  -- end solution
