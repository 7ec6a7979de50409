import Judge.Shared.Dependencies
import Lean.PrivateName

/-! # A file's declarations, as the judge holds them -/

open Lean

namespace Judge

/-- The name under which the judge knows a file's own constant. Students see it in messages. -/
def own (name : Name) : Name := Name.appendCore `yours name

/-- The name as the file has it. -/
def unowned (name : Name) : Name := name.replacePrefix `yours .anonymous

/-- Whether Lean made the name up, as for a `match` or for a proof inside a definition. -/
def isGenerated (name : Name) : Bool := (privateToUserName (unowned name)).isInternalDetail

/-- The constants that a declaration names: for an inductive block, its types and constructors. -/
def signaturesOf : Declaration → List ConstantVal
  | .thmDecl val | .defnDecl val | .opaqueDecl val | .axiomDecl val => [val.toConstantVal]
  | .inductDecl levels _ types _ => types.flatMap fun type =>
    ⟨type.name, levels, type.type⟩ :: type.ctors.map fun ctor => ⟨ctor.name, levels, ctor.type⟩
  | _ => []

def termsOf (declaration : Declaration) : List Expr :=
  (signaturesOf declaration).map (·.type) ++ match declaration with
    | .thmDecl val | .defnDecl val | .opaqueDecl val => [val.value]
    | _ => []

inductive Offered
  /-- `mentions` is kept because every theorem of a long file walks the same few definitions. -/
  | checkable (declaration : Declaration) (mentions : Thunk (Array Name))
  | «unsafe»

def Offered.of (declaration : Declaration) : Offered :=
  .checkable declaration (.mk fun _ => constantsIn (termsOf declaration))

structure Export where
  /-- By name. An inductive block stands under each of its types and constructors. -/
  declarations : Std.HashMap Name Offered := {}
  claims : NameMap Name := {}
  gaps : NameSet := {}
  origins : NameMap Name := {}

namespace Export

/-- The export's entry for `name`. A recursor is not listed: it comes with its type. -/
def find? (exported : Export) (name : Name) : Option Offered :=
  exported.declarations[name]? <|> do
    let block@(.checkable (.inductDecl ..) _) ← exported.declarations[name.getPrefix]? | none
    return block

def declaration? (exported : Export) (name : Name) : Option Declaration := do
  let .checkable declaration _ ← exported.find? name | none
  return declaration

def signature? (exported : Export) (name : Name) : Option ConstantVal := do
  (signaturesOf (← exported.declaration? name)).find? (·.name == name)

def mentions (exported : Export) (name : Name) : Array Name :=
  if let some (.checkable _ mentions) := exported.find? name then mentions.get else #[]

/-- The export's own constants that `roots` rest on. The walk lists a `last` one, and ends there. -/
def beneath (exported : Export) (roots : Array Name) (last : Name → Bool := fun _ => false) :
    Array Name :=
  let next name := if last name then #[] else exported.mentions name
  (reachable next roots).filter (exported.find? · |>.isSome)

def insert (exported : Export) (name : Name) (declaration : Declaration) : Export :=
  { exported with declarations := exported.declarations.insert name (.of declaration) }

/-- The export with nothing known of `names` but their signatures. -/
def assuming (exported : Export) (names : Array Name) : Export :=
  names.foldl (init := exported) fun result name =>
    (exported.signature? name).elim result fun signature =>
      result.insert name (.axiomDecl { signature with isUnsafe := false })

end Export

end Judge
