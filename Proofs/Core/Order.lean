import Proofs.Core.Defs

/-!
# Toolkit: order, division and powers

The rules of inequalities in an ordered field, under the names that Mathlib gives them. Many are in
Lean's library under long names. They are restated here, not exported, so that `exact?` finds them.
-/

namespace Toolkit

open Lean.Grind

variable {K : Type} [OrderedField K] {a b c d : K}

/-! ## Chains: `calc` may mix `≤` and `<` -/

theorem le_refl (a : K) : a ≤ a := Std.le_refl a
theorem le_of_eq (h : a = b) : a ≤ b := by grind
theorem le_of_lt (h : a < b) : a ≤ b := by grind
theorem ne_of_lt (h : a < b) : a ≠ b := by grind
theorem ne_of_gt (h : b < a) : a ≠ b := by grind
theorem lt_irrefl (a : K) : ¬a < a := by grind
theorem le_trans (h₁ : a ≤ b) (h₂ : b ≤ c) : a ≤ c := by grind
theorem lt_trans (h₁ : a < b) (h₂ : b < c) : a < c := by grind
theorem lt_of_le_of_lt (h₁ : a ≤ b) (h₂ : b < c) : a < c := by grind
theorem lt_of_lt_of_le (h₁ : a < b) (h₂ : b ≤ c) : a < c := by grind
theorem le_antisymm (h₁ : a ≤ b) (h₂ : b ≤ a) : a = b := by grind
theorem le_total (a b : K) : a ≤ b ∨ b ≤ a := by grind
theorem lt_or_ge (a b : K) : a < b ∨ b ≤ a := by grind
theorem lt_trichotomy (a b : K) : a < b ∨ a = b ∨ b < a := by grind
theorem not_le : ¬a ≤ b ↔ b < a := by grind
theorem not_lt : ¬a < b ↔ b ≤ a := by grind

scoped instance : Trans (α := K) (· ≤ ·) (· ≤ ·) (· ≤ ·) := ⟨le_trans⟩
scoped instance : Trans (α := K) (· < ·) (· < ·) (· < ·) := ⟨lt_trans⟩
scoped instance : Trans (α := K) (· ≤ ·) (· < ·) (· < ·) := ⟨lt_of_le_of_lt⟩
scoped instance : Trans (α := K) (· < ·) (· ≤ ·) (· < ·) := ⟨lt_of_lt_of_le⟩
scoped instance : Trans (α := K) (· ≥ ·) (· ≥ ·) (· ≥ ·) := ⟨fun h₁ h₂ => le_trans h₂ h₁⟩
scoped instance : Trans (α := K) (· > ·) (· > ·) (· > ·) := ⟨fun h₁ h₂ => lt_trans h₂ h₁⟩
scoped instance : Trans (α := K) (· ≥ ·) (· > ·) (· > ·) := ⟨fun h₁ h₂ => lt_of_lt_of_le h₂ h₁⟩
scoped instance : Trans (α := K) (· > ·) (· ≥ ·) (· > ·) := ⟨fun h₁ h₂ => lt_of_le_of_lt h₂ h₁⟩

/-! ## Identities for `rw`

`grind` proves any identity of fields in one go. These are for taking one step at a time.
-/

theorem add_comm (a b : K) : a + b = b + a := by grind
theorem add_assoc (a b c : K) : a + b + c = a + (b + c) := by grind
theorem add_zero (a : K) : a + 0 = a := by grind
theorem zero_add (a : K) : 0 + a = a := by grind
theorem sub_zero (a : K) : a - 0 = a := by grind
theorem sub_self (a : K) : a - a = 0 := by grind
theorem sub_eq_add_neg (a b : K) : a - b = a + -b := by grind
theorem mul_comm (a b : K) : a * b = b * a := by grind
theorem mul_assoc (a b c : K) : a * b * c = a * (b * c) := by grind
theorem mul_one (a : K) : a * 1 = a := by grind
theorem one_mul (a : K) : 1 * a = a := by grind
theorem mul_zero (a : K) : a * 0 = 0 := by grind
theorem zero_mul (a : K) : 0 * a = 0 := by grind
theorem mul_add (a b c : K) : a * (b + c) = a * b + a * c := by grind
theorem add_mul (a b c : K) : (a + b) * c = a * c + b * c := by grind
theorem mul_sub (a b c : K) : a * (b - c) = a * b - a * c := by grind
theorem sub_mul (a b c : K) : (a - b) * c = a * c - b * c := by grind
theorem div_eq_mul_inv (a b : K) : a / b = a * b⁻¹ := by grind
theorem div_eq_inv_mul (a b : K) : a / b = b⁻¹ * a := by grind
theorem div_self (h : a ≠ 0) : a / a = 1 := by grind
theorem div_mul_cancel₀ (a : K) (h : b ≠ 0) : a / b * b = a := by grind
theorem mul_div_cancel_left₀ (b : K) (h : a ≠ 0) : a * b / a = b := by grind
theorem div_eq_iff (h : b ≠ 0) : a / b = c ↔ a = c * b := by grind
theorem eq_div_iff (h : b ≠ 0) : c = a / b ↔ c * b = a := by grind
theorem pow_zero (a : K) : a ^ 0 = 1 := Semiring.pow_zero a
theorem pow_one (a : K) : a ^ 1 = a := Semiring.pow_one a
theorem pow_succ (a : K) (t : Nat) : a ^ (t + 1) = a ^ t * a := Semiring.pow_succ a t
theorem pow_add (a : K) (s t : Nat) : a ^ (s + t) = a ^ s * a ^ t := Semiring.pow_add a s t
theorem one_pow (t : Nat) : (1 : K) ^ t = 1 := Semiring.one_pow t
theorem mul_pow (a b : K) (t : Nat) : (a * b) ^ t = a ^ t * b ^ t := CommSemiring.mul_pow a b t

/-! ## Sums and differences -/

theorem zero_lt_one : (0 : K) < 1 := by grind
theorem add_le_add (h₁ : a ≤ b) (h₂ : c ≤ d) : a + c ≤ b + d := by grind
theorem add_lt_add (h₁ : a < b) (h₂ : c < d) : a + c < b + d := by grind
theorem add_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a + b := by grind
theorem add_pos (ha : 0 < a) (hb : 0 < b) : 0 < a + b := by grind
theorem sub_nonneg : 0 ≤ a - b ↔ b ≤ a := by grind
theorem sub_pos : 0 < a - b ↔ b < a := by grind
theorem sub_ne_zero : a - b ≠ 0 ↔ a ≠ b := by grind

/-! ## Products

`grind` adds inequalities but never multiplies them. State the product you need with `have`, using
one of these, and call `grind` afterwards.
-/

theorem mul_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a * b := OrderedRing.mul_nonneg ha hb
theorem mul_pos (ha : 0 < a) (hb : 0 < b) : 0 < a * b := OrderedRing.mul_pos ha hb
theorem mul_pos_iff : 0 < a * b ↔ 0 < a ∧ 0 < b ∨ a < 0 ∧ b < 0 := OrderedRing.mul_pos_iff
theorem mul_ne_zero (ha : a ≠ 0) (hb : b ≠ 0) : a * b ≠ 0 := by grind
theorem sq_nonneg (a : K) : 0 ≤ a ^ 2 := OrderedRing.sq_nonneg
theorem sq_pos_of_ne_zero (h : a ≠ 0) : 0 < a ^ 2 := OrderedRing.sq_pos h

theorem mul_le_mul_of_nonneg_left (h : b ≤ c) (ha : 0 ≤ a) : a * b ≤ a * c :=
  OrderedRing.mul_le_mul_of_nonneg_left h ha

theorem mul_le_mul_of_nonneg_right (h : b ≤ c) (ha : 0 ≤ a) : b * a ≤ c * a :=
  OrderedRing.mul_le_mul_of_nonneg_right h ha

theorem mul_lt_mul_of_pos_left (h : b < c) (ha : 0 < a) : a * b < a * c :=
  OrderedRing.mul_lt_mul_of_pos_left h ha

theorem mul_lt_mul_of_pos_right (h : b < c) (ha : 0 < a) : b * a < c * a :=
  OrderedRing.mul_lt_mul_of_pos_right h ha

theorem mul_le_mul (h₁ : a ≤ b) (h₂ : c ≤ d) (hc : 0 ≤ c) (hb : 0 ≤ b) : a * c ≤ b * d :=
  le_trans (mul_le_mul_of_nonneg_right h₁ hc) (mul_le_mul_of_nonneg_left h₂ hb)

theorem mul_lt_mul_iff_of_pos_left (ha : 0 < a) : a * b < a * c ↔ b < c :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_left ha

theorem mul_lt_mul_iff_of_pos_right (ha : 0 < a) : b * a < c * a ↔ b < c :=
  Field.IsOrdered.mul_lt_mul_iff_of_pos_right ha

theorem mul_le_mul_iff_of_pos_left (ha : 0 < a) : a * b ≤ a * c ↔ b ≤ c :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_left ha

theorem mul_le_mul_iff_of_pos_right (ha : 0 < a) : b * a ≤ c * a ↔ b ≤ c :=
  Field.IsOrdered.mul_le_mul_iff_of_pos_right ha

theorem mul_pos_iff_of_pos_left (ha : 0 < a) : 0 < a * b ↔ 0 < b := by
  rw [← mul_lt_mul_iff_of_pos_left (b := 0) (c := b) ha, mul_zero]

theorem mul_pos_iff_of_pos_right (hb : 0 < b) : 0 < a * b ↔ 0 < a := by
  rw [mul_comm, mul_pos_iff_of_pos_left hb]

theorem mul_nonneg_iff_of_pos_right (hb : 0 < b) : 0 ≤ a * b ↔ 0 ≤ a := by
  rw [← mul_le_mul_iff_of_pos_right (b := 0) (c := a) hb, zero_mul]

theorem mul_lt_iff_lt_one_left (hb : 0 < b) : a * b < b ↔ a < 1 := by
  rw [← mul_lt_mul_iff_of_pos_right (b := a) (c := 1) hb, one_mul]

/-! ## Quotients -/

theorem lt_div_iff₀ (hc : 0 < c) : a < b / c ↔ a * c < b := by
  rw [← mul_lt_mul_iff_of_pos_right hc, div_mul_cancel₀ b (ne_of_gt hc)]

theorem le_div_iff₀ (hc : 0 < c) : a ≤ b / c ↔ a * c ≤ b := by
  rw [← mul_le_mul_iff_of_pos_right hc, div_mul_cancel₀ b (ne_of_gt hc)]

theorem div_lt_iff₀ (hc : 0 < c) : b / c < a ↔ b < a * c := by
  rw [← not_le, le_div_iff₀ hc, not_le]

theorem div_le_iff₀ (hc : 0 < c) : b / c ≤ a ↔ b ≤ a * c := by
  rw [← not_lt, lt_div_iff₀ hc, not_lt]

theorem div_pos (ha : 0 < a) (hb : 0 < b) : 0 < a / b := by
  rwa [lt_div_iff₀ hb, zero_mul]

theorem div_nonneg (ha : 0 ≤ a) (hb : 0 ≤ b) : 0 ≤ a / b := by
  rw [div_eq_mul_inv]
  exact mul_nonneg ha (Field.IsOrdered.inv_nonneg_iff.2 hb)

/-! ## Powers -/

theorem pow_nonneg (h : 0 ≤ a) : ∀ t : Nat, 0 ≤ a ^ t
  | 0 => by grind
  | t + 1 => pow_succ a t ▸ mul_nonneg (pow_nonneg h t) h

theorem pow_pos (h : 0 < a) : ∀ t : Nat, 0 < a ^ t
  | 0 => by grind
  | t + 1 => pow_succ a t ▸ mul_pos (pow_pos h t) h

theorem pow_le_pow_left₀ (ha : 0 ≤ a) (h : a ≤ b) (t : Nat) : a ^ t ≤ b ^ t := by
  induction t with
  | zero => grind
  | succ t ih =>
    rw [pow_succ, pow_succ]
    exact mul_le_mul ih h ha (pow_nonneg (le_trans ha h) t)

theorem pow_le_one₀ {t : Nat} (h0 : 0 ≤ a) (h1 : a ≤ 1) : a ^ t ≤ 1 :=
  one_pow (K := K) t ▸ pow_le_pow_left₀ h0 h1 t

theorem one_le_pow₀ {t : Nat} (h : 1 ≤ a) : 1 ≤ a ^ t :=
  one_pow (K := K) t ▸ pow_le_pow_left₀ (le_of_lt zero_lt_one) h t

theorem pow_lt_one₀ {t : Nat} (h0 : 0 ≤ a) (h1 : a < 1) (ht : t ≠ 0) : a ^ t < 1 := by
  obtain ⟨s, rfl⟩ := Nat.exists_eq_add_one_of_ne_zero ht
  calc a ^ (s + 1) = a ^ s * a := pow_succ a s
    _ ≤ 1 * a := mul_le_mul_of_nonneg_right (pow_le_one₀ h0 (le_of_lt h1)) h0
    _ < 1 := by rwa [one_mul]

theorem natCast_nonneg (t : Nat) : (0 : K) ≤ t := OrderedRing.natCast_nonneg

theorem natCast_le_natCast {s t : Nat} (h : s ≤ t) : (s : K) ≤ t :=
  OrderedRing.natCast_le_natCast_of_le s t h

/-- Bernoulli's inequality. -/
theorem one_add_mul_le_pow (h : 0 ≤ a) (t : Nat) : 1 + t * a ≤ (1 + a) ^ t := by
  induction t with
  | zero => grind
  | succ t ih =>
    have := mul_nonneg (natCast_nonneg t) (sq_nonneg a)
    calc 1 + (t + 1 : Nat) * a ≤ (1 + t * a) * (1 + a) := by rw [Semiring.natCast_succ]; grind
      _ ≤ (1 + a) ^ t * (1 + a) := mul_le_mul_of_nonneg_right ih (by grind)
      _ = (1 + a) ^ (t + 1) := (pow_succ _ t).symm

end Toolkit
