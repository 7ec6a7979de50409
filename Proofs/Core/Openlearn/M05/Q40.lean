import Proofs.Core.Openlearn.Vocabulary

/-!
# One bijection after another

Show that `g ∘ f` is a bijection if `f` and `g` are. `Bijective f` is a pair: `f x = f x'` gives `x
= x'`, and every `y` has an `x` with `f x = y`.

Useful: `constructor`, `intro` and `obtain`. `(g ∘ f) x` is by definition `g (f x)`.

Banned: `Function.Injective.comp` and `Function.Surjective.comp`, which are the two halves, and
the tactics `simp`, `grind`, `grobner`, `lia` and `cutsat`, which do such logic unaided.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q40 -- library only

theorem q40 {X Y Z : Type} (f : X → Y) (g : Y → Z) (hf : Bijective f) (hg : Bijective g) :
    Bijective (g ∘ f) := by
  -- begin solution
  constructor
  · intro x x' h
    have hsame : f x = f x' := hg.1 h
    exact hf.1 hsame
  · intro z
    obtain ⟨y, hy⟩ := hg.2 z
    obtain ⟨x, hx⟩ := hf.2 y
    refine ⟨x, ?_⟩
    rw [Function.comp_apply, hx, hy]
  -- end solution

end Reference.M05.Q40 -- library only
