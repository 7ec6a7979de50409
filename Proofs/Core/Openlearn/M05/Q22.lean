import Proofs.Core.Openlearn.Vocabulary

/-!
# The arithmetic and the geometric mean

Show that `√(a b) ≤ (a + b) / 2`, and that the two agree just when `a = b`. The root is called `s`:
`IsSqrt s (a * b)` says `0 ≤ s ∧ s ^ 2 = a * b`.

Useful: `sq_nonneg`, `le_of_sq_le_sq` and `eq_zero_of_sq_eq_zero`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q22 -- library only

variable {K : Type} [OrderedField K]

theorem q22 (a b s : K) (ha : 0 ≤ a) (hb : 0 ≤ b) (hs : IsSqrt s (a * b)) :
    s ≤ (a + b) / 2 ∧ (s = (a + b) / 2 ↔ a = b) := by
  -- begin solution
  obtain ⟨hs0, hsq⟩ := hs
  have hgap : ((a + b) / 2) ^ 2 = s ^ 2 + ((a - b) / 2) ^ 2 := by grind
  have hle : s ≤ (a + b) / 2 := by
    have := sq_nonneg ((a - b) / 2)
    exact le_of_sq_le_sq (by grind) (by grind)
  refine ⟨hle, ?_, ?_⟩
  · intro h
    have hzero : (a - b) / 2 = 0 := eq_zero_of_sq_eq_zero (by grind)
    grind
  · intro h
    have hge : (a + b) / 2 ≤ s := le_of_sq_le_sq (le_of_eq (by grind)) hs0
    exact le_antisymm hle hge
  -- end solution

end Reference.M05.Q22 -- library only
