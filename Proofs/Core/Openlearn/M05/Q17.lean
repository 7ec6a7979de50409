import Proofs.Core.Openlearn.Vocabulary

/-!
# The square of an odd number

Show that the square of an odd integer is odd. `Odd n` says `∃ k, n = 2 * k + 1`.

Useful: `obtain ⟨k, hk⟩ := h` names the `k` that you are given, `refine ⟨_, ?_⟩` takes the one that
you have found in place of its `_`, and `grind` multiplies out.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q17 -- library only

theorem q17 (n : ℤ) (h : Odd n) : Odd (n ^ 2) := by
  -- begin solution
  obtain ⟨k, hk⟩ := h
  refine ⟨2 * k ^ 2 + 2 * k, ?_⟩
  calc n ^ 2 = (2 * k + 1) ^ 2 := by rw [hk]
    _ = 2 * (2 * k ^ 2 + 2 * k) + 1 := by grind
  -- end solution

end Reference.M05.Q17 -- library only
