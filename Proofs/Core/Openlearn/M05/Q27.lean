import Proofs.Core.Openlearn.Vocabulary

/-!
# Powers of 2 overtake squares

Show by induction that `n² < 2ⁿ` from `n = 5` on.

Useful: `induction h` starts an induction at `5`, with the cases `refl` and `step`.
`Nat.mul_le_mul_right` multiplies an inequality, which `grind` and `omega` do not do by themselves.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q27 -- library only

theorem q27 (n : ℕ) (h : 5 ≤ n) : n ^ 2 < 2 ^ n := by
  -- begin solution
  induction h with
  | refl => decide
  | @step n h ih =>
    have hbig : 5 * n ≤ n * n := Nat.mul_le_mul_right n h
    have hfive : 5 ≤ n := h
    calc (n + 1) ^ 2 ≤ 2 * n ^ 2 := by grind
      _ < 2 * 2 ^ n := by omega
      _ = 2 ^ (n + 1) := by omega
  -- end solution

end Reference.M05.Q27 -- library only
