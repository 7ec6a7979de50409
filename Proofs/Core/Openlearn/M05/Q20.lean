import Proofs.Core.Openlearn.Vocabulary

/-!
# There is no end to the primes

Show that every finite list of primes misses a prime. First show that every number from `2` on has a
prime factor. `Prime p` says `2 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p`.

Useful: `induction n using Nat.strongRecOn`, `exists_factors_of_not_prime`, `primes.prod` for the
product of the list, `List.prod_pos_iff_forall_pos_nat` and `Nat.dvd_add_right`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q20 -- library only

-- begin solution
theorem dvd_prod {p : ℕ} {l : List ℕ} (h : p ∈ l) : p ∣ l.prod := by
  induction h with
  | head l => exact Nat.dvd_mul_right p l.prod
  | tail a _ ih => exact Nat.dvd_mul_left_of_dvd ih a

-- end solution
theorem exists_prime_factor (n : ℕ) (hn : 2 ≤ n) : ∃ p, Prime p ∧ p ∣ n := by
  -- begin solution
  induction n using Nat.strongRecOn with
  | ind n ih =>
    by_cases hprime : Prime n
    · exact ⟨n, hprime, Nat.dvd_refl n⟩
    · obtain ⟨a, b, hab, ha, han, _⟩ := exists_factors_of_not_prime hn hprime
      obtain ⟨p, hp, hpa⟩ := ih a han ha
      exact ⟨p, hp, Nat.dvd_trans hpa ⟨b, hab⟩⟩
  -- end solution

theorem q20 (primes : List ℕ) (h : ∀ p ∈ primes, Prime p) : ∃ p, Prime p ∧ p ∉ primes := by
  -- begin solution
  have hpos : 0 < primes.prod :=
    List.prod_pos_iff_forall_pos_nat.2 fun p hp => Nat.zero_lt_of_lt (h p hp).1
  obtain ⟨p, hp, hdvd⟩ := exists_prime_factor (primes.prod + 1) (by omega)
  refine ⟨p, hp, ?_⟩
  intro hmem
  have hone : p ∣ 1 := (Nat.dvd_add_right (dvd_prod hmem)).1 hdvd
  have hle : p ≤ 1 := Nat.le_of_dvd Nat.one_pos hone
  exact Nat.not_lt.2 hle hp.1
  -- end solution

end Reference.M05.Q20 -- library only
