import Proofs.Mathlib.Defs

/-!
# Level 7 of 15: For all, and if

`∀ w, …` says "for all w", and `P → Q` says "if P then Q". On paper you would
begin with "take any w, and suppose that P". In Lean that is `intro w hw`: it
takes the number and the hypothesis out of the goal, under names that you
choose.

To type `∀` and `→`, write `\forall` and `\to`, each followed by a space.
-/

def step (η w : ℝ) : ℝ := w - η * (2 * w)

-- A worked example.
example (η : ℝ) : ∀ w, w = 0 → step η w = 0 := by
  intro w hw  -- Now `hw : w = 0`, and the goal is `step η w = 0`.
  rw [hw, step]  -- Two rewrites in one line.
  ring

-- Your turn.
theorem never_overshoots (η : ℝ) (short : 0 ≤ 1 - 2 * η) :
    ∀ w, 0 ≤ w → 0 ≤ step η w := by
  -- begin solution
  intro w hw
  have product : 0 ≤ (1 - 2 * η) * w := by
    exact mul_nonneg short hw
  rw [step]
  linarith
  -- end solution
