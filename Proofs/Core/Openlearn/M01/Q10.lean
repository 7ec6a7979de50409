import Proofs.Core.Openlearn.Vocabulary

/-!
# A limit from its definition

Show that `2 x + 1` tends to `7` as `x` tends to `3`. `HasLimitAt f l a` says

    ∀ ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ x, 0 < |x - a| → |x - a| < δ → |f x - l| < ε.

Useful: `intro`, `refine ⟨_, ?_, ?_⟩` with your `δ` in place of the `_`, and `grind`, which knows
`|·|`.
-/

open Toolkit Vocabulary

namespace Reference.M01.Q10 -- library only

variable {K : Type} [OrderedField K]

theorem q10 : HasLimitAt (fun x : K => 2 * x + 1) 7 3 := by
  -- begin solution
  intro ε hε
  refine ⟨ε / 2, ?_, ?_⟩
  · grind
  · intro x _ hnear
    calc |2 * x + 1 - 7| = 2 * |x - 3| := by grind
      _ < ε := by grind
  -- end solution

end Reference.M01.Q10 -- library only
