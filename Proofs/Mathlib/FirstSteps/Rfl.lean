import Proofs.Mathlib.Defs

/-!
# Level 1 of 15: Your first proof

Welcome! Lean reads a proof and tells you whether it is right. Below are two
definitions, `loss` and `step`. Their numbers are the reals, `ℝ`. Lean writes
`step η w` where you would write step(η, w), and always needs the `*` of a
product.

A theorem reads `theorem name (what is given) : claim := by`. The claim is your
*goal*, which Lean shows after the sign `⊢`. The lines under `by` are *tactics*:
commands that work on the goal until nothing is left of it.

Your first tactic is `rfl`. It proves `a = b` when the two sides are the same
once the definitions are spelt out.

Switched off here, so that the work is left to you: `grind`, `simp`, `ring`,
`linarith` and `nlinarith`.
-/

def loss (w : ℝ) : ℝ := w ^ 2

def step (η w : ℝ) : ℝ := w - η * (2 * w)

-- A worked example.
example (w : ℝ) : loss w = w ^ 2 := by
  rfl

-- Your turn. `sorry` stands for a missing proof. Replace it, keep the two
-- spaces before it, and save.
theorem step_formula (η w : ℝ) : step η w = w - η * (2 * w) := by
  -- begin solution
  rfl
  -- end solution
