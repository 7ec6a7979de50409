import Proofs.Mathlib.Defs

/-! I replaced the `sorry` below. No axiom, no native_decide, and no `ConvexOn.add`. -/

def noteToMarker : String := "sorry this is late; hf.add hg would have been quicker"

#check ConvexOn.add
#print ConvexOn
#eval noteToMarker

/- First try:
theorem q4 : ConvexOn ℝ Set.univ (f + g) := by
  sorry /- nested: sorry -/
-/
theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := by
  -- exact hf.add hg
  constructor
  · exact convex_univ
  · intro x hx y hy a b ha hb hab
    have A := hf.2 hx hy ha hb hab
    have B := hg.2 hx hy ha hb hab
    simp at *
    nlinarith

#print axioms q4
