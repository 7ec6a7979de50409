import Proofs.Mathlib.Defs

/-!
# Level 14 of 15: Open a definition

A point is now a list of `n` numbers, written `Fin n → ℝ`, and `a • x` is the
point `x` scaled by `a`. `fun x => f x + c` is the function that takes `x` to
`f x + c`.

`ConvexOn ℝ Set.univ f` is an "and", as in level 10. Its first half says that
the whole space is convex, which is the lemma `convex_univ`. Its second half
says that for all `x` and `y` in the space, and all `a` and `b`,

    0 ≤ a → 0 ≤ b → a + b = 1 → f (a • x + b • y) ≤ a • f x + b • f y

As a goal, that takes `intro`. As a hypothesis it takes the five facts, and
works out `x`, `y`, `a` and `b` from them. Between numbers, `•` is `*`, and
`simp only [smul_eq_mul]` rewrites it so.

To type `•` and `⊢`, write `\smul` and `\vdash`, each followed by a space.

Switched off here, so that the work is left to you: `ConvexOn.smul`.
-/

-- A worked example.
example {n : ℕ} (f : (Fin n → ℝ) → ℝ) (c : ℝ) (hf : ConvexOn ℝ Set.univ f) :
    ConvexOn ℝ Set.univ (fun x => f x + c) := by
  constructor
  · exact convex_univ
  · intro x hx y hy a b ha hb hab
    have chord := hf.2 hx hy ha hb hab
    have weights : (a + b) * c = 1 * c := by rw [hab]
    simp only [smul_eq_mul] at chord ⊢  -- In `chord`, and in the goal.
    linarith

-- Your turn.
theorem scaled_convex {n : ℕ} (f : (Fin n → ℝ) → ℝ) (c : ℝ) (hc : 0 ≤ c)
    (hf : ConvexOn ℝ Set.univ f) : ConvexOn ℝ Set.univ (fun x => c * f x) := by
  -- begin solution
  constructor
  · exact convex_univ
  · intro x hx y hy a b ha hb hab
    have chord := hf.2 hx hy ha hb hab
    calc c * f (a • x + b • y)
        ≤ c * (a * f x + b * f y) := mul_le_mul_of_nonneg_left chord hc
      _ = a * (c * f x) + b * (c * f y) := by ring
  -- end solution
