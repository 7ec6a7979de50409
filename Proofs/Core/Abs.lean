import Proofs.Core.Order

/-! # Toolkit: the absolute value `|x|` -/

namespace Toolkit

variable {K : Type} [OrderedField K] {a b : K}

open Classical in
/-- The absolute value, written `|a|` with no space inside the bars. -/
noncomputable def abs (a : K) : K := if 0 ≤ a then a else -a

@[inherit_doc abs]
scoped macro:max atomic("|" noWs) a:term noWs "|" : term => `(abs $a)

/-- Shows `|a|` in goals. `||` and `|-` are other tokens, hence the parentheses. -/
@[scoped app_unexpander abs]
def unexpandAbs : Lean.PrettyPrinter.Unexpander
  | `($_ $a) =>
    match a with
    | `(|$_|) | `(-$_) => `(|($a)|)
    | _ => `(|$a|)
  | _ => throw ()

/-- `grind` uses this to split every `|a|` that it meets into its two cases. -/
theorem abs_cases (a : K) : |a| = a ∧ 0 ≤ a ∨ |a| = -a ∧ a < 0 := by grind [abs]

scoped grind_pattern abs_cases => |a|

theorem abs_of_nonneg (h : 0 ≤ a) : |a| = a := by grind
theorem abs_of_pos (h : 0 < a) : |a| = a := by grind
theorem abs_of_nonpos (h : a ≤ 0) : |a| = -a := by grind
theorem abs_of_neg (h : a < 0) : |a| = -a := by grind
theorem abs_zero : |(0 : K)| = 0 := by grind
theorem abs_one : |(1 : K)| = 1 := by grind
theorem abs_neg (a : K) : |(-a)| = |a| := by grind
theorem abs_sub_comm (a b : K) : |a - b| = |b - a| := by grind
theorem abs_nonneg (a : K) : 0 ≤ |a| := by grind
theorem abs_pos : 0 < |a| ↔ a ≠ 0 := by grind
theorem abs_eq_zero : |a| = 0 ↔ a = 0 := by grind
theorem le_abs_self (a : K) : a ≤ |a| := by grind
theorem neg_le_abs (a : K) : -a ≤ |a| := by grind
theorem abs_lt : |a| < b ↔ -b < a ∧ a < b := by grind
theorem abs_le : |a| ≤ b ↔ -b ≤ a ∧ a ≤ b := by grind
theorem abs_add_le (a b : K) : |a + b| ≤ |a| + |b| := by grind
theorem sq_abs (a : K) : |a| ^ 2 = a ^ 2 := by grind

theorem abs_mul (a b : K) : |a * b| = |a| * |b| := by
  have hsign : |a| * |b| = a * b ∨ |a| * |b| = -(a * b) := by grind
  have hpos := mul_nonneg (abs_nonneg a) (abs_nonneg b)
  generalize |a| * |b| = p, a * b = q at hsign hpos
  grind

theorem abs_pow (a : K) (t : Nat) : |a ^ t| = |a| ^ t := by
  induction t with
  | zero => rw [pow_zero, pow_zero, abs_one]
  | succ t ih => rw [pow_succ, pow_succ, abs_mul, ih]

end Toolkit
