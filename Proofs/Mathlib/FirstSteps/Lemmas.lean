import Proofs.Mathlib.Defs

/-!
# Level 5 of 15: Use a lemma

A *lemma* is a theorem that is proved already. Here are three:

    sq_nonneg a      : 0 ≤ a ^ 2   for a number a
    add_nonneg ha hb : 0 ≤ a + b   for facts ha : 0 ≤ a and hb : 0 ≤ b
    mul_nonneg ha hb : 0 ≤ a * b   for facts ha : 0 ≤ a and hb : 0 ≤ b

Write what a lemma needs after its name, with spaces and no commas. Put brackets
round an argument of more than one word. The result is a fact, which `exact` can
use. To see what a lemma says, write `#check mul_nonneg` on a line of its own,
above the theorem.

To type `≤`, write `\le` and a space.

Switched off here, so that the work is left to you: `positivity` and
`nlinarith`.
-/

def loss (w : ℝ) : ℝ := w ^ 2

-- A worked example.
example (c w : ℝ) (hc : 0 ≤ c) : 0 ≤ loss w + c := by
  rw [loss]
  exact add_nonneg (sq_nonneg w) hc

-- Your turn.
theorem scaled_loss_nonneg (c w : ℝ) (hc : 0 ≤ c) : 0 ≤ c * loss w := by
  -- begin solution
  rw [loss]
  exact mul_nonneg hc (sq_nonneg w)
  -- end solution
