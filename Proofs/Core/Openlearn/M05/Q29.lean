import Proofs.Core.Openlearn.Vocabulary

/-!
# Powers by repeated squaring

Show that one round of the loop below leaves `r * b ^ e` as it was, and then that the loop returns
`xⁿ`. On `ℕ`, `e / 2` rounds down. Lean has accepted the definition because `e` falls in each round,
so that the loop ends is already proved.

Useful: `pow_add`, `mul_pow`, `rw [loop]` to run one round, and `induction e using Nat.strongRecOn
generalizing r b`, or `fun_induction loop`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q29 -- library only

variable {K : Type} [OrderedField K]

/-- What the loop returns, from the state `r`, `b`, `e`. -/
def loop (r b : K) (e : ℕ) : K :=
  if e = 0 then r else loop (if e % 2 = 1 then r * b else r) (b * b) (e / 2)

theorem round_keeps_invariant (r b : K) (e : ℕ) :
    (if e % 2 = 1 then r * b else r) * (b * b) ^ (e / 2) = r * b ^ e := by
  -- begin solution
  have hsplit : b ^ e = (b * b) ^ (e / 2) * b ^ (e % 2) := by
    rw [mul_pow, ← pow_add, ← pow_add]
    congr 1
    omega
  by_cases hodd : e % 2 = 1
  · rw [hsplit, if_pos hodd, hodd, pow_one, mul_assoc, mul_comm b]
  · have heven : e % 2 = 0 := by omega
    rw [hsplit, if_neg hodd, heven, pow_zero, mul_one]
  -- end solution

theorem q29 (x : K) (n : ℕ) : loop 1 x n = x ^ n := by
  -- begin solution
  have hloop (r b : K) (e : ℕ) : loop r b e = r * b ^ e := by
    induction e using Nat.strongRecOn generalizing r b with
    | ind e ih =>
      by_cases he : e = 0
      · rw [loop, if_pos he, he, pow_zero, mul_one]
      · rw [loop, if_neg he, ih (e / 2) (by omega), round_keeps_invariant]
  rw [hloop, one_mul]
  -- end solution

end Reference.M05.Q29 -- library only
