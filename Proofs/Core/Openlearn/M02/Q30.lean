import Proofs.Core.Openlearn.Vocabulary

/-!
# The harmonic series diverges

Show that doubling the number of terms of `1 + 1/2 + 1/3 + ⋯` always adds at least `1/2`, and then
that the partial sums have no limit. `TendsTo u l` says `∀ ε, 0 < ε → ∃ N, ∀ t, N ≤ t → |u t - l| <
ε`.

Useful: `sum_range_succ`, `natCast_nonneg`, `natCast_le_natCast`, `le_div_iff₀` and `div_le_iff₀`.
-/

open Toolkit Vocabulary

namespace Reference.M02.Q30 -- library only

variable {K : Type} [OrderedField K]

/-- `1 + 1/2 + ⋯ + 1/n`. -/
def harmonic (n : ℕ) : K := ∑ k < n, 1 / ((k : K) + 1)

-- begin solution
theorem one_div_le_one_div {a b : K} (ha : 0 < a) (h : a ≤ b) : 1 / b ≤ 1 / a := by
  have hb : 0 < b := lt_of_lt_of_le ha h
  rw [le_div_iff₀ ha, div_eq_inv_mul, mul_one, ← div_eq_inv_mul, div_le_iff₀ hb]
  rwa [one_mul]

/-- Each of the terms `n + 1` to `2 n` is at least `1 / (2 n)`. -/
theorem block (n j : ℕ) (hj : j ≤ n) :
    harmonic n + j * (1 / (2 * n)) ≤ (harmonic (n + j) : K) := by
  induction j with
  | zero => grind
  | succ j ih =>
    have hterm : 1 / (2 * n : K) ≤ 1 / ((n + j : ℕ) + 1) := by
      have := natCast_nonneg (K := K) (n + j)
      have := natCast_le_natCast (K := K) hj
      exact one_div_le_one_div (by grind) (by grind)
    have hnext : (harmonic (n + (j + 1)) : K) = harmonic (n + j) + 1 / ((n + j : ℕ) + 1) := rfl
    have hearlier := ih (by omega)
    rw [hnext, Lean.Grind.Semiring.natCast_succ, add_mul, one_mul, ← add_assoc]
    exact add_le_add hearlier hterm

-- end solution
theorem doubling (n : ℕ) (hn : 1 ≤ n) : harmonic n + 1 / 2 ≤ (harmonic (2 * n) : K) := by
  -- begin solution
  have hne : (n : K) ≠ 0 := by
    have := natCast_le_natCast (K := K) hn
    grind
  have hhalf : (n : K) * (1 / (2 * n)) = 1 / 2 := by grind
  rw [← hhalf, Nat.two_mul]
  exact block n n (Nat.le_refl n)
  -- end solution

theorem q30 : ¬∃ l : K, TendsTo harmonic l := by
  -- begin solution
  intro ⟨l, hlimit⟩
  obtain ⟨N, hN⟩ := hlimit (1 / 4) (by grind)
  have hfirst : |harmonic (N + 1) - l| < 1 / 4 := hN _ (by omega)
  have hsecond : |harmonic (2 * (N + 1)) - l| < 1 / 4 := hN _ (by omega)
  have hgap : harmonic (N + 1) + 1 / 2 ≤ (harmonic (2 * (N + 1)) : K) := doubling _ (by omega)
  grind
  -- end solution

end Reference.M02.Q30 -- library only
