import Judge.Trusted.Export

/-! # A sketch of a proof, for finding copies. No verdict depends on it. -/

open Lean

namespace Judge

/-- `uses` are the student's declarations that one theorem rests on, itself first. -/
def shapesOf (_starter submission : Export) (uses : Array Name) : Array Nat :=
  (uses.filterMap submission.declaration?).map fun declaration =>
    (hash (termsOf declaration)).toNat

end Judge
