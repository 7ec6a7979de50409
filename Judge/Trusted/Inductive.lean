import Judge.Trusted.Export
import Lean.Environment
import Lean.LocalContext

/-!
# The guard on inductive types

The kernel of Lean 4.33.0 reduces a type's sort and its fields each time that it needs them, and
can be led to get one result now and another later. It then takes a proposition for data, or makes
a recursor whose rules disagree with its type. So it is given a block only in a form that leaves
nothing to reduce, and the recursors that it makes are checked.

How that form is found does not matter to soundness: the kernel checks it as a new declaration.
-/

open Lean

namespace Judge

/-- Where the kernel gives up. With 0 it does not: the caller limits time and memory. -/
structure Patience where
  heartbeats : USize := 0
  depth : USize := 0
  deriving BEq

def kernelCheck (env : Environment) (declaration : Declaration) (patience : Patience := {}) :
    Except Kernel.Exception Environment :=
  let check (_ : Unit) := env.addDeclCore patience.heartbeats patience.depth declaration none
  -- The kernel counts its steps from the start of the task.
  if patience.heartbeats == 0 then check () else (Task.spawn check (prio := .dedicated)).get

namespace Guard

structure Block where
  levels : List Name
  numParams : Nat
  types : List InductiveType

def Block.declaration (block : Block) : Declaration :=
  .inductDecl block.levels block.numParams block.types (isUnsafe := false)

def Block.occursIn (block : Block) (e : Expr) : Bool :=
  (constantsIn [e]).any fun name => block.types.any (·.name == name)

abbrev M := Except Kernel.Exception

def refuse {α : Type} (name : Name) (why : String) : M α :=
  throw (.other s!"{privateToUserName (unowned name)} {why}")

def variableAt (index : Nat) : FVarId := ⟨.num `_guard index⟩

/-- A type of the block may occur only applied to the block's own universes and parameters. -/
def requireUniform (block : Block) (ctor : Constructor) : M Unit := do
  let mut rest := ctor.type
  let mut params := #[]
  for index in 0...block.numParams do
    let .forallE _ domain body _ := rest | refuse ctor.name "lacks a parameter of its type"
    if block.occursIn domain then refuse ctor.name "has its own type in a parameter"
    params := params.push (.fvar (variableAt index))
    rest := body
  let uniform := block.types.map fun type =>
    mkAppN (.const type.name (block.levels.map .param)) params
  let others := (rest.instantiateRev params).replace fun e =>
    if uniform.contains e then some (.sort 0) else none
  if block.occursIn others then refuse ctor.name "applies its type to other parameters"

/-- Reduces `type` until its binders and its result show. -/
partial def expose (env : Environment) (context : LocalContext) (type : Expr) : M Expr := do
  let reduced ← Kernel.whnf env context type
  let .forallE name domain body info := reduced | return reduced
  let x := variableAt context.numIndices
  let body ← expose env (context.mkLocalDecl x name domain info) (body.instantiate1 (.fvar x))
  return .forallE name domain (body.abstract #[.fvar x]) info

/-- Whether no reduction could change the kernel's view of a field: what it ends in is an inductive
type, or has nothing of the block. -/
def isEvidentField (env : Environment) (block : Block) (type : Expr) : Bool :=
  let result := type.getForallBody
  !block.occursIn result || result.getAppFn.constName?.any fun head =>
    block.types.any (·.name == head) || env.toKernelEnv.find? head matches some (.inductInfo _)

def hasEvidentFields (env : Environment) (block : Block) : Expr → Bool
  | .forallE _ field rest _ => isEvidentField env block field && hasEvidentFields env block rest
  | _ => true

def Block.isEvident (block : Block) (env : Environment) : Bool :=
  block.types.all fun type =>
    type.type.getForallBody.isSort && type.ctors.all (hasEvidentFields env block ·.type)

partial def exposeFields (env : Environment) (block : Block) (context : LocalContext) :
    Expr → M Expr
  | .forallE name field rest info => do
    let field ← if isEvidentField env block field then pure field else expose env context field
    let x := variableAt context.numIndices
    let rest ← exposeFields env block (context.mkLocalDecl x name field info)
      (rest.instantiate1 (.fvar x))
    return .forallE name field (rest.abstract #[.fvar x]) info
  | result => return result

def evidentForm (env : Environment) (block : Block) : M Block := do
  if block.isEvident env then return block
  -- Only a term that has been checked may be reduced. This environment is then thrown away.
  let trial ← kernelCheck env block.declaration
  let types ← block.types.mapM fun type => return { type with
    type := ← expose trial {} type.type
    ctors := ← type.ctors.mapM fun ctor =>
      return { ctor with type := ← exposeFields trial block {} ctor.type } }
  let exposed := { block with types }
  if exposed.isEvident env then return exposed
  refuse (types.map (·.name)).head! "has a sort or a recursive field that does not reduce"

/-- The first `count` binders of `type`, around what `inner` makes of the rest. -/
def underBinders (count : Nat) (type : Expr) (inner : Expr → Option Expr) : Option Expr :=
  match count, type with
  | 0, _ => inner type
  | count + 1, .forallE name domain body info =>
    (underBinders count body inner).map (.forallE name domain · info)
  | _, _ => none

/-- What a minor premise concludes, once it has its induction hypotheses. -/
def conclusion? (type : Expr) : Option Expr :=
  let hypotheses := type.getNumHeadForalls
  let result := type.getForallBody
  if (List.range hypotheses).any result.hasLooseBVar then none
  else result.lowerLooseBVars hypotheses hypotheses

/-- The type that the rule for the minor premise number `minor` must have. -/
def ruleType? (recursor : RecursorVal) (minor fields : Nat) : Option Expr := do
  let before := recursor.numParams + recursor.numMotives
  let .forallE _ premise _ _ := recursor.type.getForallBodyMaxDepth (before + minor) | none
  guard (minor < recursor.numMinors)
  underBinders (before + recursor.numMinors) recursor.type fun _ =>
    underBinders fields (premise.liftLooseBVars 0 (recursor.numMinors - minor)) conclusion?

/-- Has the kernel check that each rule gives what the recursor's type promises. This also covers
the fields of a type that the block is nested in, which the guard cannot rewrite. -/
def checkRules (env : Environment) (recursors : List RecursorVal) : M Unit := do
  let rules := recursors.flatMap fun recursor => recursor.rules.map (recursor, ·)
  for ((recursor, rule), minor) in rules.zipIdx do
    let some type := ruleType? recursor minor rule.nfields | refuse recursor.name "is malformed"
    discard <| kernelCheck env <| .opaqueDecl
      { name := `_guard, levelParams := recursor.levelParams, type, value := rule.rhs
        isUnsafe := false }

/-- In the order of their minor premises. -/
def recursorsOf (env : Environment) (block : Block) : M (List RecursorVal) := do
  let names := block.types.map (·.name)
  let some (.inductInfo first) := env.toKernelEnv.find? names.head!
    | refuse names.head! "is not declared"
  let nested := (List.range first.numNested).map fun index =>
    (mkRecName first.name).appendIndexAfter (index + 1)
  (names.map mkRecName ++ nested).mapM fun name => do
    let some (.recInfo recursor) := env.toKernelEnv.find? name | refuse name "is not a recursor"
    return recursor

end Guard

/-- The one way in which a declaration enters the judge's environment. -/
def admit (env : Environment) (patience : Patience) :
    Declaration → Except Kernel.Exception Environment
  | .inductDecl levels numParams types _ => do
    let written : Guard.Block := { levels, numParams, types }
    (types.flatMap (·.ctors)).forM (Guard.requireUniform written)
    let block ← Guard.evidentForm env written
    let env ← kernelCheck env block.declaration
    Guard.checkRules env (← Guard.recursorsOf env block)
    return env
  | declaration => kernelCheck env declaration patience

end Judge
