import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# The bias of Adam's first moment

Adam averages its gradients: `m₀ = 0` and `mₜ = β₁ mₜ₋₁ + (1 - β₁) gₜ`. Here `mₜ` is
`firstMoment β₁ g t`. Suppose that the random gradients `g₁, g₂, …` all have the mean `Eg`; they
need not be independent. Show that `mₜ` has the mean `(1 - β₁ ^ t) * Eg`, and then that
`mₜ / (1 - β₁ ^ t)` has the mean `Eg`.

Useful: `induction t`, `rw [firstMoment]`, `E.mean_zero`, `E.mean_add`, `E.mean_const_mul`,
`E.mean_div` and `pow_lt_one₀`. The laws of the mean ask for proofs of `E.Integrable`, which come
from `E.integrable_zero`, `E.integrable_add` and `E.integrable_const_mul`. You may add lemmas of
your own above the theorems. Nothing is banned.
-/

open Toolkit

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

-- begin solution
theorem integrable_firstMoment {Ω : Type} (E : Expectation Ω K) (β₁ : K) {g : Nat → Ω → K}
    (hg : ∀ i, 1 ≤ i → E.Integrable (g i)) (t : Nat) : E.Integrable (firstMoment β₁ g t) := by
  induction t with
  | zero => exact E.integrable_zero
  | succ t ih =>
    exact E.integrable_add (E.integrable_const_mul _ ih)
      (E.integrable_const_mul _ (hg (t + 1) t.succ_pos))

-- end solution
/-- Adam's first moment is biased by the factor `1 - β₁ ^ t`. -/
theorem q17 {Ω : Type} (E : Expectation Ω K) (β₁ Eg : K) (g : Nat → Ω → K)
    (hg : ∀ i, 1 ≤ i → E.Integrable (g i)) (hmean : ∀ i, 1 ≤ i → E.mean (g i) = Eg) (t : Nat) :
    E.mean (firstMoment β₁ g t) = (1 - β₁ ^ t) * Eg := by
  -- begin solution
  induction t with
  | zero => rw [firstMoment, E.mean_zero]; grind
  | succ t ih =>
    have hm := integrable_firstMoment E β₁ hg t
    have hnext := hg (t + 1) t.succ_pos
    calc E.mean (firstMoment β₁ g (t + 1))
        = β₁ * E.mean (firstMoment β₁ g t) + (1 - β₁) * E.mean (g (t + 1)) := by
          rw [firstMoment,
            E.mean_add (E.integrable_const_mul _ hm) (E.integrable_const_mul _ hnext),
            E.mean_const_mul _ hm, E.mean_const_mul _ hnext]
      _ = β₁ * ((1 - β₁ ^ t) * Eg) + (1 - β₁) * Eg := by rw [ih, hmean (t + 1) t.succ_pos]
      _ = (1 - β₁ ^ (t + 1)) * Eg := by grind
  -- end solution

/-- The corrected moment is unbiased. -/
theorem q17_unbiased {Ω : Type} (E : Expectation Ω K) (β₁ Eg : K) (g : Nat → Ω → K)
    (hg : ∀ i, 1 ≤ i → E.Integrable (g i)) (hmean : ∀ i, 1 ≤ i → E.mean (g i) = Eg)
    (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : Nat) (ht : 1 ≤ t) :
    E.mean (fun ω => firstMoment β₁ g t ω / (1 - β₁ ^ t)) = Eg := by
  -- begin solution
  have hpos : 0 < 1 - β₁ ^ t := sub_pos.2 (pow_lt_one₀ h0 h1 (by omega))
  calc E.mean (fun ω => firstMoment β₁ g t ω / (1 - β₁ ^ t))
      = E.mean (firstMoment β₁ g t) / (1 - β₁ ^ t) :=
        E.mean_div _ (integrable_firstMoment E β₁ hg t)
    _ = (1 - β₁ ^ t) * Eg / (1 - β₁ ^ t) := by rw [q17 E β₁ Eg g hg hmean]
    _ = Eg := mul_div_cancel_left₀ Eg (ne_of_gt hpos)
  -- end solution

end Reference.Core -- library only
