import Proofs.Core.Openlearn.Vocabulary

/-!
# Eigenvectors of different eigenvalues

Show that eigenvectors `v` and `w` of different eigenvalues are linearly independent: the only
combination of them that is `0` has both weights `0`.

Useful: `mulVec_add`, `mulVec_smul` and `mulVec_zero`. `congrFun h i` is entry `i` of an equation
`h` of vectors, and `exists_ne_zero` finds an entry that is not `0`.
-/

open Toolkit Vocabulary

namespace Reference.M03a.Q44 -- library only

variable {K : Type} [OrderedField K]

def IsEigenvector {n : ℕ} (A : Matrix K n n) (μ : K) (v : Vec K n) : Prop := v ≠ 0 ∧ A *ᵥ v = μ • v

theorem q44 {n : ℕ} (A : Matrix K n n) (μ ν : K) (v w : Vec K n) (hv : IsEigenvector A μ v)
    (hw : IsEigenvector A ν w) (hne : μ ≠ ν) (a b : K) (h : a • v + b • w = 0) :
    a = 0 ∧ b = 0 := by
  -- begin solution
  have happlied : a • μ • v + b • ν • w = 0 := by
    rw [← hv.2, ← hw.2, ← mulVec_smul, ← mulVec_smul, ← mulVec_add, h, mulVec_zero]
  have hfirst (i) : a * v i + b * w i = 0 := congrFun h i
  have hsecond (i) : a * (μ * v i) + b * (ν * w i) = 0 := congrFun happlied i
  have ha : a = 0 := by
    obtain ⟨i, hi⟩ := exists_ne_zero hv.1
    have hproduct : a * (μ - ν) * v i = 0 := by grind [hfirst i, hsecond i]
    exact Classical.byContradiction fun ha =>
      mul_ne_zero (mul_ne_zero ha (sub_ne_zero.2 hne)) hi hproduct
  have hb : b = 0 := by
    obtain ⟨i, hi⟩ := exists_ne_zero hw.1
    have hproduct : b * w i = 0 := by grind [hfirst i]
    exact Classical.byContradiction fun hb => mul_ne_zero hb hi hproduct
  exact ⟨ha, hb⟩
  -- end solution

end Reference.M03a.Q44 -- library only
