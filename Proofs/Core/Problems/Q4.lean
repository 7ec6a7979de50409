import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# A sum of convex functions is convex

Show that `f + g` is convex whenever `f` and `g` are. The numbers are any ordered field `K`, such as
the reals, and a point of `Kⁿ` is a function `Fin n → K`.

`IsConvex f` says: for all points `x`, `y` and every `t` with `0 ≤ t` and `t ≤ 1`,

    f (t x + (1 - t) y) ≤ t * f x + (1 - t) * f y.

Useful: `intro` names the points and the weight, `have` records a fact, `add_le_add` adds two
inequalities, and `grind` does the algebra. Nothing is banned.
-/

open Toolkit

namespace Reference.Core -- library only

variable {K : Type} [OrderedField K]

/-- A sum of convex functions is convex. -/
theorem q4 {n : Nat} (f g : (Fin n → K) → K) (hf : IsConvex f) (hg : IsConvex g) :
    IsConvex (fun x => f x + g x) := by
  -- begin solution
  intro x y t h0 h1
  let z : Fin n → K := fun i => t * x i + (1 - t) * y i
  calc f z + g z
      ≤ (t * f x + (1 - t) * f y) + (t * g x + (1 - t) * g y) :=
        add_le_add (hf x y t h0 h1) (hg x y t h0 h1)
    _ = t * (f x + g x) + (1 - t) * (f y + g y) := by grind
  -- end solution

end Reference.Core -- library only
