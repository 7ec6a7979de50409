import Judge.Shared.Format
import Judge.Trusted.Export

/-!
# Reading an export, as hostile data

Whatever the export declares is moved into the namespace `yours`. So it cannot replace a library
constant, whichever name it uses, and names that honest files regenerate do not clash.
-/

open Lean

namespace Judge

inductive ReadError
  | malformed (why : String)
  | tooDeep

/-- Keeps every recursion over a name, level or term within the stack. -/
def maxDepth := 20000

namespace Reader

structure State where
  position : Nat := 0
  /-- The depth of the deepest part of the record that is being read. -/
  depth : Nat := 0
  names : Array (Name × Nat) := #[(.anonymous, 0)]
  levels : Array (Level × Nat) := #[(.zero, 0)]
  terms : Array (Expr × Nat) := #[]
  result : Export := {}

abbrev M := ReaderT ByteArray (EStateM ReadError State)

variable {α : Type}

def malformed (why : String) : M α := throw (.malformed why)

def nat : M Nat := do
  let bytes ← read
  let start := (← get).position
  let mut value := 0
  for h : i in start...bytes.size do
    let byte := bytes[i]
    if byte == ' '.toUInt8 && i > start then
      modify ({ · with position := i + 1 })
      return value
    unless '0'.toUInt8 ≤ byte && byte ≤ '9'.toUInt8 do break
    value := value * 10 + (byte - '0'.toUInt8).toNat
  malformed "a number was expected"

/-- Lean packs indices into few bits, and gives up on the whole process if one does not fit. -/
def small : M Nat := do
  let n ← nat
  if n < 1000000 then return n else malformed "an index is too large"

def list (item : M α) : M (List α) := do
  let mut items := #[]
  for _ in 0...(← nat) do items := items.push (← item)
  return items.toList

def string : M String := String.ofList <$> list do
  let code ← nat
  if code.isValidChar then return Char.ofNat code else malformed "not a character"

@[inline] def earlier (table : State → Array (α × Nat)) : M α := do
  let index ← nat
  let some (item, depth) := (table (← get))[index]? | malformed "a reference points ahead"
  if depth ≥ maxDepth then throw .tooDeep
  modify fun s => { s with depth := max s.depth (depth + 1) }
  return item

def name : M Name := earlier (·.names)
def level : M Level := earlier (·.levels)
def term : M Expr := earlier (·.terms)
def ownName : M Name := return own (← name)

def binderInfo : M BinderInfo := do
  let some info := binderInfos[← nat]? | malformed "unknown kind of binder"
  return info

def addName (n : Name) : M Unit := modify fun s => { s with names := s.names.push (n, s.depth) }
def addLevel (u : Level) : M Unit := modify fun s => { s with levels := s.levels.push (u, s.depth) }
def addTerm (e : Expr) : M Unit := modify fun s => { s with terms := s.terms.push (e, s.depth) }

def signature : M ConstantVal :=
  return { name := ← ownName, levelParams := ← list name, type := ← term }

def enter (names : List Name) (offered : Offered) : M Unit := names.forM fun n => do
  if (← get).result.declarations.contains n then malformed "a name is declared twice"
  modify fun s => { s with result.declarations := s.result.declarations.insert n offered }

def declare (declaration : Declaration) : M Unit :=
  enter ((signaturesOf declaration).map (·.name)) (.of declaration)

def inductiveBlock : M Unit := do
  let numParams ← small
  let block ← list do return (← signature, ← list signature)
  let (first, _) :: _ := block | malformed "an inductive block is empty"
  let types : List InductiveType := block.map fun (type, ctors) =>
    { name := type.name, type := type.type, ctors := ctors.map fun c => ⟨c.name, c.type⟩ }
  declare (.inductDecl first.levelParams numParams types (isUnsafe := false))

def record : M Unit := do
  modify ({ · with depth := 0 })
  let code ← nat
  if code > Tag.origin.ctorIdx then malformed "unknown kind of record"
  match Tag.ofNat code with
  | .nameStr => addName (.str (← name) (← string))
  | .nameNum => addName (.num (← name) (← nat))
  | .levelSucc => addLevel (.succ (← level))
  | .levelMax => addLevel (.max (← level) (← level))
  | .levelIMax => addLevel (.imax (← level) (← level))
  | .levelParam => addLevel (.param (← name))
  | .bvar => addTerm (.bvar (← small))
  | .sort => addTerm (.sort (← level))
  | .libraryConst => addTerm (.const (← name) (← list level))
  | .ownConst => addTerm (.const (← ownName) (← list level))
  | .app => addTerm (.app (← term) (← term))
  | .lam => addTerm (.lam (← name) (← term) (← term) (← binderInfo))
  | .forallE => addTerm (.forallE (← name) (← term) (← term) (← binderInfo))
  | .letE => addTerm (.letE (← name) (← term) (← term) (← term) (nondep := false))
  | .natLit => addTerm (.lit (.natVal (← nat)))
  | .strLit => addTerm (.lit (.strVal (← string)))
  | .proj =>
    let .const structName _ ← term | malformed "a projection names no structure"
    addTerm (.proj structName (← small) (← term))
  | .theoremDecl =>
    let val ← signature
    declare (.thmDecl { val with value := ← term })
  | .opaqueDecl =>
    let val ← signature
    declare (.opaqueDecl { val with value := ← term, isUnsafe := false })
  | .definitionDecl =>
    let val ← signature
    let value ← term
    let hints := match ← small with | 0 => .opaque | 1 => .abbrev | h + 2 => .regular h.toUInt32
    declare (.defnDecl { val with value, hints, safety := .safe })
  | .inductiveDecl => inductiveBlock
  | .axiomDecl => declare (.axiomDecl { ← signature with isUnsafe := false })
  | .unsafeDecl => enter [(← signature).name] .unsafe
  | .claim =>
    let required ← name
    let offered ← ownName
    modify fun s => { s with result.claims := s.result.claims.insert required offered }
  | .gap =>
    let gap ← ownName
    modify fun s => { s with result.gaps := s.result.gaps.insert gap }
  | .origin =>
    let constant ← name
    let module ← name
    modify fun s => { s with result.origins := s.result.origins.insert constant module }

/-- How far reading had come, just after a claim. -/
structure Mark where
  (position names levels terms : Nat)
  result : Export

def State.rewind (s : State) (mark : Mark) : State :=
  { position := mark.position, result := mark.result, names := s.names.take mark.names
    levels := s.levels.take mark.levels, terms := s.terms.take mark.terms }

/-- A mark costs a copy of the declarations' table. -/
def mostMarks := 2000

structure Reading where
  bytes : ByteArray := .empty
  state : State := {}
  marks : Array Mark := #[]

/-- Reads `text`, from the last mark up to which it is just as it was in `earlier`. -/
def Reading.again (earlier : Reading) (text : String) : Except ReadError Reading :=
  let bytes := text.toUTF8
  let isSame (start stop : Nat) := bytes.extract start stop == earlier.bytes.extract start stop
  let starts := #[0] ++ earlier.marks.map (·.position)
  let kept := Array.map (·.1) <| (earlier.marks.zip starts).takeWhile fun (mark, start) =>
    isSame start mark.position
  let records : M (Array Mark) := do
    let mut marks := kept
    while (← get).position < bytes.size do
      let claims := (← get).result.claims.size
      record
      if (← get).result.claims.size > claims && marks.size < mostMarks then
        let { position, names, levels, terms, result, .. } ← get
        marks := marks.push ⟨position, names.size, levels.size, terms.size, result⟩
    return marks
  match records.run bytes |>.run (kept.back?.elim {} earlier.state.rewind) with
  | .ok marks state => .ok { bytes, state, marks }
  | .error error _ => .error error

end Reader

def readExport (text : String) : Except ReadError Export :=
  (Reader.Reading.again {} text).map (·.state.result)

end Judge
