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
  /-- Without the kernel and the linters. `proofs/shortcut.py` says when. -/
  shortcut : Bool
  /-- For a copy. -/
  threads : Option Nat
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

/-- Elaborates a file on top of the snapshot of its imports. With `earlier`, a version of the same
file, Lean does again only what follows the first change. -/
def elaborateAfter (snapshot : Snapshot) (options : Options) (source : String)
    (earlier : Option Elaborated) : IO Elaborated := do
  let input := Parser.mkInputContext source "Submission.lean"
  let (_, parserState, _) ← Parser.parseHeader input
  let env := snapshot.env.setMainModule `Submission
  let start := { Command.mkState env {} options with infoState.enabled := true }
  -- Lean would not notice that the lines of the header have changed, if its length has not.
  let earlier := earlier.filter (parserState.pos ≤ ·.fileMap.source.firstDiffPos source)
  let first ← Language.Lean.processCommands input parserState start <| earlier.bind fun old =>
    old.commands[0]?.map (Parser.mkInputContext old.fileMap.source input.fileName, ·)
  let commands := commandsFrom first.get
  let known := earlier.elim #[] fun old => old.commands.zip old.traces
  let traces := commands.mapIdx fun index command =>
    let same := known[index]?.filter fun (old, _) => unsafe ptrEq old.elabSnap command.elabSnap
    match same with | some (_, trace) => trace | none => .of command
  let env := commands.back?.elim env (·.elabSnap.resultSnap.get.cmdState.env)
  let constants := env.constants.foldStage2 (fun all _ info => all.push info) #[]
  return { fileMap := input.fileMap, env, constants, commands, traces }

def Elaborated.messages (file : Elaborated) : Array Message :=
  (file.traces.flatMap (·.messages)).filter (!·.isSilent)

def elaborate (snapshot : Snapshot) (source : String) (options := commandLineOptions) :
    IO Elaborated := do
  let file ← elaborateAfter snapshot options source none
  -- Freeing all this would only delay the report.
  Runtime.forget file
  return file

/-- Has the linters sit out a file that takes the shortcut. -/
def restLinters : IO Unit := do
  let resting (linter : Linter) := { linter with
    run := fun stx => do unless debug.skipKernelTC.get (← getOptions) do linter.run stx }
  Command.lintersRef.modify (·.map resting)

def CompileRequest.options (request : CompileRequest) : Options :=
  if request.shortcut then debug.skipKernelTC.set commandLineOptions true else commandLineOptions

def reportOn (file : Elaborated) (request : CompileRequest) (exported : String) : IO Report := do
  let sizes ← file.messages.mapM fun message => return (← message.data.toString).utf8ByteSize
  return {
    passages := ← file.outline request.withCalls
    help := ← Tutor.help file file.messages request.help
    printed := sizes.sum
    «export» := exported }

def compile (snapshot : Snapshot) (request : CompileRequest) : IO Report := do
  let file ← elaborate snapshot request.source request.options
  reportOn file request (writeExport file.constants request.wanted)

structure Version where
  shortcut : Bool
  file : Elaborated
  writing : Writer.Writing

/-- `compile`, for one version of a file after another. -/
def recompile (snapshot : Snapshot) (last : IO.Ref (Option Version)) (request : CompileRequest) :
    IO Report := do
  let options := request.options.setBool `internal.cmdlineSnapshots false
  let earlier := (← last.swap none).filter (·.shortcut == request.shortcut)
  let file ← elaborateAfter snapshot options request.source (earlier.map (·.file))
  let writing := (earlier.elim {} (·.writing)).again file.constants request.wanted
  last.set (some { request with file, writing })
  reportOn file request writing.state.text

/-- Reports on a module that `lake build` has compiled. -/
def reportBuilt (olean : System.FilePath) (wanted : List Name) : IO Report := do
  let (module, _) ← readModuleData olean
  return { «export» := writeExport module.constants wanted }

end Judge
