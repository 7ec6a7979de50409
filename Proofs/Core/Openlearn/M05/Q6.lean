import Proofs.Core.Openlearn.Vocabulary

/-!
# The complement of a union

Show that what lies outside `A ∪ B` is just what lies outside both `A` and `B`.

Useful: `ext x` turns an equation of sets into an `↔` about any `x`, and `constructor` splits that
in two. `x ∈ A ∪ B` is by definition `x ∈ A ∨ x ∈ B`, and likewise for `∩` and `ᶜ`. The lemmas
`mem_union`, `mem_inter` and `mem_compl` say so.

Banned: the tactics `simp`, `grind`, `grobner`, `lia` and `cutsat`, which do such logic unaided.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q6 -- library only

/-- De Morgan's law. -/
theorem q6 {U : Type} (A B : Set U) : (A ∪ B)ᶜ = Aᶜ ∩ Bᶜ := by
  -- begin solution
  ext x
  constructor
  · intro h
    have hA : x ∉ A := fun hA => h (Or.inl hA)
    have hB : x ∉ B := fun hB => h (Or.inr hB)
    exact ⟨hA, hB⟩
  · intro ⟨hA, hB⟩ h
    cases h with
    | inl h => exact hA h
    | inr h => exact hB h
  -- end solution

end Reference.M05.Q6 -- library only
