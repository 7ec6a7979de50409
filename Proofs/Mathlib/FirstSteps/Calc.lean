import Proofs.Mathlib.Defs

/-!
# Level 9 of 15: A chain of steps

`calc` sets out a chain as you would on paper, with a proof after each link. `_`
stands for the right side of the line above. The chain must start at the left
side of the goal, and end at its right side.

It is a good way to plan, too. Write every link with `by sorry`, and when Lean
accepts the chain, prove the links one by one.

    mul_le_mul_of_nonneg_left h ha : a * b ≤ a * c
      for facts h : b ≤ c and ha : 0 ≤ a

Switched off here, so that the work is left to you: `nlinarith`.
-/

-- A worked example.
example (η g : ℝ) (hη : 0 ≤ η) (hg : g ≤ 3) : g * η ≤ 3 * η := by
  calc g * η = η * g := by ring
    _ ≤ η * 3 := by exact mul_le_mul_of_nonneg_left hg hη
    _ = 3 * η := by ring

-- Your turn.
theorem error_after_two (r e₀ e₁ e₂ : ℝ) (hr : 0 ≤ r)
    (h₁ : e₁ ≤ r * e₀) (h₂ : e₂ ≤ r * e₁) : e₂ ≤ r ^ 2 * e₀ := by
  -- begin solution
  calc e₂ ≤ r * e₁ := by exact h₂
    _ ≤ r * (r * e₀) := by exact mul_le_mul_of_nonneg_left h₁ hr
    _ = r ^ 2 * e₀ := by ring
  -- end solution
