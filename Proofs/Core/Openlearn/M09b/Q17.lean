import Proofs.Core.Openlearn.Vocabulary

/-!
# Newton's method for `1 / √a`

Find what one step does to the relative error. Deduce that the new error is at most twice the square
of the old, and that from an error of at most `1/2`, twice the error is at least squared by every
step. The root is called `s`: `IsSqrt s a` says `0 ≤ s ∧ s ^ 2 = a`.

Useful: `abs_mul`, `sq_abs`, `mul_le_mul_of_nonneg_left`, `pow_le_pow_left₀`, `pow_le_one₀` and
`pow_add`.
-/

open Toolkit Vocabulary

namespace Reference.M09b.Q17 -- library only

variable {K : Type} [OrderedField K]

def newtonStep (a y : K) : K := y * (3 - a * y ^ 2) / 2

/-- The guess after `k` steps from `y₀`. -/
def newton (a y₀ : K) : ℕ → K
  | 0 => y₀
  | k + 1 => newtonStep a (newton a y₀ k)

/-- The relative error of `y` as a guess at `1 / s`. -/
def error (s y : K) : K := 1 - s * y

theorem error_step (a s y : K) (hs : IsSqrt s a) :
    error s (newtonStep a y) = (3 * error s y ^ 2 - error s y ^ 3) / 2 := by
  -- begin solution
  have ha : a = s ^ 2 := hs.2.symm
  simp only [error, newtonStep, ha]
  grind
  -- end solution

theorem quadratic (a s y : K) (hs : IsSqrt s a) (h : |error s y| ≤ 1) :
    |error s (newtonStep a y)| ≤ 2 * error s y ^ 2 := by
  -- begin solution
  rw [error_step a s y hs]
  generalize error s y = e at h
  have hfactor : |(3 - e) / 2| ≤ 2 := by grind
  calc |(3 * e ^ 2 - e ^ 3) / 2| = |(3 - e) / 2 * e ^ 2| := congrArg abs (by grobner)
    _ = |(3 - e) / 2| * e ^ 2 := by rw [abs_mul, abs_of_nonneg (sq_nonneg e)]
    _ ≤ 2 * e ^ 2 := mul_le_mul_of_nonneg_right hfactor (sq_nonneg e)
  -- end solution

theorem converges (a s y₀ : K) (hs : IsSqrt s a) (h : 2 * |error s y₀| ≤ 1) (k : ℕ) :
    2 * |error s (newton a y₀ k)| ≤ (2 * |error s y₀|) ^ 2 ^ k := by
  -- begin solution
  have hnonneg (e : K) : 0 ≤ 2 * |e| := by grind
  induction k with
  | zero => exact le_of_eq (pow_one _).symm
  | succ k ih =>
    have hsmall : 2 * |error s (newton a y₀ k)| ≤ 1 := le_trans ih (pow_le_one₀ (hnonneg _) h)
    have hstep : |error s (newton a y₀ (k + 1))| ≤ 2 * |error s (newton a y₀ k)| ^ 2 := by
      rw [sq_abs]
      exact quadratic a s _ hs (by clear ih h; grind)
    calc 2 * |error s (newton a y₀ (k + 1))|
        ≤ 2 * (2 * |error s (newton a y₀ k)| ^ 2) := mul_le_mul_of_nonneg_left hstep (by grind)
      _ = (2 * |error s (newton a y₀ k)|) ^ 2 := by grobner
      _ ≤ ((2 * |error s y₀|) ^ 2 ^ k) ^ 2 := pow_le_pow_left₀ (hnonneg _) ih 2
      _ = (2 * |error s y₀|) ^ 2 ^ (k + 1) := by
        rw [pow_succ _ 1, pow_one, ← pow_add, Nat.pow_succ, Nat.mul_two]
  -- end solution

end Reference.M09b.Q17 -- library only
