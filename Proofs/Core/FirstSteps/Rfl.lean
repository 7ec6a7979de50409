import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 1 of 15: Your first proof

Welcome! Lean reads a proof and tells you whether it is right. Below are two
definitions, `loss` and `step`. Their numbers are `K`, which you can think of as
the reals; the lines `open` and `variable` set that up. Lean writes `step η w`
where you would write step(η, w), and always needs the `*` of a product.

A theorem reads `theorem name (what is given) : claim := by`. The claim is your
*goal*, which Lean shows after the sign `⊢`. The lines under `by` are *tactics*:
commands that work on the goal until nothing is left of it.

Your first tactic is `rfl`. It proves `a = b` when the two sides are the same
once the definitions are spelt out.

Switched off here, so that the work is left to you: `grind` and `simp`.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def loss (w : K) : K := w ^ 2

def step (η w : K) : K := w - η * (2 * w)

-- A worked example.
example (w : K) : loss w = w ^ 2 := by
  rfl

-- Your turn. `sorry` stands for a missing proof. Replace it, keep the two
-- spaces before it, and save.
theorem step_formula (η w : K) : step η w = w - η * (2 * w) := by
  -- begin solution
  rfl
  -- end solution
