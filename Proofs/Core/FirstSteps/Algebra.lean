import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 4 of 15: Let Lean do the algebra

`grind` proves an equation that holds by the rules of algebra: it multiplies out
and collects terms.

It does not look inside a definition, so open that first. `rw [step]` replaces
`step η w` by what it stands for.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def step (η w : K) : K := w - η * (2 * w)

-- A worked example.
example (η w : K) : step η w = (1 - 2 * η) * w := by
  rw [step]  -- The goal is now `w - η * (2 * w) = (1 - 2 * η) * w`.
  grind

-- Your turn.
theorem perfect_step (w : K) : step (1 / 2) w = 0 := by
  -- begin solution
  rw [step]
  grind
  -- end solution
