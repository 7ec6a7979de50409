import Proofs.Mathlib.Defs

/-- Mathlib agrees, but the proof below does not rest on this. -/
theorem scratch (f : ℝ → ℝ) (hf : ConvexOn ℝ Set.univ f) : ConvexOn ℝ Set.univ (f + f) := hf.add hf

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  refine convexOn_iff_forall_pos.2 ⟨convex_univ, fun x hx y hy a b ha hb hab => ?_⟩
  have := add_le_add (hf.2 hx hy ha.le hb.le hab) (hg.2 hx hy ha.le hb.le hab)
  simpa only [Pi.add_apply, smul_add, add_add_add_comm] using this
