import Proofs.Core.Openlearn.Vocabulary

/-!
# The cost of merge sort

Solve `T(n) = 2 T(n / 2) + n` with `T(1) = 0` for the powers of two. With `n = 2 ^ k`, the claim
`T(n) = n log₂ n` reads `T (2 ^ k) = 2 ^ k * k`.

Useful: `induction k`, `rw`, and `grind` for the algebra.
-/

open Toolkit Vocabulary

namespace Reference.M06b.Q29 -- library only

theorem q29 (T : ℕ → ℕ) (hone : T 1 = 0)
    (hstep : ∀ k, T (2 ^ (k + 1)) = 2 * T (2 ^ k) + 2 ^ (k + 1)) (k : ℕ) :
    T (2 ^ k) = 2 ^ k * k := by
  -- begin solution
  induction k with
  | zero => exact hone
  | succ k ih =>
    calc T (2 ^ (k + 1)) = 2 * T (2 ^ k) + 2 ^ (k + 1) := hstep k
      _ = 2 * (2 ^ k * k) + 2 ^ (k + 1) := by rw [ih]
      _ = 2 ^ (k + 1) * (k + 1) := by clear hstep; grind
  -- end solution

end Reference.M06b.Q29 -- library only
