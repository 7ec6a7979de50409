import Proofs.Core.Defs
import Proofs.Core.Toolkit

/-!
# Level 15 of 15: Noisy gradients

A random number is a function `X : Ω → K` of the outcome `ω`, and `E.mean X` is
its mean. Not every `X` has one: `E.Integrable X` says that it does. With facts
`hX` and `hY` of that kind, the laws of the mean are

    E.mean_const c        : E.mean (fun ω => c) = c
    E.mean_add hX hY      : E.mean (fun ω => X ω + Y ω) = E.mean X + E.mean Y
    E.mean_const_mul c hX : E.mean (fun ω => c * X ω) = c * E.mean X

`rw` takes such a law together with its facts. Build those first, from the parts
of the sum, with `E.integrable_const c`, `E.integrable_add hX hY` and
`E.integrable_const_mul c hX`.

To type `β`, `ω` and `Ω`, write `\beta`, `\omega` and `\Omega`, each followed by
a space.
-/

open Toolkit

variable {K : Type} [OrderedField K]

-- A worked example.
example {Ω : Type} (E : Expectation Ω K) (β v : K) (g : Ω → K)
    (hg : E.Integrable g) :
    E.mean (fun ω => v + β * g ω) = v + β * E.mean g := by
  have left := E.integrable_const v
  have right := E.integrable_const_mul β hg
  rw [E.mean_add left right]
  rw [E.mean_const v, E.mean_const_mul β hg]

-- Your turn.
theorem average_unbiased {Ω : Type} (E : Expectation Ω K) (β m : K)
    (g₁ g₂ : Ω → K) (h₁ : E.Integrable g₁) (h₂ : E.Integrable g₂)
    (mean₁ : E.mean g₁ = m) (mean₂ : E.mean g₂ = m) :
    E.mean (fun ω => β * g₁ ω + (1 - β) * g₂ ω) = m := by
  -- begin solution
  have left : E.Integrable (fun ω => β * g₁ ω) := E.integrable_const_mul β h₁
  have right : E.Integrable (fun ω => (1 - β) * g₂ ω) :=
    E.integrable_const_mul (1 - β) h₂
  rw [E.mean_add left right]
  rw [E.mean_const_mul β h₁, E.mean_const_mul (1 - β) h₂, mean₁, mean₂]
  grind
  -- end solution
