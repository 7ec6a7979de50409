import Judge.Trusted.Export
import Lean.Environment

/-! # Walking what a theorem rests on, through the export and the library alike -/

open Lean

namespace Judge

def usualAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- What the library may be used for. -/
structure Policy where
  axioms : List Name := usualAxioms
  bans : List Name
  deriving BEq, Hashable

inductive Offence
  | «axiom» | banned | «unsafe» | unknown | «sorry»

structure Finding where
  offence : Offence
  /-- From the theorem down to the constant at fault. -/
  path : List Name

structure Auditor where
  library : Kernel.Environment
  policy : Policy
  /-- Whether a library constant is known to rest on nothing that the policy forbids. -/
  isCleared : Name → Bool
  /-- The export's own axioms that may be used. -/
  assumptions : Array Name := #[]
  /-- The export's own declarations that may not. -/
  ownBans : List Name := []

/-- What `name` mentions, unless `name` is forbidden itself. The library is asked first, as the
kernel would never let the export take a name of the library's. -/
private def Auditor.inspect (auditor : Auditor) (exported : Export) (name : Name) :
    Except Offence (Array Name) := do
  if auditor.policy.bans.contains name || auditor.ownBans.contains name then throw .banned
  if let some info := auditor.library.find? name then
    if info.isUnsafe || info.isPartial then throw .unsafe
    if info matches .axiomInfo _ && !auditor.policy.axioms.contains name then throw .axiom
    return mentionedBy info
  match exported.find? name with
  | some (.checkable declaration mentions) =>
    if declaration matches .axiomDecl _ && !auditor.assumptions.contains name then throw .axiom
    return mentions.get
  | some .unsafe => throw .unsafe
  | none => throw .unknown

/-- Every constant beneath `roots` that is not yet cleared, or the nearest forbidden one. `sorryAx`
is reported only when nothing else is wrong, because an unfinished proof is the mildest fault. -/
def Auditor.audit (auditor : Auditor) (exported : Export) (roots : Array Name) :
    Except Finding (Array Name) := do
  let mut queue := roots
  let mut reachedFrom : Std.HashMap Name (Option Name) := .ofArray (roots.map (·, none))
  let mut next := 0
  while h : next < queue.size do
    let name := queue[next]
    next := next + 1
    if name == ``sorryAx then continue
    match auditor.inspect exported name with
    | .error offence => throw { offence, path := pathTo reachedFrom name }
    | .ok mentioned =>
      for used in mentioned do
        unless reachedFrom.contains used || auditor.isCleared used do
          reachedFrom := reachedFrom.insert used name
          queue := queue.push used
  if reachedFrom.contains ``sorryAx then
    throw { offence := .sorry, path := pathTo reachedFrom ``sorryAx }
  return queue
where
  pathTo (reachedFrom : Std.HashMap Name (Option Name)) (name : Name) : List Name := Id.run do
    let mut path := [name]
    let mut current := name
    while let some (some parent) := reachedFrom[current]? do
      path := parent :: path
      current := parent
    return path

/-- Library constants that rest on the usual axioms alone, and on none of `bans`. -/
structure Cleared where
  bans : List Name
  constants : NameHashSet

def Cleared.holdsUnder (cleared : Cleared) (policy : Policy) : Bool :=
  usualAxioms.all policy.axioms.contains && policy.bans.all cleared.bans.contains

/-- Audits ahead of time the theorems that most proofs rest on: those of the course's `modules`, of
the modules that they import, and of the usual tactics. -/
def clearCommonTheorems (env : Environment) (modules bans : List Name) : Cleared := Id.run do
  let loaded := env.header.moduleNames.zip env.header.moduleData
  let near := loaded.flatMap fun (module, data) =>
    if modules.contains module then (data.imports.map (·.module)).push module else #[]
  let mut constants : NameHashSet := {}
  for (module, data) in loaded do
    if near.contains module
        || [`Init.Grind, `Init.Omega, `Mathlib.Tactic].any (·.isPrefixOf module) then
      for info in data.constants do
        if info matches .thmInfo _ && !constants.contains info.name then
          let auditor : Auditor :=
            { library := env.toKernelEnv, policy := { bans }, isCleared := constants.contains }
          if let .ok reached := auditor.audit {} #[info.name] then
            constants := constants.insertMany reached
  return { bans, constants }

end Judge
