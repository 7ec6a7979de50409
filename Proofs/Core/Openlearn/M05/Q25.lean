import Proofs.Core.Openlearn.Vocabulary

/-!
# Rational plus irrational

Show that a rational number plus an irrational one is irrational. `IsRational x` says `∃ p q : ℤ, q
≠ 0 ∧ x = p / q`.

Useful: `Int.mul_ne_zero`, and `intCast_sub`, `intCast_mul` and `intCast_ne_zero` to move from `ℤ`
to `K`. `grind` adds fractions once it knows that their denominators are not `0`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q25 -- library only

variable {K : Type} [OrderedField K]

theorem q25 (x y : K) (hx : IsRational x) (hy : ¬IsRational y) : ¬IsRational (x + y) := by
  -- begin solution
  intro ⟨r, s, hs, hsum⟩
  obtain ⟨p, q, hq, hx⟩ := hx
  have hq' : (q : K) ≠ 0 := intCast_ne_zero hq
  have hs' : (s : K) ≠ 0 := intCast_ne_zero hs
  have hdifference : y = (r * q - p * s : ℤ) / (s * q : ℤ) := by
    rw [intCast_sub, intCast_mul, intCast_mul, intCast_mul]
    grind
  exact hy ⟨_, _, Int.mul_ne_zero hs hq, hdifference⟩
  -- end solution

end Reference.M05.Q25 -- library only
