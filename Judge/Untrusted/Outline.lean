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

structure Elaborated where
  fileMap : FileMap
  env : Environment
  constants : Array ConstantInfo
  commands : Array CommandParsedSnapshot
  trees : PersistentArray InfoTree

partial def commandsFrom (snapshot : CommandParsedSnapshot)
    (earlier : Array CommandParsedSnapshot := #[]) : Array CommandParsedSnapshot :=
  snapshot.nextCmdSnap?.elim (earlier.push snapshot) (commandsFrom ·.get (earlier.push snapshot))

/-- From the info tree, as a snapshot keeps no syntax on the command line. -/
def syntaxOf (command : CommandParsedSnapshot) : Syntax :=
  let outermost := command.elabSnap.infoTreeSnap.get.infoTree? >>= InfoTree.findInfo? fun info =>
    info matches .ofCommandInfo _
  outermost.elim command.stx (·.stx)

namespace Elaborated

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
private def machineryOf (file : Elaborated) (command : CommandParsedSnapshot) :
    Array Name :=
  let ran := command.elabSnap.infoTreeSnap.get.infoTree?.elim #[] <| InfoTree.foldInfo (init := #[])
    fun _ info ran => (info.toElabInfo?.map (·.elaborator)).elim ran ran.push
  let own name := file.env.constants.map₂.find? name
  reachable (fun name => (own name).elim #[] mentionedBy) (ran.filter (own · |>.isSome))

/-- Tactics are looked for only `withCalls`, which takes a walk through all that Lean did. -/
def outline (file : Elaborated) (withCalls : Bool) : IO (Array Passage) := do
  let written := file.written
  let categories := tacticCategories file.env
  let passages ← file.commands.mapM fun command => do
    let range := (syntaxOf command).getRange?.getD ⟨0, 0⟩
    let (start, stop) := (file.fileMap.toPosition range.start, file.fileMap.toPosition range.stop)
    let logs := (Language.toSnapshotTree command.elabSnap).getAll.map (·.diagnostics.msgLog)
    let messages := (#[command.diagnostics.msgLog] ++ logs).flatMap (·.toArray)
    let (before, errors) := (messages.filter (·.severity matches .error)).partition (·.pos.lt start)
    let shown (message : Message) : IO CompileError :=
      return { message.pos with text := ← message.data.toString }
    let names := written.filterMap fun (name, place) =>
      if !place.pos.lt start && place.pos.lt stop then some name else none
    return (names, {
      first := start.line, last := stop.line, names := names.map (toString <| privateToUserName ·)
      errors := ← errors.mapM shown, before := ← before.mapM shown
      calls := if withCalls then callsIn file categories (syntaxOf command) else #[] : Passage })
  return (passages.zip file.commands).map fun ((_, passage), command) =>
    let machinery := if withCalls then machineryOf file command else #[]
    if machinery.isEmpty then passage else
      let beneath := passages.filter fun (names, other) =>
        other.first != passage.first && names.any machinery.contains
      { passage with calls := passage.calls ++ beneath.flatMap (·.2.calls) }

end Elaborated

end Judge
