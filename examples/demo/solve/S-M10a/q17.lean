import Proofs.Core.Defs
import Proofs.Core.Toolkit

open Toolkit

variable {K : Type} [OrderedField K]

theorem q17 {Ω : Type} (E : Expectation Ω K) (β₁ Eg : K) (g : Nat → Ω → K)
    (hg : ∀ i, 1 ≤ i → E.Integrable (g i)) (hmean : ∀ i, 1 ≤ i → E.mean (g i) = Eg) (t : Nat) :
    E.mean (firstMoment β₁ g t) = (1 - β₁ ^ t) * Eg := by
  induction t with
  | zero =>
    rw [firstMoment, E.mean_zero]
    grind
  | succ t ih => sorry

theorem q17_unbiased {Ω : Type} (E : Expectation Ω K) (β₁ Eg : K) (g : Nat → Ω → K)
    (hg : ∀ i, 1 ≤ i → E.Integrable (g i)) (hmean : ∀ i, 1 ≤ i → E.mean (g i) = Eg)
    (h0 : 0 ≤ β₁) (h1 : β₁ < 1) (t : Nat) (ht : 1 ≤ t) :
    E.mean (fun ω => firstMoment β₁ g t ω / (1 - β₁ ^ t)) = Eg := by
  sorry
