import Proofs.Core.Openlearn.Vocabulary

/-!
# Multiplying by a unit shuffles the remainders

Show that `x ↦ a x mod m` is a bijection of `0, …, m - 1` if `gcd(a, m) = 1`. For `m > 0`, `a % m`
is always in that range.

Useful: `bezout`, `Int.emod_nonneg`, `Int.emod_lt_of_pos`, `Int.emod_eq_of_lt`, `Int.mul_emod`,
`Int.emod_emod` and `Int.add_mul_emod_self_left`.
-/

open Toolkit Vocabulary

namespace Reference.M06a.Q22 -- library only

def InRange (m x : ℤ) : Prop := 0 ≤ x ∧ x < m

-- begin solution
theorem undo {a u v m x : ℤ} (h : a * u + m * v = 1) (hx : InRange m x) :
    u * (a * x % m) % m = x := by
  have hproduct : u * (a * x) = x + m * -(v * x) := by grobner
  calc u * (a * x % m) % m = u * (a * x) % m := by rw [Int.mul_emod, Int.emod_emod, ← Int.mul_emod]
    _ = x % m := by rw [hproduct, Int.add_mul_emod_self_left]
    _ = x := Int.emod_eq_of_lt hx.1 hx.2

-- end solution
theorem injective (a m : ℤ) (h : Int.gcd a m = 1) (x y : ℤ) (hx : InRange m x) (hy : InRange m y)
    (hsame : a * x % m = a * y % m) : x = y := by
  -- begin solution
  obtain ⟨u, v, huv⟩ := bezout a m
  have hone : a * u + m * v = 1 := by omega
  calc x = u * (a * x % m) % m := (undo hone hx).symm
    _ = u * (a * y % m) % m := by rw [hsame]
    _ = y := undo hone hy
  -- end solution

theorem surjective (a m : ℤ) (h : Int.gcd a m = 1) (y : ℤ) (hy : InRange m y) :
    ∃ x, InRange m x ∧ a * x % m = y := by
  -- begin solution
  obtain ⟨u, v, huv⟩ := bezout a m
  have hone : u * a + m * v = 1 := by rw [Int.mul_comm, huv, h]; rfl
  have hm : 0 < m := Int.lt_of_le_of_lt hy.1 hy.2
  refine ⟨u * y % m, ?_, ?_⟩
  · exact ⟨Int.emod_nonneg _ (by omega), Int.emod_lt_of_pos _ hm⟩
  · exact undo hone hy
  -- end solution

end Reference.M06a.Q22 -- library only
