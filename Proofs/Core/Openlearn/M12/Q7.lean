import Proofs.Core.Openlearn.Vocabulary

/-!
# col2im is the adjoint of im2col

Show that `⟨im2col x, Y⟩ = ⟨x, col2im Y⟩`. The image and the column array are both flattened.
`source e` is `some p` if entry `e` is a copy of pixel `p`, and `none` if it is padding. Every
kernel size, stride and padding gives some such `source`, and the theorem is about them all.

Useful: `mul_total`, `total_comm`, `total_congr`, `total_eq_single`, `total_eq_zero`, and `cases h :
source e`.
-/

open Toolkit Vocabulary

namespace Reference.M12.Q7 -- library only

variable {K : Type} [OrderedField K]

def im2col {m n : ℕ} (source : Fin m → Option (Fin n)) (x : Vec K n) : Vec K m :=
  fun e => match source e with
    | some p => x p
    | none => 0

def col2im {m n : ℕ} (source : Fin m → Option (Fin n)) (Y : Vec K m) : Vec K n :=
  fun p => ∑ e, if source e = some p then Y e else 0

theorem q7 {m n : ℕ} (source : Fin m → Option (Fin n)) (x : Vec K n) (Y : Vec K m) :
    im2col source x ⬝ᵥ Y = x ⬝ᵥ col2im source Y := by
  -- begin solution
  have hentry (e : Fin m) :
      im2col source x e * Y e = ∑ p, x p * (if source e = some p then Y e else 0) := by
    unfold im2col
    cases source e with
    | none => rw [total_eq_zero fun p => by simp [mul_zero], zero_mul]
    | some q => rw [total_eq_single q (by grind), if_pos rfl]
  calc im2col source x ⬝ᵥ Y
      = ∑ e, ∑ p, x p * (if source e = some p then Y e else 0) := total_congr hentry
    _ = ∑ p, ∑ e, x p * (if source e = some p then Y e else 0) := total_comm _
    _ = x ⬝ᵥ col2im source Y := total_congr fun p => (mul_total _ _).symm
  -- end solution

end Reference.M12.Q7 -- library only
