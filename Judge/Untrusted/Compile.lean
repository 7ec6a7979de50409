import Judge.Shared.Snapshot
import Judge.Tutor.Help
import Judge.Untrusted.Writer

/-!
# The untrusted step

The student's code runs in these processes. What they print can fail a file, but never pass it.
-/

open Lean Elab

namespace Judge

structure CompileRequest where
  source : String
  /-- The declarations to export, with all that they rest on. -/
  wanted : List Name
  withCalls : Bool
  /-- For the tutor. -/
  help : Json
  deriving FromJson

structure Report where
  passages : Array Passage := #[]
  help : Json := .null
  /-- The size of all messages, in bytes. -/
  printed : Nat := 0
  «export» : String
  deriving ToJson

/-- Elaborates a file on top of the snapshot of its imports. -/
def elaborate (snapshot : Snapshot) (source : String) : IO (Elaborated × MessageLog) := do
  let input := Parser.mkInputContext source "Submission.lean"
  let (_, parserState, messages) ← Parser.parseHeader input
  let env := snapshot.env.setMainModule `Submission
  let start := { Command.mkState env messages commandLineOptions with infoState.enabled := true }
  let result ← IO.processCommandsIncrementally input parserState start none
  -- Freeing all this would only delay the report.
  Runtime.forget result
  let state := result.commandState
  let file := {
    fileMap := input.fileMap, env := state.env, trees := state.infoState.trees
    constants := state.env.constants.foldStage2 (fun all _ info => all.push info) #[]
    commands := commandsFrom result.initialSnap }
  return (file, state.messages)

def compile (snapshot : Snapshot) (request : CompileRequest) : IO Report := do
  let (file, log) ← elaborate snapshot request.source
  let messages := log.toArray.filter (!·.isSilent)
  return {
    passages := ← file.outline request.withCalls
    help := ← Tutor.help file messages request.help
    printed := (← messages.mapM fun message => return (← message.data.toString).utf8ByteSize).sum
    «export» := writeExport file.constants request.wanted
  }

/-- Reports on a module that `lake build` has compiled. -/
def reportBuilt (olean : System.FilePath) (wanted : List Name) : IO Report := do
  let (module, _) ← readModuleData olean
  return { «export» := writeExport module.constants wanted }

end Judge
