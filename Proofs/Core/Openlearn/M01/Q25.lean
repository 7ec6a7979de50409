import Proofs.Core.Openlearn.Vocabulary

/-!
# The derivative of `x²`

Show from the definition that `x²` has the derivative `2 x`. `HasLimitAt f l a` says

    ∀ ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ x, 0 < |x - a| → |x - a| < δ → |f x - l| < ε.

Useful: `sub_zero`, `abs_pos`, `div_eq_iff`, and `grobner`, which proves identities of polynomials.

Banned: the tactic `grind`, which would find δ for you.
-/

open Toolkit Vocabulary

namespace Reference.M01.Q25 -- library only

variable {K : Type} [OrderedField K]

/-- The difference quotient of `f` at `x` tends to `slope`. -/
def HasDerivAt (f : K → K) (slope x : K) : Prop :=
  HasLimitAt (fun h => (f (x + h) - f x) / h) slope 0

theorem q25 (x : K) : HasDerivAt (fun x => x ^ 2) (2 * x) x := by
  -- begin solution
  intro ε hε
  refine ⟨ε, hε, ?_⟩
  intro h hpos hnear
  have hne : h ≠ 0 := by rwa [sub_zero, abs_pos] at hpos
  have hquotient : ((x + h) ^ 2 - x ^ 2) / h = 2 * x + h := (div_eq_iff hne).2 (by grobner)
  calc |((x + h) ^ 2 - x ^ 2) / h - 2 * x| = |2 * x + h - 2 * x| := by rw [hquotient]
    _ = |h - 0| := congrArg abs (by grobner)
    _ < ε := hnear
  -- end solution

end Reference.M01.Q25 -- library only
