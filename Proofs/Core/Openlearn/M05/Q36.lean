import Proofs.Core.Openlearn.Vocabulary

/-!
# Having the same value is an equivalence

Show that `f x = f y` is an equivalence relation between `x` and `y`.

Useful: `constructor` asks for the three laws in turn. Equality has `rfl`, `Eq.symm` and `Eq.trans`.

Banned: the tactics `simp`, `grind`, `grobner`, `lia` and `cutsat`, which do such logic unaided.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q36 -- library only

theorem q36 {X Y : Type} (f : X → Y) : Equivalence (fun x y => f x = f y) := by
  -- begin solution
  constructor
  · intro x
    rfl
  · intro x y hxy
    exact hxy.symm
  · intro x y z hxy hyz
    exact hxy.trans hyz
  -- end solution

end Reference.M05.Q36 -- library only
