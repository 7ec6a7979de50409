import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 11 of 15: Any number of steps

`descend η w₀ t` is where the ball is after `t` steps. `ℕ` is the numbers 0, 1,
2, …, and the definition has one line for `0` and one for `t + 1`.
`rw [descend]` uses whichever fits.

A proof by `induction` has the same two cases. In the second, `ih` is the claim
for `t`, and the goal is the claim for `t + 1`. Copy the layout of the example.

To type `ℕ`, write `\N` and a space.
-/

open Toolkit

variable {K : Type} [OrderedField K]

def step (η w : K) : K := w - η * (2 * w)

def descend (η w₀ : K) : ℕ → K
  | 0 => w₀
  | t + 1 => step η (descend η w₀ t)

-- A worked example.
example (η : K) (t : ℕ) : descend η 0 t = 0 := by
  induction t with
  | zero =>
    rw [descend]
  | succ t ih =>  -- Here `ih : descend η 0 t = 0`.
    rw [descend, ih, step]
    grind

-- Your turn.
theorem descend_formula (η w₀ : K) (t : ℕ) :
    descend η w₀ t = (1 - 2 * η) ^ t * w₀ := by
  -- begin solution
  induction t with
  | zero =>
    rw [descend]
    grind
  | succ t ih =>
    rw [descend, ih, step]
    grind
  -- end solution
