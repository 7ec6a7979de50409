import Proofs.Core.Openlearn.M01.Q10
import Proofs.Core.Openlearn.M01.Q25
import Proofs.Core.Openlearn.M02.Q30
import Proofs.Core.Openlearn.M06a.Q18
import Proofs.Core.Openlearn.M06a.Q19
import Proofs.Core.Openlearn.M06a.Q21
import Proofs.Core.Openlearn.M06a.Q22
import Proofs.Core.Openlearn.M06b.Q29
import Proofs.Core.Openlearn.M07a.Q6
import Proofs.Core.Openlearn.M09b.Q12
import Proofs.Core.Openlearn.M09b.Q17
import Proofs.Core.Openlearn.M11b.Q4
import Proofs.Core.Openlearn.M12.Q24

/-!
# Checks on the problems about limits, graphs, remainders, probability, rounding and codes

Each statement with hypotheses is applied to an example, and each definition is tried on both sides
of its line.
-/

open Toolkit Vocabulary Reference

namespace Checks.Others

example : ¬HasLimitAt (fun x : ℚ => 2 * x + 1) 6 3 := by
  intro h
  obtain ⟨δ, _, hδ⟩ := h 1 (by grind)
  have := hδ (3 + δ / 2)
  clear hδ h
  grind

example : (M02.Q30.harmonic 3 : ℚ) = 11 / 6 := by decide +kernel

theorem acyclic_less : Acyclic (fun u v : Fin 3 => u < v) :=
  M06a.Q19.q19 _ Fin.val ⟨fun _ _ => Fin.ext, fun _ _ h => h⟩

example : ∃ v : Fin 3, ∀ u, ¬u < v := M06a.Q18.q18 3 (by decide) _ acyclic_less

example : ¬Acyclic (fun u v : Bool => u ≠ v) := fun h =>
  h true (.cons (v := false) nofun (.single nofun))

/-- Lean's `%` is such a `mod`, for every `m ≥ 1`. -/
example (a b m : ℤ) (h : 1 ≤ m) : (a + b) % m = (a % m + b % m) % m :=
  M06a.Q21.q21 m (· % m) (fun a => ⟨Int.emod_nonneg a (by omega), Int.emod_lt_of_pos a h, a / m,
    (Int.mul_ediv_add_emod a m).symm⟩) a b

example : ∃ x, M06a.Q22.InRange 16 x ∧ -5 * x % 16 = 1 :=
  M06a.Q22.surjective _ _ rfl _ ⟨by decide, by decide⟩

/-- A common factor spoils it. -/
example : ¬∃ x : ℤ, 4 * x % 10 = 1 := by omega

example (k : ℕ) : 2 ^ k * (2 ^ k).log2 = 2 ^ k * k :=
  M06b.Q29.q29 (fun n => n * n.log2) rfl (fun k => by simp only [Nat.log2_two_pow]; grind) k

open Classical in
/-- All the weight on one outcome meets Kolmogorov's axioms. -/
noncomputable example {Ω : Type} (ω : Ω) : M07a.Q6.Probability Ω ℚ where
  IsEvent _ := True
  P A := if ω ∈ A then 1 else 0
  event_empty := trivial
  event_compl _ := trivial
  event_inter _ _ := trivial
  event_union _ := trivial
  nonneg _ := by grind
  whole := by simp
  additive A _ hdisjoint ε hε := by
    have hsum (n : ℕ) :
        ∑ k < n, (if ω ∈ A k then 1 else 0 : ℚ) = if ∃ k < n, ω ∈ A k then 1 else 0 := by
      induction n with
      | zero => simp [sum_range_zero]
      | succ n ih =>
        have hone (k : ℕ) (hk : k < n) : ¬(ω ∈ A k ∧ ω ∈ A n) := fun h =>
          mem_empty.1 (hdisjoint k n (by omega) ▸ mem_inter.2 h)
        rw [sum_range_succ, ih]
        simp only [Nat.exists_lt_succ_right]
        clear ih hdisjoint
        grind
    simp only [hsum, mem_mk]
    clear hsum hdisjoint
    by_cases h : ∃ k, ω ∈ A k
    · have ⟨k, hk⟩ := h
      refine ⟨k + 1, fun t ht => ?_⟩
      rw [if_pos ⟨k, ht, hk⟩, if_pos h]
      grind
    · exact ⟨0, by grind⟩

example (x₁ x₂ x₃ : ℚ) : |((x₁ + x₂) * (1 + 1 / 8) + x₃) * (1 + -1 / 8) - (x₁ + x₂ + x₃)|
    ≤ M09b.Q12.gamma₂ (1 / 8) * (|x₁| + |x₂| + |x₃|) :=
  M09b.Q12.q12 _ _ _ _ _ _ (by grind) (by grind) (by grind)

open M09b.Q17 in
example (k : ℕ) : 2 * |error 3 (newton 9 (3 / 10 : ℚ) k)| ≤ (2 * |error 3 (3 / 10)|) ^ 2 ^ k :=
  converges _ _ _ (by grind [IsSqrt]) (by grind [error]) k

open M11b.Q4 in
/-- The bound is reached, and a code that is no prefix code can pass it. -/
example : IsPrefixCode [[false], [true, false], [true, true]] ∧
    kraftSum [[false], [true, false], [true, true]] = 1 ∧
    ¬IsPrefixCode [[false], [true], [true, true]] ∧
    1 < kraftSum [[false], [true], [true, true]] := by
  unfold IsPrefixCode
  decide +kernel

open M12.Q24 in
example : edits ["a", "b", "c"] ["a", "x", "c"] = 1 ∧
    edits ["a", "b", "c"] ["b", "c", "d"] = 2 := by
  simp [edits]

end Checks.Others
