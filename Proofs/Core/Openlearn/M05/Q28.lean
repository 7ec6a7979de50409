import Proofs.Core.Openlearn.Vocabulary

/-!
# Every number is a product of primes

Show by strong induction that every number from `2` on is the product of a list of primes that is
not empty.

Useful: `induction n using Nat.strongRecOn`, `by_cases`, `exists_factors_of_not_prime`, and `simp`
or `grind` for the members and the product of `l₁ ++ l₂`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q28 -- library only

theorem q28 (n : ℕ) (hn : 2 ≤ n) :
    ∃ factors : List ℕ, factors ≠ [] ∧ (∀ p ∈ factors, Prime p) ∧ factors.prod = n := by
  -- begin solution
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases hprime : Prime n
    · refine ⟨[n], ?_⟩
      simpa using hprime
    · obtain ⟨a, b, hab, ha, han, hb, hbn⟩ := exists_factors_of_not_prime hn hprime
      obtain ⟨as, hne, has, hprod_a⟩ := ih a han ha
      obtain ⟨bs, _, hbs, hprod_b⟩ := ih b hbn hb
      refine ⟨as ++ bs, ?_, ?_, ?_⟩
      · simp [hne]
      · exact List.forall_mem_append.2 ⟨has, hbs⟩
      · rw [List.prod_append_nat, hprod_a, hprod_b, hab]
  -- end solution

end Reference.M05.Q28 -- library only
