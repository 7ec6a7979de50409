import Proofs.Core.Problems.Q17

/-!
# Checks on q17

The example is one toss of a fair coin, which decides every gradient at once: they are as far from
independent as they can be.
-/

open Toolkit Reference.Core

namespace Checks.Core

def fairCoin : Expectation Bool ℚ where
  Integrable _ := True
  mean X := (X true + X false) / 2
  integrable_const _ := trivial
  integrable_add _ _ := trivial
  integrable_const_mul _ _ _ := trivial
  mean_const _ := by grind
  mean_add _ _ := by grind
  mean_const_mul _ _ _ := by grind

/-- Every gradient is `2` on heads and `0` on tails. -/
def tossed (_ : ℕ) (heads : Bool) : ℚ := if heads then 2 else 0

theorem mean_tossed (i : ℕ) (_ : 1 ≤ i) : fairCoin.mean (tossed i) = 1 := by
  simp only [fairCoin, tossed]; grind

theorem mean_moment_tossed (β₁ : ℚ) (t : ℕ) :
    fairCoin.mean (firstMoment β₁ tossed t) = (1 - β₁ ^ t) * 1 :=
  q17 fairCoin β₁ 1 tossed (fun _ _ => trivial) mean_tossed t

example : fairCoin.mean (fun ω => firstMoment 0.9 tossed 3 ω / (1 - 0.9 ^ 3)) = 1 :=
  q17_unbiased fairCoin 0.9 1 tossed (fun _ _ => trivial) mean_tossed (by grind) (by grind) 3
    (by decide)

/-- Counting the gradients from `0` suggests the exponent `t + 1`. -/
example : fairCoin.mean (firstMoment 0.9 tossed 1) ≠ (1 - 0.9 ^ (1 + 1)) * 1 := by
  rw [mean_moment_tossed]; grind

/-- Without the correction the moment is biased. -/
example : fairCoin.mean (firstMoment 0.9 tossed 1) ≠ 1 := by
  rw [mean_moment_tossed]; grind

/-- The correction needs `1 ≤ t`: at `t = 0` it divides by zero. -/
example : fairCoin.mean (fun ω => firstMoment 0.9 tossed 0 ω / (1 - 0.9 ^ 0)) ≠ 1 := by
  rw [fairCoin.mean_div _ trivial, mean_moment_tossed]; grind

/-- It needs `β₁ < 1` for the same reason. -/
example : fairCoin.mean (fun ω => firstMoment 1 tossed 1 ω / (1 - 1 ^ 1)) ≠ 1 := by
  rw [fairCoin.mean_div _ trivial, mean_moment_tossed]; grind

end Checks.Core
