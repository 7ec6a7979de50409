import Proofs.Mathlib.Defs

/-!
# A sum of convex functions is convex

Show that `f + g` is convex on `ℝⁿ` whenever `f` and `g` are. A point of `ℝⁿ` is a function
`Fin n → ℝ`.

`ConvexOn ℝ s f` is a pair: the set `s` is convex, and for all `x` and `y` in `s` and all weights
`0 ≤ a` and `0 ≤ b` with `a + b = 1`,

    f (a • x + b • y) ≤ a • f x + b • f y.

Useful: `refine ⟨convex_univ, ?_⟩`, `intro`, `hf.2`, `add_le_add`, `Pi.add_apply`, `smul_eq_mul`,
`ring` and `linarith`.

Banned: `ConvexOn.add`, which is this very theorem, and its twins `StrictConvexOn.add_convexOn`,
`UniformConvexOn.add`, `UniformConcaveOn.add` and `integral_convexOn_of_integrand_ae`. So is
whatever rests on one of them, such as `ConcaveOn.add`, `ConvexOn.sub` or the answer of `exact?`.
-/

namespace Reference.Mathlib -- library only

/-- A sum of convex functions is convex. -/
theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  -- begin solution
  refine ⟨convex_univ, fun x hx y hy a b ha hb hab => ?_⟩
  calc f (a • x + b • y) + g (a • x + b • y)
      ≤ (a * f x + b * f y) + (a * g x + b * g y) :=
        add_le_add (hf.2 hx hy ha hb hab) (hg.2 hx hy ha hb hab)
    _ = a * (f x + g x) + b * (f y + g y) := by ring
  -- end solution

end Reference.Mathlib -- library only
