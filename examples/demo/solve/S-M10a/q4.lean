import Proofs.Core.Defs
import Proofs.Core.Toolkit

open Toolkit

variable {K : Type} [OrderedField K]

theorem q4 {n : Nat} (f g : (Fin n → K) → K) (hf : IsConvex f) (hg : IsConvex g) :
    IsConvex (fun x => f x + g x) := by
  intro x y t h0 h1
  have := hf x y t h0 h1
  have := hg x y t h0 h1
  grind
