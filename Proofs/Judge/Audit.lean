import Proofs.Judge.Dependencies
import Proofs.Judge.Reader
import Lean.Environment

/-! # Walking what a theorem rests on, through the export and the library alike -/

open Lean

namespace Judge

def allowedAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

inductive Offence
  | «axiom» | banned | «unsafe» | unknown

structure Finding where
  offence : Offence
  /-- From the theorem down to the constant at fault. -/
  path : List Name

structure Library where
  env : Kernel.Environment
  bans : List Name
  /-- Library constants that an earlier walk found to rest on nothing forbidden. -/
  cleared : NameHashSet := {}

def termsOf : Declaration → List Expr
  | .thmDecl val => [val.type, val.value]
  | .defnDecl val => [val.type, val.value]
  | .opaqueDecl val => [val.type, val.value]
  | .inductDecl _ _ types _ => types.flatMap fun type => type.type :: type.ctors.map (·.type)
  | _ => []

/-- The export's declaration of `name`. A recursor is not listed: it comes with its type. -/
def Export.find? (exported : Export) (name : Name) : Option Offered :=
  exported.declarations[name]? <|> do
    let block@(.checkable (.inductDecl ..)) ← exported.declarations[name.getPrefix]? | none
    return block

/-- What `name` mentions, unless `name` is forbidden itself. The library is asked first, as the
kernel would never let the export take a name of the library's. -/
private def inspect (library : Library) (exported : Export) (name : Name) :
    Except Offence (Array Name) := do
  if library.bans.contains name then throw .banned
  if let some info := library.env.find? name then
    if info.isUnsafe || info.isPartial then throw .unsafe
    if info matches .axiomInfo _ && !allowedAxioms.contains name then throw .axiom
    return mentionedBy info
  match exported.find? name with
  | some (.checkable declaration) => return constantsIn (termsOf declaration)
  | some .axiom => throw .axiom
  | some .unsafe => throw .unsafe
  | none => throw .unknown

/-- Every constant beneath `roots` that is not yet cleared, or the nearest forbidden one. `sorryAx`
is reported only when nothing else is wrong, because an unfinished proof is the mildest fault. -/
def audit (library : Library) (exported : Export) (roots : Array Name) :
    Except Finding (Array Name) := do
  let mut queue := roots
  let mut reachedFrom : Std.HashMap Name (Option Name) := .ofArray (roots.map (·, none))
  let mut next := 0
  while h : next < queue.size do
    let name := queue[next]
    next := next + 1
    if name == ``sorryAx then continue
    match inspect library exported name with
    | .error offence => throw { offence, path := pathTo reachedFrom name }
    | .ok mentioned =>
      for used in mentioned do
        unless library.cleared.contains used || reachedFrom.contains used do
          reachedFrom := reachedFrom.insert used name
          queue := queue.push used
  if reachedFrom.contains ``sorryAx then
    throw { offence := .axiom, path := pathTo reachedFrom ``sorryAx }
  return queue
where
  pathTo (reachedFrom : Std.HashMap Name (Option Name)) (name : Name) : List Name := Id.run do
    let mut path := [name]
    let mut current := name
    while let some (some parent) := reachedFrom[current]? do
      path := parent :: path
      current := parent
    return path

/-- Audits ahead of time the theorems that most proofs rest on: those of the vocabulary, of the
modules that it imports, and of the usual tactics. -/
def clearCommonTheorems (env : Environment) (bans : List Name) : NameHashSet := Id.run do
  let modules := env.header.moduleNames.zip env.header.moduleData
  let nearVocabulary := modules.flatMap fun (module, data) =>
    if module.getRoot == `Proofs then (data.imports.map (·.module)).push module else #[]
  let mut cleared : NameHashSet := {}
  for (module, data) in modules do
    if nearVocabulary.contains module
        || [`Init.Grind, `Init.Omega, `Mathlib.Tactic].any (·.isPrefixOf module) then
      for info in data.constants do
        if info matches .thmInfo _ && !cleared.contains info.name then
          if let .ok reached := audit { env := env.toKernelEnv, bans, cleared } {} #[info.name] then
            cleared := cleared.insertMany reached
  return cleared

end Judge
