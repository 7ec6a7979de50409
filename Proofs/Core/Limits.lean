import Proofs.Core.Abs

/-!
# Toolkit: limits and bounds of sequences

An ordered field may hold infinitely small numbers, and then `(1/2)ᵗ` does not tend to `0`. Facts
about the powers of a number therefore ask for `Archimedean K`, which `ℚ` and `ℝ` satisfy.
-/

namespace Toolkit

variable {K : Type} [OrderedField K] {u v : Nat → K} {l r : K}

/-- Every number lies below some natural number. -/
def Archimedean (K : Type) [OrderedField K] : Prop := ∀ x : K, ∃ N : Nat, x < N

/-- The sequence `u` tends to `l`. -/
def TendsTo (u : Nat → K) (l : K) : Prop := ∀ ε, 0 < ε → ∃ N, ∀ t, N ≤ t → |u t - l| < ε

/-- One number bounds the size of every term of `u`. -/
def Bounded (u : Nat → K) : Prop := ∃ B, ∀ t, |u t| ≤ B

theorem archimedean_rat : Archimedean Rat := fun x =>
  ⟨(x.floor + 1).toNat,
    lt_of_lt_of_le x.lt_floor_add_one (Rat.intCast_le_intCast.2 (Int.self_le_toNat _))⟩

/-! ## Rules for limits -/

theorem tendsTo_const (c : K) : TendsTo (fun _ => c) c :=
  fun _ _ => ⟨0, by grind⟩

theorem TendsTo.congr (hu : TendsTo u l) (h : ∀ t, u t = v t) : TendsTo v l :=
  funext h ▸ hu

theorem TendsTo.const_add (c : K) (hu : TendsTo u l) : TendsTo (fun t => c + u t) (c + l) := by
  intro ε hε
  obtain ⟨N, hN⟩ := hu ε hε
  exact ⟨N, fun t ht => by have := hN t ht; grind⟩

theorem TendsTo.mul_const (c : K) (hu : TendsTo u l) : TendsTo (fun t => u t * c) (l * c) := by
  intro ε hε
  have hc : 0 < |c| + 1 := by grind
  obtain ⟨N, hN⟩ := hu (ε / (|c| + 1)) (div_pos hε hc)
  refine ⟨N, fun t ht => ?_⟩
  calc |u t * c - l * c| = |u t - l| * |c| := by rw [← sub_mul, abs_mul]
    _ ≤ |u t - l| * (|c| + 1) := mul_le_mul_of_nonneg_left (by grind) (abs_nonneg _)
    _ < ε := (lt_div_iff₀ hc).1 (hN t ht)

/-- A sequence that keeps its distance from `0` does not tend to `0`. -/
theorem not_tendsTo_zero_of_le_abs (hr : 0 < r) (h : ∀ t, r ≤ |u t|) : ¬TendsTo u 0 := by
  intro hu
  obtain ⟨N, hN⟩ := hu r hr
  exact not_lt.2 (h N) (sub_zero (u N) ▸ hN N N.le_refl)

/-! ## The powers of a number -/

/-- The powers of a number above `1` pass every bound, and stay past it. -/
theorem eventually_lt_pow (arch : Archimedean K) (hr : 1 < r) (B : K) :
    ∃ N : Nat, ∀ t, N ≤ t → B < r ^ t := by
  have hgap : 0 < r - 1 := sub_pos.2 hr
  obtain ⟨N, hN⟩ := arch (B / (r - 1))
  refine ⟨N, fun t ht => ?_⟩
  calc B < t * (r - 1) := (div_lt_iff₀ hgap).1 (lt_of_lt_of_le hN (natCast_le_natCast ht))
    _ ≤ 1 + t * (r - 1) := by grind
    _ ≤ (1 + (r - 1)) ^ t := one_add_mul_le_pow (le_of_lt hgap) t
    _ = r ^ t := by congr 1; grind

theorem pow_unbounded_of_one_lt (arch : Archimedean K) (B : K) (hr : 1 < r) :
    ∃ t : Nat, B < r ^ t :=
  have ⟨N, hN⟩ := eventually_lt_pow arch hr B
  ⟨N, hN N N.le_refl⟩

theorem tendsTo_pow_zero_of_abs_lt_one (arch : Archimedean K) (hr : |r| < 1) :
    TendsTo (fun t => r ^ t) 0 := by
  intro ε hε
  -- `s` lies strictly between `|r|` and `1`, so it has a reciprocal even if `r = 0`.
  obtain ⟨s, hrs, hs0, hs1⟩ : ∃ s, |r| ≤ s ∧ 0 < s ∧ s < 1 := ⟨(|r| + 1) / 2, by grind⟩
  obtain ⟨N, hN⟩ := eventually_lt_pow arch (r := 1 / s) ((lt_div_iff₀ hs0).2 (by grind)) (1 / ε)
  refine ⟨N, fun t ht => ?_⟩
  calc |r ^ t - 0| = |r| ^ t := by rw [sub_zero, abs_pow]
    _ ≤ s ^ t := pow_le_pow_left₀ (abs_nonneg r) hrs t
    _ = s ^ t * 1 := (mul_one _).symm
    _ < s ^ t * ((1 / s) ^ t * ε) :=
      mul_lt_mul_of_pos_left ((div_lt_iff₀ hε).1 (hN t ht)) (pow_pos hs0 t)
    _ = ε := by rw [← mul_assoc, ← mul_pow, show s * (1 / s) = 1 by grind, one_pow, one_mul]

theorem tendsTo_pow_zero_iff (arch : Archimedean K) : TendsTo (fun t => r ^ t) 0 ↔ |r| < 1 := by
  refine ⟨fun h => not_le.1 fun hr => ?_, tendsTo_pow_zero_of_abs_lt_one arch⟩
  exact not_tendsTo_zero_of_le_abs zero_lt_one (fun t => abs_pow r t ▸ one_le_pow₀ hr) h

end Toolkit
