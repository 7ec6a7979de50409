import Proofs.Core.Openlearn.Vocabulary

/-!
# The sum of the first `n` numbers

Show by induction that `1 + 2 + ⋯ + n = n (n + 1) / 2`. In `∑ k < n`, `k` runs from `0` to `n - 1`,
so the terms are `k + 1`. The formula holds for the empty sum too, so you may start at `n = 0`.

Useful: `induction n`, `sum_range_zero`, `sum_range_succ`, and `grind` for the algebra.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q26 -- library only

theorem q26 (n : ℕ) : ∑ k < n, ((k : ℚ) + 1) = n * (n + 1) / 2 := by
  -- begin solution
  induction n with
  | zero =>
    rw [sum_range_zero]
    grind
  | succ n ih =>
    calc ∑ k < n + 1, ((k : ℚ) + 1) = (∑ k < n, ((k : ℚ) + 1)) + (n + 1) := sum_range_succ _ n
      _ = n * (n + 1) / 2 + (n + 1) := by rw [ih]
      _ = (n + 1 : ℕ) * ((n + 1 : ℕ) + 1) / 2 := by grind
  -- end solution

end Reference.M05.Q26 -- library only
