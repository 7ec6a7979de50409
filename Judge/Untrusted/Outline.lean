import Judge.Shared.Dependencies
import Lean

/-! # A file, command by command: what each declares, calls and gets wrong -/

open Lean Elab
open Language.Lean (CommandParsedSnapshot)

namespace Judge

structure CompileError where
  line : Nat
  column : Nat
  text : String
  deriving ToJson

structure Call where
  tactic : String
  line : Nat
  deriving ToJson

structure Passage where
  first : Nat
  last : Nat
  names : Array String
  errors : Array CompileError
  /-- The errors of what stands before it and is no command. -/
  before : Array CompileError
  /-- The tactics that it spells out, itself or through the file's own macros. -/
  calls : Array Call
  deriving ToJson

/-- What takes a walk through all that Lean did for one command. -/
structure Trace where
  messages : Array Message
  /-- The macros and elaborators that ran. -/
  ran : Thunk (Array Name)

/-- Waits for the command to be done. -/
def Trace.of (command : CommandParsedSnapshot) : Trace :=
  let logs := (Language.toSnapshotTree command.elabSnap).getAll.map (·.diagnostics.msgLog)
  { messages := (#[command.diagnostics.msgLog] ++ logs).flatMap (·.toArray)
    ran := .mk fun _ =>
      let note _ (info : Info) (ran : NameSet) :=
        info.toElabInfo?.elim ran (ran.insert ·.elaborator)
      (command.elabSnap.infoTreeSnap.get.infoTree?.elim {} (·.foldInfo note {})).toArray }

structure Elaborated where
  fileMap : FileMap
  env : Environment
  constants : Array ConstantInfo
  commands : Array CommandParsedSnapshot
  traces : Array Trace

partial def commandsFrom (snapshot : CommandParsedSnapshot)
    (earlier : Array CommandParsedSnapshot := #[]) : Array CommandParsedSnapshot :=
  snapshot.nextCmdSnap?.elim (earlier.push snapshot) (commandsFrom ·.get (earlier.push snapshot))

/-- From the info tree, as a snapshot keeps no syntax on the command line. -/
def syntaxOf (command : CommandParsedSnapshot) : Syntax :=
  let outermost := command.elabSnap.infoTreeSnap.get.infoTree? >>= InfoTree.findInfo? fun info =>
    info matches .ofCommandInfo _
  outermost.elim command.stx (·.stx)

namespace Elaborated

def trees (file : Elaborated) : PersistentArray InfoTree :=
  (file.commands.filterMap (·.elabSnap.infoTreeSnap.get.infoTree?)).toPArray'

/-- The constants that are written in the file, as opposed to those that Lean adds. -/
def written (file : Elaborated) : Array (Name × DeclarationRange) :=
  file.constants.filterMap fun info =>
    (declRangeExt.find? (level := .server) file.env info.name).map (info.name, ·.range)

def tacticCategories (env : Environment) : List Parser.ParserCategory :=
  [`tactic, `conv].filterMap (Parser.parserExtension.getState env).categories.find?

private partial def callsIn (file : Elaborated) (categories : List Parser.ParserCategory) :
    Syntax → Array Call
  | .node _ kind arguments =>
    let inner := arguments.flatMap (callsIn file categories)
    match arguments[0]? with
    | some (Syntax.atom info word) =>
      if categories.any (·.kinds.contains kind) then
        let line := (file.fileMap.toPosition (info.getPos?.getD 0)).line
        #[{ tactic := word.trimAscii.copy, line }] ++ inner
      else inner
    | _ => inner
  | _ => #[]

/-- The file's own macros and elaborators that ran in a command, and what they are made of. -/
private def machineryOf (file : Elaborated) (trace : Trace) : Array Name :=
  let own name := file.env.constants.map₂.find? name
  reachable (fun name => (own name).elim #[] mentionedBy) (trace.ran.get.filter (own · |>.isSome))

/-- Tactics are looked for only `withCalls`, which takes a walk through all that Lean did. -/
def outline (file : Elaborated) (withCalls : Bool) : IO (Array Passage) := do
  let byLine := file.written.groupByKey (·.2.pos.line)
  let categories := tacticCategories file.env
  let passages ← (file.commands.zip file.traces).mapM fun (command, trace) => do
    let range := (syntaxOf command).getRange?.getD ⟨0, 0⟩
    let (start, stop) := (file.fileMap.toPosition range.start, file.fileMap.toPosition range.stop)
    let (before, errors) :=
      (trace.messages.filter (·.severity matches .error)).partition (·.pos.lt start)
    let shown (message : Message) : IO CompileError :=
      return { message.pos with text := ← message.data.toString }
    let near := (Array.range' start.line (stop.line + 1 - start.line)).flatMap (byLine.getD · #[])
    let names := near.filterMap fun (name, place) =>
      if !place.pos.lt start && place.pos.lt stop then some name else none
    return (names, {
      first := start.line, last := stop.line, names := names.map (toString <| privateToUserName ·)
      errors := ← errors.mapM shown, before := ← before.mapM shown
      calls := if withCalls then callsIn file categories (syntaxOf command) else #[] : Passage })
  return (passages.zip file.traces).map fun ((_, passage), trace) =>
    let machinery := if withCalls then machineryOf file trace else #[]
    if machinery.isEmpty then passage else
      let beneath := passages.filter fun (names, other) =>
        other.first != passage.first && names.any machinery.contains
      { passage with calls := passage.calls ++ beneath.flatMap (·.2.calls) }

end Elaborated

end Judge
