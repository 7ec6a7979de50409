import Proofs.Core.Toolkit

/-! # Vocabulary: whole numbers, rational numbers, square roots and limits -/

namespace Vocabulary

open Toolkit

@[inherit_doc] scoped notation "ℤ" => Int

/-! ## Whole numbers -/

/-- `n` is twice an integer. -/
def Even (n : ℤ) : Prop := ∃ k, n = 2 * k

/-- `n` is one more than twice an integer. -/
def Odd (n : ℤ) : Prop := ∃ k, n = 2 * k + 1

theorem even_or_odd (n : ℤ) : Even n ∨ Odd n :=
  (Int.emod_two_eq n).imp (fun _ => ⟨n / 2, by omega⟩) (fun _ => ⟨n / 2, by omega⟩)

theorem not_even_iff_odd {n : ℤ} : ¬Even n ↔ Odd n :=
  ⟨(even_or_odd n).resolve_left, fun ⟨_, _⟩ ⟨_, _⟩ => by omega⟩

/-- `p` is at least `2`, and only `1` and `p` divide it. -/
def Prime (p : ℕ) : Prop := 2 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p

/-- From `2` on, a number that is not prime is the product of two smaller ones. -/
theorem exists_factors_of_not_prime {n : ℕ} (hn : 2 ≤ n) (h : ¬Prime n) :
    ∃ a b, n = a * b ∧ 2 ≤ a ∧ a < n ∧ 2 ≤ b ∧ b < n := by
  obtain ⟨a, ⟨b, rfl⟩, _, _⟩ : ∃ a, a ∣ n ∧ a ≠ 1 ∧ a ≠ n := by simpa [Prime, hn] using h
  have ha : 2 ≤ a := by have : a ≠ 0 := (by rintro rfl; omega); omega
  have hb : 2 ≤ b := by
    have : b ≠ 0 := by rintro rfl; omega
    have : b ≠ 1 := by rintro rfl; omega
    omega
  have := Nat.mul_le_mul_left a hb
  have := Nat.mul_le_mul_right b ha
  exact ⟨a, b, rfl, by omega⟩

/-- Bézout's identity. -/
theorem bezout (a b : ℤ) : ∃ x y : ℤ, a * x + b * y = Int.gcd a b := by
  have natural (m n : ℕ) : ∃ x y : ℤ, m * x + n * y = Nat.gcd m n := by
    induction m, n using Nat.gcd.induction with
    | H0 n => exact ⟨0, 1, by simp⟩
    | H1 m n _ ih =>
      obtain ⟨x, y, h⟩ := ih
      rw [← Nat.gcd_rec, Int.natCast_emod, Int.emod_def] at h
      exact ⟨y - n / m * x, x, by rw [← h]; grobner⟩
  obtain ⟨x, y, h⟩ := natural a.natAbs b.natAbs
  refine ⟨a.sign * x, b.sign * y, ?_⟩
  rwa [← Int.mul_assoc, ← Int.mul_assoc, Int.mul_sign_self, Int.mul_sign_self]

/-! ## Numbers of an ordered field -/

variable {K : Type} [OrderedField K]

/-- `x` is a quotient of two integers. -/
def IsRational (x : K) : Prop := ∃ p q : ℤ, q ≠ 0 ∧ x = p / q

theorem intCast_inj {p q : ℤ} : (p : K) = q ↔ p = q := by
  have := Lean.Grind.OrderedRing.le_of_intCast_le_intCast (R := K)
  exact ⟨fun h => Int.le_antisymm (this _ _ (le_of_eq h)) (this _ _ (le_of_eq h.symm)), congrArg _⟩

theorem intCast_ne_zero {q : ℤ} (h : q ≠ 0) : (q : K) ≠ 0 := by
  rwa [← Lean.Grind.Ring.intCast_zero, Ne, intCast_inj]

theorem intCast_add (p q : ℤ) : ((p + q : ℤ) : K) = p + q := Lean.Grind.Ring.intCast_add p q
theorem intCast_sub (p q : ℤ) : ((p - q : ℤ) : K) = p - q := Lean.Grind.Ring.intCast_sub p q
theorem intCast_mul (p q : ℤ) : ((p * q : ℤ) : K) = p * q := Lean.Grind.Ring.intCast_mul p q

/-- `s = √a`. Not every ordered field has square roots, so a statement is handed those it needs. -/
def IsSqrt (s a : K) : Prop := 0 ≤ s ∧ s ^ 2 = a

/-- Squares can be compared in place of the numbers themselves. -/
theorem le_of_sq_le_sq {a b : K} (h : a ^ 2 ≤ b ^ 2) (hb : 0 ≤ b) : a ≤ b := by
  refine not_lt.1 fun hba => ?_
  have := mul_pos (sub_pos.2 hba) (show 0 < a + b by grind)
  grind

theorem eq_zero_of_sq_eq_zero {a : K} (h : a ^ 2 = 0) : a = 0 :=
  Classical.byContradiction fun ha => ne_of_gt (sq_pos_of_ne_zero ha) h

/-- `f x` tends to `l` as `x` tends to `a`. The value at `a` itself plays no part. -/
def HasLimitAt (f : K → K) (l a : K) : Prop :=
  ∀ ε, 0 < ε → ∃ δ, 0 < δ ∧ ∀ x, 0 < |x - a| → |x - a| < δ → |f x - l| < ε

end Vocabulary
