import Proofs.Mathlib.Defs

/-!
# Level 15 of 15: Noisy gradients

A random number is a function `X : Ω → ℝ` of the outcome `ω`, and its mean is
the integral `∫ ω, X ω ∂P`. Not every `X` has one: `Integrable X P` says that it
does. With facts `hX` and `hY` of that kind, the laws of the mean are

    integral_add hX hY : ∫ ω, X ω + Y ω ∂P = (∫ ω, X ω ∂P) + ∫ ω, Y ω ∂P
    integral_const_mul : ∫ ω, c * X ω ∂P = c * ∫ ω, X ω ∂P

`rw` takes such a law together with its facts. Build those first, from the parts
of the sum, with `hX.add hY` and `hX.const_mul c`.

To type `β`, `ω`, `∫` and `∂`, write `\beta`, `\omega`, `\integral` and
`\partial`, each followed by a space.
-/

open MeasureTheory

-- A worked example.
example {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω) (β : ℝ) (v g : Ω → ℝ)
    (hv : Integrable v P) (hg : Integrable g P) :
    ∫ ω, β * v ω + g ω ∂P = β * (∫ ω, v ω ∂P) + ∫ ω, g ω ∂P := by
  have left := hv.const_mul β
  rw [integral_add left hg]
  rw [integral_const_mul]

-- Your turn.
theorem average_unbiased {Ω : Type} [MeasurableSpace Ω] (P : Measure Ω)
    (β m : ℝ) (g₁ g₂ : Ω → ℝ) (h₁ : Integrable g₁ P) (h₂ : Integrable g₂ P)
    (mean₁ : ∫ ω, g₁ ω ∂P = m) (mean₂ : ∫ ω, g₂ ω ∂P = m) :
    ∫ ω, β * g₁ ω + (1 - β) * g₂ ω ∂P = m := by
  -- begin solution
  have left : Integrable (fun ω => β * g₁ ω) P := h₁.const_mul β
  have right : Integrable (fun ω => (1 - β) * g₂ ω) P := h₂.const_mul (1 - β)
  rw [integral_add left right]
  rw [integral_const_mul, integral_const_mul, mean₁, mean₂]
  ring
  -- end solution
