import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 3 of 15: Replace equals by equals

If `h : a = b`, then `rw [h]` *rewrites* the goal: each `a` in it becomes `b`.
When that leaves the same on both sides of an equation, the proof is done.

A proof may have many tactics, one on each line, all indented alike. To see the
goal half way, end the proof there with `sorry` and save.

To type `₀`, `₁` and `₂`, write `\0`, `\1` and `\2`, each followed by a space.

Switched off here, so that the work is left to you: `grind` and `simp`.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def step (η w : K) : K := w - η * (2 * w)

-- A worked example.
example (η w : K) (hη : η = 1) (hw : w = 3) : step η w = step 1 3 := by
  rw [hη]  -- The goal is now `step 1 w = step 1 3`.
  rw [hw]  -- Both sides are the same, so we are done.

-- Your turn.
theorem two_steps (η w₀ w₁ w₂ : K) (h₁ : w₁ = step η w₀)
    (h₂ : w₂ = step η w₁) : w₂ = step η (step η w₀) := by
  -- begin solution
  rw [h₂]
  rw [h₁]
  -- end solution
