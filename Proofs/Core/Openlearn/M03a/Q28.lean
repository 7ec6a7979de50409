import Proofs.Core.Openlearn.Vocabulary

/-!
# The null space is a subspace

Show that the solutions of `A x = 0` form a subspace. `x ∈ nullSpace A` is by definition `A *ᵥ x =
0`.

Useful: `constructor`, `show`, `mulVec_zero`, `mulVec_add` and `mulVec_smul`. `funext i` compares
two vectors entry by entry.
-/

open Toolkit Vocabulary

namespace Reference.M03a.Q28 -- library only

variable {K : Type} [OrderedField K]

structure IsSubspace {n : ℕ} (S : Set (Vec K n)) : Prop where
  zero_mem : 0 ∈ S
  add_mem : ∀ x y, x ∈ S → y ∈ S → x + y ∈ S
  smul_mem : ∀ (c : K) x, x ∈ S → c • x ∈ S

def nullSpace {m n : ℕ} (A : Matrix K m n) : Set (Vec K n) := ⟨fun x => A *ᵥ x = 0⟩

theorem q28 {m n : ℕ} (A : Matrix K m n) : IsSubspace (nullSpace A) := by
  -- begin solution
  constructor
  · exact mulVec_zero A
  · intro x y (hx : A *ᵥ x = 0) (hy : A *ᵥ y = 0)
    calc A *ᵥ (x + y) = 0 + 0 := by rw [mulVec_add, hx, hy]
      _ = 0 := funext fun _ => add_zero 0
  · intro c x (hx : A *ᵥ x = 0)
    calc A *ᵥ (c • x) = c • 0 := by rw [mulVec_smul, hx]
      _ = 0 := funext fun _ => mul_zero c
  -- end solution

end Reference.M03a.Q28 -- library only
