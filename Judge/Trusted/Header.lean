import Lean.Elab.Import

/-! # A file's imports, as Lean's own parser reads them -/

open Lean

namespace Judge

structure HeaderImport where
  module : String
  line : Nat
  deriving ToJson

structure Header where
  imports : Array HeaderImport
  /-- False if the file opens with `module` or `prelude`, or an import has a modifier. -/
  plain : Bool
  /-- The line and the text of a syntax error in the header. -/
  error : Option (Nat × String)
  deriving ToJson

def readHeader (source : String) : IO Header := do
  let input := Parser.mkInputContext source "Submission.lean"
  let (header, _, messages) ← Parser.parseHeader input
  if let some message := messages.toList.head? then
    return { imports := #[], plain := true, error := (message.pos.line, ← message.data.toString) }
  let `(Parser.Module.header| $[import $names]*) := header
    | return { imports := #[], plain := false, error := none }
  let imports := names.map fun name =>
    { module := toString name.getId
      line := (input.fileMap.toPosition (name.raw.getPos?.getD 0)).line }
  return { imports, plain := true, error := none }

end Judge
