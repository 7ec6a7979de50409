import Proofs.Mathlib.Defs

/-!
# Level 4 of 15: Let Lean do the algebra

`ring` proves an equation that holds by the rules of algebra: it multiplies out
and collects terms.

It does not look inside a definition, so open that first. `rw [step]` replaces
`step η w` by what it stands for.
-/

def step (η w : ℝ) : ℝ := w - η * (2 * w)

-- A worked example.
example (η w : ℝ) : step η w = (1 - 2 * η) * w := by
  rw [step]  -- The goal is now `w - η * (2 * w) = (1 - 2 * η) * w`.
  ring

-- Your turn.
theorem perfect_step (w : ℝ) : step (1 / 2) w = 0 := by
  -- begin solution
  rw [step]
  ring
  -- end solution
