import Proofs.Core.Openlearn.Vocabulary

/-!
# Too many vectors are dependent

Show that any `n + 1` vectors of `Kⁿ` are linearly dependent. `v i j` is entry `j` of vector `i`. No
theory of rank or dimension is at hand, so argue by elimination.

Useful: `induction n`, and `cases j using Fin.cases` to tell the first entry from an entry `j.succ`.
`others k` lists the indices other than `k`, with `total_others` and `exists_extension`. For sums
there are `total_congr`, `total_sub`, `total_mul` and `total_eq_zero`.
-/

open Toolkit Vocabulary

namespace Reference.M03a.Q20 -- library only

variable {K : Type} [OrderedField K]

/-- Some combination of the vectors is `0` in every entry, though not all its weights are `0`. -/
def LinearlyDependent {m n : ℕ} (v : Fin m → Vec K n) : Prop :=
  ∃ c : Fin m → K, (∃ i, c i ≠ 0) ∧ ∀ j, ∑ i, c i * v i j = 0

-- begin solution
/-- Among some numbers, there is one of which all are multiples. -/
theorem exists_pivot {m : ℕ} (a : Fin (m + 1) → K) :
    ∃ k, ∃ μ : Fin (m + 1) → K, ∀ i, a i = μ i * a k := by
  by_cases h : ∃ k, a k ≠ 0
  · obtain ⟨k, hk⟩ := h
    exact ⟨k, fun i => a i / a k, fun i => (div_mul_cancel₀ _ hk).symm⟩
  · exact ⟨0, fun _ => 0, by grind⟩

-- end solution
theorem q20 (n : ℕ) (v : Fin (n + 1) → Vec K n) : LinearlyDependent v := by
  -- begin solution
  induction n with
  | zero => exact ⟨fun _ => 1, ⟨0, ne_of_gt zero_lt_one⟩, fun j => j.elim0⟩
  | succ n ih =>
    obtain ⟨k, μ, hμ⟩ := exists_pivot fun i => v i 0
    let w i j := v (others k i) j - μ (others k i) * v k j
    obtain ⟨d, ⟨i₀, hi₀⟩, hd⟩ := ih fun i j => w i j.succ
    have hw : ∀ j, ∑ i, d i * w i j = 0 := by
      intro j
      cases j using Fin.cases with
      | zero => exact total_eq_zero fun i => by simp only [w, ← hμ, sub_self, mul_zero]
      | succ j => exact hd j
    obtain ⟨c, hck, hc⟩ := exists_extension k (-∑ i, d i * μ (others k i)) d
    refine ⟨c, ⟨others k i₀, ?_⟩, ?_⟩
    · rwa [hc]
    · intro j
      have hexpanded :
          (∑ i, d i * v (others k i) j) - (∑ i, d i * μ (others k i)) * v k j = 0 := by
        simpa only [w, mul_sub, total_sub, total_mul, mul_assoc] using hw j
      rw [total_others k, hck]
      simp only [hc]
      grind
  -- end solution

end Reference.M03a.Q20 -- library only
