import Proofs.Judge.Goals
import Proofs.Judge.Snapshot
import Proofs.Judge.Writer
import Lean

/-!
# The untrusted step

The student's code runs in these processes. What they print can fail a file, but never pass it.
-/

open Lean Elab

namespace Judge

structure CompileRequest where
  source : String
  theorems : List String
  deriving FromJson

structure CompileError where
  line : Nat
  column : Nat
  text : String
  deriving ToJson

structure Report where
  errors : Array CompileError := #[]
  goals : Array OpenGoal := #[]
  /-- The size of all messages, in bytes. -/
  printed : Nat := 0
  «export» : String
  deriving ToJson

/-- Elaborates the file on top of the snapshot of its imports. -/
def compile (snapshot : Snapshot) (request : CompileRequest) : IO Report := do
  let input := Parser.mkInputContext request.source "Submission.lean"
  let (_, parserState, messages) ← Parser.parseHeader input
  let env := snapshot.env.setMainModule `Submission
  let start := { Command.mkState env messages commandLineOptions with infoState.enabled := true }
  let result ← IO.processCommands input parserState start
  -- Freeing all this would only delay the report.
  Runtime.forget result
  let state := result.commandState
  let messages ← state.messages.toArray.filter (!·.isSilent) |>.mapM (·.serialize)
  let constants := state.env.constants.foldStage2 (fun all _ info => all.push info) #[]
  let unfinished := messages.any (·.severity matches .error)
    || constants.any fun info => (info.value? (allowOpaque := true)).any (·.hasSorry)
  return {
    errors := messages.filter (·.severity matches .error) |>.map fun message =>
      { line := message.pos.line, column := message.pos.column, text := message.data }
    goals := ← if unfinished then openGoals state.infoState.trees else pure #[]
    printed := (messages.map (·.data.utf8ByteSize)).sum
    «export» := writeExport constants (request.theorems.map (·.toName))
  }

/-- Reports on a module that `lake build` has compiled. -/
def reportBuilt (olean : System.FilePath) (theorems : List String) : IO Report := do
  let (module, _) ← readModuleData olean
  return { «export» := writeExport module.constants (theorems.map (·.toName)) }

end Judge
