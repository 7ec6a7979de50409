import Proofs.Core.Order

/-! # Toolkit: finite sums `∑ k < n, f k` -/

namespace Toolkit

variable {K : Type} [OrderedField K]

/-- `f 0 + f 1 + ⋯ + f (n - 1)`, written `∑ k < n, f k`. -/
def sumRange : Nat → (Nat → K) → K
  | 0, _ => 0
  | n + 1, f => sumRange n f + f n

@[inherit_doc sumRange]
scoped macro "∑ " k:ident " < " n:term ", " body:term:67 : term => `(sumRange $n fun $k => $body)

/-- Shows `∑` in goals. -/
@[scoped app_unexpander sumRange]
def unexpandSumRange : Lean.PrettyPrinter.Unexpander
  | `($_ $n fun $k:ident => $body) => `(∑ $k < $n, $body)
  | _ => throw ()

theorem sum_range_zero (f : Nat → K) : ∑ k < 0, f k = 0 := rfl

theorem sum_range_succ (f : Nat → K) (n : Nat) : ∑ k < n + 1, f k = (∑ k < n, f k) + f n := rfl

/-- Splits off the first term, where `sum_range_succ` splits off the last. -/
theorem sum_range_succ' (f : Nat → K) (n : Nat) :
    ∑ k < n + 1, f k = (∑ k < n, f (k + 1)) + f 0 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [sum_range_succ, ih, sum_range_succ]; grind

theorem sum_congr {f g : Nat → K} {n : Nat} (h : ∀ k, k < n → f k = g k) :
    ∑ k < n, f k = ∑ k < n, g k := by
  induction n with
  | zero => rfl
  | succ n ih => rw [sum_range_succ, sum_range_succ, ih (by grind), h n n.lt_succ_self]

theorem sum_le_sum {f g : Nat → K} {n : Nat} (h : ∀ k, k < n → f k ≤ g k) :
    ∑ k < n, f k ≤ ∑ k < n, g k := by
  induction n with
  | zero => exact le_refl 0
  | succ n ih => exact add_le_add (ih (by grind)) (h n n.lt_succ_self)

theorem sum_add_distrib (f g : Nat → K) (n : Nat) :
    ∑ k < n, (f k + g k) = (∑ k < n, f k) + ∑ k < n, g k := by
  induction n <;> simp only [sumRange] <;> grind

theorem mul_sum (c : K) (f : Nat → K) (n : Nat) : c * (∑ k < n, f k) = ∑ k < n, c * f k := by
  induction n <;> simp only [sumRange] <;> grind

theorem sum_mul (f : Nat → K) (c : K) (n : Nat) : (∑ k < n, f k) * c = ∑ k < n, f k * c := by
  induction n <;> simp only [sumRange] <;> grind

/-- The geometric sum, in the form that holds for every `r`. -/
theorem geom_sum_mul_neg (r : K) (n : Nat) : (∑ k < n, r ^ k) * (1 - r) = 1 - r ^ n := by
  induction n with
  | zero => rw [sum_range_zero]; grind
  | succ n ih => rw [sum_range_succ, add_mul, ih]; grind

/-- The geometric sum. -/
theorem geom_sum_eq {r : K} (h : r ≠ 1) (n : Nat) : ∑ k < n, r ^ k = (r ^ n - 1) / (r - 1) := by
  have := geom_sum_mul_neg r n
  grind

end Toolkit
