import Proofs.Mathlib.Defs

/-!
# Level 12 of 15: A lemma of your own

When a proof needs a fact that takes an induction of its own, make that fact a
theorem, above the one that needs it. Give it a new name, and list what it is
given.

Then use it like any lemma, with its arguments in the order in which you listed
them. The two theorems of the worked example are yours to use as well.
-/

def step (η w : ℝ) : ℝ := w - η * (2 * w)

def descend (η w₀ : ℝ) : ℕ → ℝ
  | 0 => w₀
  | t + 1 => step η (descend η w₀ t)

-- A worked example.
theorem step_pos (η w : ℝ) (short : 0 < 1 - 2 * η) (hw : 0 < w) :
    0 < step η w := by
  have product := mul_pos short hw
  rw [step]
  linarith

theorem second_step_pos (η w : ℝ) (short : 0 < 1 - 2 * η) (hw : 0 < w) :
    0 < step η (step η w) := by
  have one := step_pos η w short hw
  exact step_pos η (step η w) short one

-- Your turn. First state and prove here that `0 < descend η w₀ t`.

-- begin solution
theorem descend_pos (η w₀ : ℝ) (short : 0 < 1 - 2 * η) (hw : 0 < w₀) (t : ℕ) :
    0 < descend η w₀ t := by
  induction t with
  | zero => exact hw
  | succ t ih => exact step_pos η (descend η w₀ t) short ih

-- end solution
theorem keeps_falling (η w₀ : ℝ) (hη : 0 < η) (short : 0 < 1 - 2 * η)
    (hw : 0 < w₀) (t : ℕ) : descend η w₀ (t + 1) < descend η w₀ t := by
  -- begin solution
  have product : 0 < η * descend η w₀ t := by
    exact mul_pos hη (descend_pos η w₀ short hw t)
  rw [descend, step]
  linarith
  -- end solution
