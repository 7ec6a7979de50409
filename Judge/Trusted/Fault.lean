import Judge.Trusted.Audit

/-! # Why a theorem is not proved -/

open Lean

namespace Judge

inductive Fault
  /-- The file has no declaration by the theorem's name. -/
  | missing
  /-- The statement needs a library constant that the file lacks, or takes from another module. -/
  | notImported (constant : Name)
  | restsOn (finding : Finding)
  | refused (error : Kernel.Exception)
  /-- The set's `name` is gone, or differs. If its type differs, `stated` is what it should be. -/
  | changed (name : Name) (stated : Option ConstantVal := none)
  | notLiteral (hole : Name)
  /-- The proof unfolds a hole, and also assumes a theorem that the hole may have made false. -/
  | leansOnHole (assumed hole : Name)
  /-- The set is at fault: it has no such theorem, or the statement rests on what is forbidden. -/
  | ofTheSet (finding : Option Finding)

end Judge
