import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 8 of 15: Use a rule that holds for all

A hypothesis `rule : ∀ w, 0 < w → …` is used like a lemma. Give it a number, and
then the fact that it asks for: `rule 3 h3`, where `h3 : 0 < 3`. You may use it
as often as you like.

`have name := …` keeps the result, and saves you writing out what it says.
`K → K` is a function from numbers to numbers, and `f (next w)` is f(next(w)).

    le_trans hab hbc : a ≤ c   for facts hab : a ≤ b and hbc : b ≤ c

Switched off here, so that the work is left to you: `grind`.
-/

open Toolkit

variable {K : Type} [OrderedField K]

-- A worked example.
example (f : K → K) (rule : ∀ w, 0 < w → f w ≤ w) (x : K) (hx : 0 < x)
    (small : x ≤ 1) : f x ≤ 1 := by
  have at_x := rule x hx  -- Now `at_x : f x ≤ x`.
  exact le_trans at_x small

-- Your turn.
theorem twice_as_good (f next : K → K)
    (rule : ∀ w, 0 < w → f (next w) ≤ f w)
    (x : K) (hx : 0 < x) (hnext : 0 < next x) :
    f (next (next x)) ≤ f x := by
  -- begin solution
  have one : f (next x) ≤ f x := rule x hx
  have two : f (next (next x)) ≤ f (next x) := rule (next x) hnext
  exact le_trans two one
  -- end solution
