import Judge.Trusted.Fault
import Judge.Trusted.Replay
import Lean.Util.CollectLevelParams
import Lean.Util.InstantiateLevelParams

/-!
# Holding a file to its starter

A statement can mention the starter's own declarations. Each of those is matched with the student's
version: a theorem or a hole by its signature, and all else whole. The statement is then read as
being about the student's versions, so nothing has to be evaluated to compare the two.
-/

open Lean

namespace Judge

/-- The constant that stands for one of the starter's. -/
structure Counterpart where
  name : Name
  /-- Its universes, in terms of the starter's `levelParams`. -/
  levels : List Level
  levelParams : List Name

structure Holding extends Ledger where
  starter : Export
  /-- The student's export, and copies of the starter's definitions that it does without. -/
  submission : Export
  counterparts : NameMap Counterpart := {}
  /-- The starter's declarations that have been compared, and how those that differ do. -/
  compared : NameMap (Option Fault) := {}

abbrev HoldM := EStateM Fault Holding

/-- Whether the student is held to nothing of the starter's `name` but its signature. -/
def Export.isOpen (starter : Export) (name : Name) : Bool :=
  starter.gaps.contains name || starter.declaration? name matches some (.thmDecl _)

/-- What the held part of the starter's `name` mentions. -/
def Export.heldMentions (starter : Export) (name : Name) : Array Name :=
  match starter.declaration? name with
  | none => #[]
  | some declaration =>
    if !starter.isOpen name then starter.mentions name
    else constantsIn <| (signaturesOf declaration).map (·.type)

/-- All that the meaning of the starter's `name` depends on, as far as the library. -/
def Export.meaningOf (starter : Export) (name : Name) : Array Name :=
  reachable starter.heldMentions #[name]

def Export.isHole (starter : Export) (name : Name) : Bool :=
  starter.gaps.contains name && !(starter.declaration? name matches some (.thmDecl _))

namespace Holding

def counterpartName (holding : Holding) (name : Name) : Name :=
  (holding.counterparts.find? name).elim name (·.name)

/-- Whether the counterpart of `name` says no more than it, as one for all universes would. -/
def isExact (holding : Holding) (name : Name) : Bool :=
  (holding.counterparts.find? name).any fun other =>
    other.levels.all (·.isParam) && other.levels.eraseDups.length == other.levels.length

/-- A term of the starter's, about the student's constants. -/
def translate (holding : Holding) (term : Expr) : Expr :=
  term.replace fun e => do
    let .const name given := e | none
    if let some other := holding.counterparts.find? name then
      return .const other.name (other.levels.map (·.instantiateParams other.levelParams given))
    -- A recursor has the universes of its type, after one for its motive.
    guard (holding.starter.find? name).isSome
    let type ← holding.counterparts.find? name.getPrefix
    let (motive, given) := given.splitAt (given.length - type.levelParams.length)
    return .const name (motive ++ type.levels.map (·.instantiateParams type.levelParams given))

/-- The kernel's steps for telling that two spellings mean the same, which is ample for that. It
keeps the kernel from working out a changed statement about a huge number. -/
def comparisonBudget : USize := 400000

def kernelAgrees (env : Environment) (levelParams : List Name) (type value : Expr) : Bool :=
  let check := .opaqueDecl { name := `_held, levelParams, type, value, isUnsafe := false }
  (kernelCheck env check { heartbeats := comparisonBudget }).isOk

/-- Whether the counterpart of `stated` has its type. -/
def hasType (holding : Holding) (stated : ConstantVal) : Bool := Option.isSome do
  let other ← holding.counterparts.find? stated.name
  let info ← holding.env.toKernelEnv.find? other.name
  let type := holding.translate stated.type
  guard <| type == info.instantiateTypeLevelParams other.levels
    || kernelAgrees holding.env stated.levelParams type (.const other.name other.levels)

def hasValue (holding : Holding) (stated : ConstantVal) (value : Expr) : Bool := Option.isSome do
  let other ← holding.counterparts.find? stated.name
  let info ← holding.env.toKernelEnv.find? other.name
  let found := (← info.value? (allowOpaque := true)).instantiateLevelParams
    info.levelParams other.levels
  let value := holding.translate value
  -- `fun P h => h` proves `∀ P, P value → P found` just if the two are equal by definition.
  let predicate := Expr.forallE `x (holding.translate stated.type) (.sort 0) .default
  let premise := Expr.app (.bvar 0) value
  guard <| value == found || kernelAgrees holding.env stated.levelParams
    (.forallE `P predicate (.forallE `h premise (.app (.bvar 1) found) .default) .default)
    (.lam `P predicate (.lam `h premise (.bvar 0) .default) .default)

def heldSignatures (starter : Export) (declaration : Declaration) : List ConstantVal :=
  match declaration with
  -- The constructor of a structure that is a hole changes with its fields.
  | .inductDecl _ _ types _ => (signaturesOf declaration).filter fun signature =>
    types.any (·.name == signature.name) || !starter.gaps.contains signature.name
  | _ => signaturesOf declaration

def agrees (holding : Holding) (declaration : Declaration) (info : ConstantInfo) : Bool :=
  let starter := holding.starter
  let shapeAgrees := match declaration, info with
    | .thmDecl _, _ => true
    | .defnDecl val, _ => starter.gaps.contains val.name
      || (info matches .defnInfo _ && holding.hasValue val.toConstantVal val.value)
    | .opaqueDecl val, _ => starter.gaps.contains val.name
      || (info matches .opaqueInfo _ && holding.hasValue val.toConstantVal val.value)
    | .axiomDecl _, .axiomInfo _ => true
    -- The audit says whether the hole may be left abstract.
    | .inductDecl .., .axiomInfo val => starter.gaps.contains val.name
    | .inductDecl _ numParams types _, .inductInfo block =>
      block.all == types.map (·.name) && types.all fun type => Option.isSome do
        let .inductInfo found ← holding.env.toKernelEnv.find? type.name | none
        let given := (type.ctors.map (·.name)).filter (!starter.gaps.contains ·)
        guard <| if starter.gaps.contains type.name then given.all found.ctors.contains
          else found.ctors == given && found.numParams == numParams
    | _, _ => false
  (heldSignatures starter declaration).all holding.hasType && shapeAgrees

/-- The ways in which the student's universes might answer to the starter's: by where they first
occur, by name, or by position. A theorem for all universes is also tried in the two lowest. -/
def universeChoices (stated found : ConstantVal) (isTheorem : Bool) : List (List Level) :=
  let inOrder (val : ConstantVal) :=
    ((collectLevelParams {} val.type).params.toList ++ val.levelParams).eraseDups
  let pairings := [(inOrder found).zip (inOrder stated), stated.levelParams.map fun u => (u, u),
    found.levelParams.zip stated.levelParams]
  let choices := pairings.flatMap fun pairs => [Level.zero, .one].map fun spare =>
    found.levelParams.map fun u => (pairs.lookup u).elim spare .param
  if isTheorem then
    (choices ++ [Level.zero, .one].map (List.replicate found.levelParams.length)).eraseDups
  else choices.eraseDups.filter fun levels =>
    levels.length == stated.levelParams.length
      && stated.levelParams.all (levels.contains <| .param ·)

def pair (holding : Holding) (stated : ConstantVal) (name : Name) (levels : List Level) :=
  { holding with counterparts :=
      holding.counterparts.insert stated.name { name, levels, levelParams := stated.levelParams } }

end Holding

def replayBeneath (name : Name) : HoldM Unit := do
  match replay (← get).submission #[name] (← get).toLedger with
  | .ok toLedger => modify ({ · with toLedger })
  | .error error => throw (.refused error)

/-- Takes the student's `name` as the counterpart of the starter's `declaration`, if it agrees. -/
private def tryCounterpart (declaration : Declaration) (name : Name) : HoldM Bool := do
  let first :: others := signaturesOf declaration | return false
  replayBeneath name
  let holding ← get
  let some info := holding.env.toKernelEnv.find? name | return false
  for levels in Holding.universeChoices first info.toConstantVal (declaration matches .thmDecl _) do
    let paired := others.foldl (fun paired other => paired.pair other other.name levels)
      (holding.pair first name levels)
    if paired.agrees declaration info then
      set paired
      return true
  return false

/-- Lean makes one constant for all the `match`es of one shape, and names it after the first. So
when a hole is filled, a later definition may come to use the hole's. -/
private def twinOf (holding : Holding) (val : DefinitionVal) : Option Name :=
  let value := holding.translate val.value
  holding.submission.declarations.fold (init := none) fun
    | none, name, .checkable (.defnDecl other) _ => if other.value == value then name else none
    | found, _, _ => found

/-- Adds the starter's own version of what the student's file does without. -/
private def copy (declaration : Declaration) (stated : ConstantVal) : HoldM Unit := do
  let holding ← get
  let signature := { stated with
    name := stated.name.replacePrefix (own .anonymous) `theSet
    type := holding.translate stated.type }
  let copied : Declaration ← match declaration with
    | .defnDecl val =>
      pure (.defnDecl { val with toConstantVal := signature, value := holding.translate val.value })
    | .thmDecl val => pure (.thmDecl { signature with value := holding.translate val.value })
    | _ => throw (.changed stated.name)
  let .ok toLedger := holding.admit copied | throw (.changed stated.name)
  set { holding.pair stated signature.name (stated.levelParams.map .param) with
    toLedger, submission := holding.submission.insert signature.name copied }

/-- Finds the counterpart of the starter's `name`, after those of all that it mentions. -/
partial def hold (name : Name) : HoldM Unit := do
  let { starter, submission, compared, .. } ← get
  let some declaration := starter.declaration? name | return
  let stated :: _ := signaturesOf declaration | return
  if let some fault := compared.find? stated.name then return ← fault.elim (pure ()) throw
  -- Entered at once, as an inductive block mentions itself.
  modify fun holding => { holding with compared := holding.compared.insert stated.name none }
  try
    (starter.heldMentions stated.name).forM hold
    let offered := (submission.claims.find? (privateToUserName (unowned stated.name))).filter
      (fun _ => declaration matches .thmDecl _) |>.getD stated.name
    if (submission.find? offered).isSome then
      if ← tryCounterpart declaration offered then return
      unless isGenerated stated.name do
        let holding ← get
        let type := holding.translate stated.type
        let differs := (submission.signature? offered).any (·.type != type)
        throw (.changed offered (if differs then some { stated with type } else none))
    if starter.gaps.contains stated.name then throw (.changed stated.name)
    if let .defnDecl val := declaration then
      if let some twin := twinOf (← get) val then
        if ← tryCounterpart declaration twin then return
    (starter.mentions stated.name).forM hold
    copy declaration stated
  catch fault =>
    modify fun holding => { holding with compared := holding.compared.insert stated.name fault }
    throw fault

end Judge
