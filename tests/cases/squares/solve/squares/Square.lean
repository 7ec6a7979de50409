import Proofs.Core.Toolkit

/-! Show that no square is negative. The lemmas that say just this are banned. -/

open Toolkit

variable {K : Type} [OrderedField K]

def square (x : K) : K := x * x

theorem square_nonneg (x : K) : 0 ≤ square x := by
  -- begin solution
  have := @mul_nonneg K _ x x
  have := @mul_nonneg K _ (-x) (-x)
  grind [square]
  -- end solution
