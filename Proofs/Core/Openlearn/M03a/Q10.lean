import Proofs.Core.Openlearn.Vocabulary

/-!
# An invertible system has one solution

Show that `A x = b` has exactly one solution if `A` has an inverse. `A *ᵥ x` is a matrix times a
vector.

Useful: `mulVec_mulVec` and `identity_mulVec`.
-/

open Toolkit Vocabulary

namespace Reference.M03a.Q10 -- library only

variable {K : Type} [OrderedField K]

def Invertible {n : ℕ} (A : Matrix K n n) : Prop :=
  ∃ B : Matrix K n n, A * B = identity ∧ B * A = identity

theorem q10 {n : ℕ} (A : Matrix K n n) (hA : Invertible A) (b : Vec K n) :
    ∃ x, A *ᵥ x = b ∧ ∀ y, A *ᵥ y = b → y = x := by
  -- begin solution
  obtain ⟨B, hAB, hBA⟩ := hA
  refine ⟨B *ᵥ b, ?_, ?_⟩
  · rw [mulVec_mulVec, hAB, identity_mulVec]
  · intro y hy
    calc y = (B * A) *ᵥ y := by rw [hBA, identity_mulVec]
      _ = B *ᵥ b := by rw [← mulVec_mulVec, hy]
  -- end solution

end Reference.M03a.Q10 -- library only
