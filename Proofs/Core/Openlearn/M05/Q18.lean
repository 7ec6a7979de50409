import Proofs.Core.Openlearn.Vocabulary

/-!
# An even square has an even root

Show that an integer whose square is even is itself even. Prove the contrapositive first, and then
draw the claim from it. `Even n` says `∃ k, n = 2 * k`, and `Odd n` says `∃ k, n = 2 * k + 1`.

Useful: `not_even_iff_odd`, and `apply Classical.byContradiction` to suppose the opposite of the
goal.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q18 -- library only

theorem contrapositive (n : ℤ) (h : ¬Even n) : ¬Even (n ^ 2) := by
  -- begin solution
  obtain ⟨k, hk⟩ := not_even_iff_odd.1 h
  have hodd : Odd (n ^ 2) := ⟨2 * k ^ 2 + 2 * k, by grind⟩
  exact not_even_iff_odd.2 hodd
  -- end solution

theorem q18 (n : ℤ) (h : Even (n ^ 2)) : Even n := by
  -- begin solution
  apply Classical.byContradiction
  intro hn
  exact contrapositive n hn h
  -- end solution

end Reference.M05.Q18 -- library only
