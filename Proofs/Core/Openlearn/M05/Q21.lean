import Proofs.Core.Openlearn.Vocabulary

/-!
# `n² + n` is even

Show that `n² + n` is even for every integer `n`: for even `n`, for odd `n`, and then for all. `Even
n` says `∃ k, n = 2 * k`, and `Odd n` says `∃ k, n = 2 * k + 1`.

Useful: `obtain`, `cases even_or_odd n`, and `grind` to multiply out.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q21 -- library only

theorem even_case (n : ℤ) (h : Even n) : Even (n ^ 2 + n) := by
  -- begin solution
  obtain ⟨k, hk⟩ := h
  refine ⟨2 * k ^ 2 + k, ?_⟩
  grind
  -- end solution

theorem odd_case (n : ℤ) (h : Odd n) : Even (n ^ 2 + n) := by
  -- begin solution
  obtain ⟨k, hk⟩ := h
  refine ⟨2 * k ^ 2 + 3 * k + 1, ?_⟩
  grind
  -- end solution

theorem q21 (n : ℤ) : Even (n ^ 2 + n) := by
  -- begin solution
  cases even_or_odd n with
  | inl h => exact even_case n h
  | inr h => exact odd_case n h
  -- end solution

end Reference.M05.Q21 -- library only
