import Proofs.Core.Toolkit

/-! # Checks on the toolkit: what a beginner writes works, and is shown back as it was written -/

open Toolkit

variable {K : Type} [OrderedField K]

example (a b c d : K) (h₁ : a ≤ b) (h₂ : b < c) (h₃ : c ≤ d) : a < d :=
  calc a ≤ b := h₁
    _ < c := h₂
    _ ≤ d := h₃

example (a b c : K) (h₁ : a ≥ b) (h₂ : b > c) : a > c :=
  calc a ≥ b := h₁
    _ > c := h₂

example : (0.4 : K) ^ 3 = 8 / 125 := by grind

example (a : K) (h : |a - 1| < 0.5) : 0 < a := by grind

example (r : K) : ∑ k < 3, r ^ k = 1 + r + r ^ 2 := by
  simp only [sum_range_succ, sum_range_zero]; grind

#guard_msgs (drop info) in
example (a b : K) (ha : 0 < a) (hb : 0 < b) : 0 < a / b := by
  exact?

/-- info: fun a t => |(-a)| + ∑ k < t, |a ^ k| : K → ℕ → K -/
#guard_msgs in
#check fun (a : K) (t : ℕ) => |(-a)| + ∑ k < t, |a ^ k|
