import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 10 of 15: Two goals at once

`P ∧ Q` says "P and Q". If `h : P ∧ Q`, then `h.1` is the fact `P` and `h.2` is
the fact `Q`.

If it is the goal, `constructor` splits it in two. Start the proof of each half
with the dot `·`, and line up the rest of that half after the dot. A full stop
will do for the dot.

    mul_lt_mul_of_pos_right h ha : b * a < c * a
      for facts h : b < c and ha : 0 < a

To type `∧` and `·`, write `\and` and `\.`, each followed by a space.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def step (η w : K) : K := w - η * (2 * w)

-- A worked example.
example (η w : K) (h : η = 1 ∧ 0 < w) : 0 < w * w ∧ step η w = -w := by
  constructor
  · exact mul_pos h.2 h.2
  · rw [h.1, step]
    grind

-- Your turn.
theorem lands_closer (η w : K) (hη : 0 < η ∧ η < 1) (hw : 0 < w) :
    -w < step η w ∧ step η w < w := by
  -- begin solution
  rw [step]
  constructor
  · have product : η * w < 1 * w := mul_lt_mul_of_pos_right hη.2 hw
    grind
  · have product : 0 < η * w := mul_pos hη.1 hw
    grind
  -- end solution
