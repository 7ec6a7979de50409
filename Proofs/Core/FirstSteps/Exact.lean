import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 2 of 15: Use what you are given

`(h : w ^ 2 < 1)` among the things given is a *hypothesis*: a fact that you may
use, with the name `h`. If a fact says just what the goal says, `exact h` ends
the proof. Like `rfl`, it sees through definitions.

The hypothesis of your theorem is called `hη`. In VS Code and in the browser,
type `h`, then `\eta`, then a space, and the letter appears. In an editor that
cannot do that, copy the letter from this file.

Switched off here, so that the work is left to you: `grind` and `simp`.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def loss (w : K) : K := w ^ 2

def step (η w : K) : K := w - η * (2 * w)

-- A worked example.
example (w : K) (h : w ^ 2 < 1) : loss w < 1 := by
  exact h

-- Your turn.
theorem moves_left (η w : K) (hη : w - η * (2 * w) < w) : step η w < w := by
  -- begin solution
  exact hη
  -- end solution
