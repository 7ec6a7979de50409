import Proofs.Mathlib.Defs

/-!
# Level 13 of 15: Find the lemma

To cancel a division, Lean has to know that you are not dividing by zero:

    ne_of_gt h : a ≠ 0                        for a fact h : 0 < a
    mul_div_cancel_left₀ b h : a * b / a = b  for a fact h : a ≠ 0

You need one more lemma, and this time its name is not given. Nobody knows them
all. State the small fact that you want with `have`, write `exact?` as its
proof, and save. Lean searches its library, and answers with a line to put in
the place of `exact?`.

To type `≠`, write `\ne` and a space.

Switched off here, so that the work is left to you: `field_simp`.
-/

-- A worked example.
example (h w : ℝ) (hh : 0 < h) : (h + h) * w / (h + h) = w := by
  have positive : 0 < h + h := by
    exact add_pos hh hh  -- `exact?` finds a line such as this.
  have nonzero : h + h ≠ 0 := ne_of_gt positive
  exact mul_div_cancel_left₀ w nonzero

-- Your turn.
theorem recover_start (r w₀ : ℝ) (hr : 0 < r) (t : ℕ) :
    r ^ t * w₀ / r ^ t = w₀ := by
  -- begin solution
  have positive : 0 < r ^ t := by
    exact pow_pos hr t
  have nonzero : r ^ t ≠ 0 := ne_of_gt positive
  exact mul_div_cancel_left₀ w₀ nonzero
  -- end solution
