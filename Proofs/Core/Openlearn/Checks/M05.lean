import Proofs.Core.Openlearn.M05.Q17
import Proofs.Core.Openlearn.M05.Q18
import Proofs.Core.Openlearn.M05.Q19
import Proofs.Core.Openlearn.M05.Q20
import Proofs.Core.Openlearn.M05.Q21
import Proofs.Core.Openlearn.M05.Q22
import Proofs.Core.Openlearn.M05.Q24
import Proofs.Core.Openlearn.M05.Q25
import Proofs.Core.Openlearn.M05.Q26
import Proofs.Core.Openlearn.M05.Q27
import Proofs.Core.Openlearn.M05.Q28
import Proofs.Core.Openlearn.M05.Q29
import Proofs.Core.Openlearn.M05.Q36
import Proofs.Core.Openlearn.M05.Q37
import Proofs.Core.Openlearn.M05.Q40
import Proofs.Core.Openlearn.M05.Q41
import Proofs.Core.Openlearn.M05.Q6

/-!
# Checks on S-M05

Each statement with hypotheses is applied to an example, and each definition is tried on both sides
of its line. The hypotheses of q19 and q25 need an irrational number, so those two are applied to
`√2` in `Proofs.Mathlib.Checks.Openlearn`.
-/

open Toolkit Vocabulary Reference.M05

namespace Checks.M05

example : (⟨(· = 0)⟩ ∪ ⟨(· = 1)⟩ : Set ℕ)ᶜ ≠ ⟨(· = 0)⟩ᶜ ∪ ⟨(· = 1)⟩ᶜ := fun h => by
  simpa using congrArg (0 ∈ ·) h

example : Odd ((-3) ^ 2) := Q17.q17 _ ⟨-2, rfl⟩
example : Even 6 := Q18.q18 _ ⟨18, rfl⟩
example : ¬Even (3 ^ 2) := Q18.contrapositive _ (not_even_iff_odd.2 ⟨1, rfl⟩)
example : ¬Odd 4 := fun h => not_even_iff_odd.2 h ⟨2, rfl⟩

example : IsRational (-3 / 4 : ℚ) := ⟨-3, 4, by decide, by decide +kernel⟩

theorem prime_two : Prime 2 :=
  ⟨by decide, fun d h => by have := Nat.le_of_dvd (by decide) h; revert h; revert d; decide⟩

example : ¬Prime 1 := fun h => absurd h.1 (by decide)
example : ¬Prime 9 := fun h => absurd (h.2 3 ⟨3, rfl⟩) (by decide)
example : ∃ p, Prime p ∧ p ∉ [2] := Q20.q20 _ (by simpa using prime_two)

example : (6 : ℚ) ≤ (4 + 9) / 2 := (Q22.q22 4 9 6 (by grind) (by grind) (by grind [IsSqrt])).1

/-- With negative numbers the root is still there, but the inequality is false. -/
example : IsSqrt (1 : ℚ) (-1 * -1) ∧ ¬(1 : ℚ) ≤ (-1 + -1) / 2 := by grind [IsSqrt]

def zeros (count : ℕ) : List (List UInt8) := (List.range count).map (List.replicate · 0)

example (hash : List UInt8 → BitVec 8) :
    ∃ s ∈ zeros 257, ∃ t ∈ zeros 257, s ≠ t ∧ hash s = hash t :=
  Q24.q24 _ (List.pairwise_map.2 (List.nodup_range.imp (by simp))) (by simp) hash

example : ∑ k < 4, ((k : ℚ) + 1) = 1 + 2 + 3 + 4 := by decide +kernel
example : ¬4 ^ 2 < 2 ^ 4 := by decide
example : Q29.loop (1 : ℚ) 3 5 = 243 := by rw [Q29.q29]; decide +kernel

/-- Antisymmetry needs positive numbers. -/
example : Q37.Divides 2 (-2) ∧ Q37.Divides (-2) 2 := ⟨⟨-1, rfl⟩, ⟨-1, rfl⟩⟩

example : ¬Q37.Divides 2 3 := fun ⟨_, _⟩ => by omega

theorem bijective_not : Bijective not := ⟨fun _ _ => Bool.not_inj, fun b => ⟨!b, b.not_not⟩⟩

example : Bijective (not ∘ not) := Q40.q40 _ _ bijective_not bijective_not
example : ¬Bijective Nat.succ := fun h => nomatch h.2 0

/-- The other 68 bytes go to 256, …, 323, in order. -/
example : ((List.range 256).filter (¬Q41.Printable ·)).map Q41.byteMap = List.range' 256 68 := by
  decide +kernel

end Checks.M05
