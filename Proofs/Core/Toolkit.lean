import Proofs.Core.Limits
import Proofs.Core.Sums

/-!
# The toolkit of the core track

What a first proof about inequalities needs and Lean's own library lacks. Write `open Toolkit` to
use it, and `exact?` to search it. Where Mathlib has the same lemma, it has the same name here.

* `Proofs.Core.Order`: order, products, quotients and powers, and `calc` with `≤` and `<`
* `Proofs.Core.Abs`: `|x|`
* `Proofs.Core.Sums`: `∑ k < n, f k` and the geometric sum
* `Proofs.Core.Limits`: `TendsTo`, `Bounded` and the limit of `rᵗ`
* this file: `ℕ`, `ℚ`, decimals such as `0.9`, and more laws of the mean

The tactic for algebra is `grind`. It proves identities and combines linear inequalities.
-/

namespace Toolkit

@[inherit_doc] scoped notation "ℕ" => Nat
@[inherit_doc] scoped notation "ℚ" => Rat

variable {K : Type} [OrderedField K]

/-- Decimals are exact: `0.9` is `9 / 10`. The low priority lets `ℚ` keep its own instance. -/
scoped instance (priority := low) decimals : OfScientific K where
  ofScientific digits negative exponent :=
    if negative then (digits : K) / 10 ^ exponent else (digits : K) * 10 ^ exponent

/-- Lets `grind` compute with decimals. -/
scoped instance (priority := low) : Lean.Grind.LawfulOfScientific K := ⟨rfl⟩

end Toolkit

/-! ## More laws of the mean

These sit beside the laws that define `Expectation`, so that `E.mean_div` reads like `E.mean_add`.
-/

namespace Expectation

open Toolkit

variable {K Ω : Type} [OrderedField K] (E : Expectation Ω K)

theorem integrable_div (c : K) {X : Ω → K} (hX : E.Integrable X) :
    E.Integrable (fun ω => X ω / c) := by
  simp only [div_eq_inv_mul]
  exact E.integrable_const_mul c⁻¹ hX

theorem mean_div (c : K) {X : Ω → K} (hX : E.Integrable X) :
    E.mean (fun ω => X ω / c) = E.mean X / c := by
  simp only [div_eq_inv_mul]
  exact E.mean_const_mul c⁻¹ hX

theorem integrable_sum {X : ℕ → Ω → K} {n : ℕ} (hX : ∀ k, k < n → E.Integrable (X k)) :
    E.Integrable (fun ω => ∑ k < n, X k ω) := by
  induction n with
  | zero => exact E.integrable_zero
  | succ n ih => exact E.integrable_add (ih (by grind)) (hX n n.lt_succ_self)

theorem mean_sum {X : ℕ → Ω → K} {n : ℕ} (hX : ∀ k, k < n → E.Integrable (X k)) :
    E.mean (fun ω => ∑ k < n, X k ω) = ∑ k < n, E.mean (X k) := by
  induction n with
  | zero => exact E.mean_zero
  | succ n ih =>
    have hearlier : ∀ k, k < n → E.Integrable (X k) := by grind
    simp only [sum_range_succ]
    rw [E.mean_add (E.integrable_sum hearlier) (hX n n.lt_succ_self), ih hearlier]

end Expectation
