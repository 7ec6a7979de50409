import Proofs.Mathlib.Defs

/-!
# Level 6 of 15: One fact at a time

`linarith` can add and compare the inequalities that you have. But it never
multiplies two of them, so a fact about a product has to come from you:

    mul_pos ha hb : 0 < a * b   for facts ha : 0 < a and hb : 0 < b

`have name : claim := by` states a fact. Its proof goes on the next lines,
indented by two more spaces. After that, the fact is one of your hypotheses.

Switched off here, so that the work is left to you: `nlinarith`.
-/

def step (η w : ℝ) : ℝ := w - η * (2 * w)

-- A worked example.
example (η w : ℝ) (hη : 0 ≤ η) (hw : 0 ≤ w) : step η w ≤ w := by
  have product : 0 ≤ η * w := by
    exact mul_nonneg hη hw
  rw [step]
  linarith  -- It finds `product` by itself.

-- Your turn.
theorem goes_downhill (η w : ℝ) (hη : 0 < η) (hw : 0 < w) :
    step η w < w := by
  -- begin solution
  have product : 0 < η * w := by
    exact mul_pos hη hw
  rw [step]
  linarith
  -- end solution
