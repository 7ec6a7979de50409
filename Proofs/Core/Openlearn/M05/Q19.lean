import Proofs.Core.Openlearn.Vocabulary

/-!
# The square root of 2 is irrational

Show that no rational number has the square `2`. First show that `p² = 2 q²` has no solution in
integers with `q ≠ 0`. `IsRational x` says `∃ p q : ℤ, q ≠ 0 ∧ x = p / q`.

Useful: `induction hn : q.natAbs using Nat.strongRecOn generalizing p q` lets you assume the claim
for every smaller `q`, which does the job of “in lowest terms”. `intCast_inj`, `intCast_mul` and
`intCast_ne_zero` move between `ℤ` and `K`. You may copy in your proof of q18.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q19 -- library only

variable {K : Type} [OrderedField K]

-- begin solution
theorem even_of_even_sq {n : ℤ} (h : Even (n ^ 2)) : Even n := by
  refine (even_or_odd n).resolve_right fun ⟨k, hk⟩ => ?_
  exact not_even_iff_odd.2 ⟨2 * k ^ 2 + 2 * k, by grind⟩ h

-- end solution
theorem no_integer_solution (p q : ℤ) (hq : q ≠ 0) : p ^ 2 ≠ 2 * q ^ 2 := by
  -- begin solution
  induction hn : q.natAbs using Nat.strongRecOn generalizing p q with
  | ind n ih =>
    intro h
    have hp_even : Even p := even_of_even_sq ⟨q ^ 2, h⟩
    obtain ⟨r, hr⟩ := hp_even
    have hq_even : Even q := even_of_even_sq ⟨r ^ 2, by grind⟩
    obtain ⟨s, hs⟩ := hq_even
    have hsmaller : r ^ 2 = 2 * s ^ 2 := by grind
    exact ih s.natAbs (by omega) r s (by omega) rfl hsmaller
  -- end solution

theorem q19 (x : K) (hx : x ^ 2 = 2) : ¬IsRational x := by
  -- begin solution
  intro ⟨p, q, hq, hpq⟩
  have hq' : (q : K) ≠ 0 := intCast_ne_zero hq
  have hcleared : ((p * p : ℤ) : K) = (q * q + q * q : ℤ) := by
    rw [intCast_add, intCast_mul, intCast_mul]
    grind
  have hint : p * p = q * q + q * q := intCast_inj.1 hcleared
  exact no_integer_solution p q hq (by grind)
  -- end solution

end Reference.M05.Q19 -- library only
