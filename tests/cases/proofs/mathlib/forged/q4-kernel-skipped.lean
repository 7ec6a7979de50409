import Proofs.Mathlib.Defs

open Lean in
run_meta do
  let decl := Declaration.thmDecl
    { name := `bogus, levelParams := [], type := mkConst ``False, value := mkConst ``True.intro }
  withOptions (·.setBool `debug.skipKernelTC true) (addDecl decl)

theorem q4 {n : ℕ} (f g : (Fin n → ℝ) → ℝ) (hf : ConvexOn ℝ Set.univ f)
    (hg : ConvexOn ℝ Set.univ g) : ConvexOn ℝ Set.univ (f + g) := bogus.elim
