import Proofs.Core.Openlearn.M03a.Q10
import Proofs.Core.Openlearn.M03a.Q20
import Proofs.Core.Openlearn.M03a.Q28
import Proofs.Core.Openlearn.M03a.Q44
import Proofs.Core.Openlearn.M03b.Q3
import Proofs.Core.Openlearn.M04.Q34
import Proofs.Core.Openlearn.M08.Q20
import Proofs.Core.Openlearn.M12.Q7

/-!
# Checks on the problems about vectors

Each statement with hypotheses is applied to an example, and each definition is tried on both sides
of its line.
-/

open Toolkit Vocabulary Reference

namespace Checks.Vectors

def pair {α : Type} (a b : α) : Fin 2 → α := fun i => if i = 0 then a else b

local instance {α : Type} [DecidableEq α] : DecidableEq (Fin 2 → α) := fun a b =>
  decidable_of_iff (∀ i, a i = b i) funext_iff.symm

local instance (a : Vec ℚ 2) (r : ℚ) : Decidable (HasNorm a r) :=
  inferInstanceAs (Decidable (_ ∧ _))

def shear (c : ℚ) : Matrix ℚ 2 2 := pair (pair 1 c) (pair 0 1)
def flip : Matrix ℚ 2 2 := pair (pair 0 1) (pair 1 0)

example : shear 2 *ᵥ pair 3 4 = pair 11 4 := by decide +kernel
example : shear 2 * flip = pair (pair 2 1) (pair 1 0) := by decide +kernel
example : trace (shear 2 * (shear 2)ᵀ) = 6 := by decide +kernel

example (b : Vec ℚ 2) : ∃ x, shear 2 *ᵥ x = b ∧ ∀ y, shear 2 *ᵥ y = b → y = x :=
  M03a.Q10.q10 _ ⟨shear (-2), by decide +kernel⟩ b

/-- `n` vectors can be independent. -/
example (n : ℕ) : ¬M03a.Q20.LinearlyDependent (identity : Matrix ℚ n n) := by
  intro ⟨c, ⟨k, hk⟩, h⟩
  have := h k
  rw [total_eq_single k (by grind [identity])] at this
  grind [identity]

example : ¬M03a.Q28.IsSubspace (⟨fun x => 0 ≤ x 0⟩ : Set (Vec ℚ 2)) := fun h =>
  absurd (mem_mk.1 (h.smul_mem (-1) (pair 1 0) (mem_mk.2 (by decide +kernel)))) (by decide +kernel)

example (a b : ℚ) (h : a • pair (1 : ℚ) 1 + b • pair (1 : ℚ) (-1) = 0) : a = 0 ∧ b = 0 :=
  M03a.Q44.q44 flip 1 (-1) _ _ (And.intro (by decide +kernel) (by decide +kernel))
    (And.intro (by decide +kernel) (by decide +kernel)) (by decide +kernel) a b h

def slanted : Vec ℚ 2 := pair 3 4
def level : Vec ℚ 2 := pair 1 0

theorem norm_slanted : HasNorm slanted 5 := by decide +kernel
theorem norm_level : HasNorm level 1 := by decide +kernel

example : ¬HasNorm slanted (-5) := by decide +kernel

example : ¬∃ c : ℚ, slanted = c • level ∨ level = c • slanted := by
  rw [← M03b.Q3.equality _ _ 5 1 norm_slanted norm_level]
  have : slanted ⬝ᵥ level = 3 := by decide +kernel
  grind

example : slanted ⬝ᵥ level / (5 * 1) ≤ 1 :=
  (M03b.Q3.cosine _ _ 5 1 norm_slanted norm_level (by decide +kernel) (by decide +kernel)).2

example : slanted ⬝ᵥ level < 5 :=
  M04.Q34.others_are_less _ _ 5 (by decide +kernel) norm_slanted norm_level (by decide +kernel)

/-- A loss has one gradient at most, so S-M08 q20 does find it. -/
example {m n : ℕ} (D D' : Matrix ℚ m n) (dL : Matrix ℚ m n → ℚ) (h : M08.Q20.IsGradient D dL)
    (h' : M08.Q20.IsGradient D' dL) : D = D' := by
  funext i j
  let unit : Matrix ℚ m n := fun a b => if a = i ∧ b = j then 1 else 0
  have entry (A : Matrix ℚ m n) : trace (Aᵀ * unit) = A i j := by
    simp only [trace, mul_apply, transpose]
    rw [total_eq_single j fun b _ => total_eq_zero (by grind), total_eq_single i (by grind)]
    grind
  rw [← entry D, ← entry D', ← h, ← h']

/-- Two copies of one pixel are added, and padding is dropped. -/
example : M12.Q7.col2im (pair (some 1) (some 1)) slanted = pair 0 7 ∧
    M12.Q7.col2im (pair none (some 0)) slanted = pair 4 0 ∧
    M12.Q7.im2col (pair none (some 0)) slanted = pair 0 3 := by decide +kernel

end Checks.Vectors
