import Judge.Shared.Dependencies
import Judge.Shared.Format
import Lean.PrivateName

/-! # Writing an export. This runs beside the student's code, so nothing relies on it. -/

open Lean

namespace Judge.Writer

structure State where
  text : String := ""
  names : Std.HashMap Name Nat := {(.anonymous, 0)}
  levels : Std.HashMap Level Nat := {(.zero, 0)}
  terms : Std.HashMap Expr Nat := {}
  declared : Std.HashMap Name Nat := {}

/-- The context is the file's own constants. -/
abbrev M := ReaderT (Std.HashMap Name ConstantInfo) (StateM State)

def record (tag : Tag) (fields : List Nat) : M Unit :=
  modify fun s => { s with
    text := (tag.ctorIdx :: fields).foldl (fun text n => (text ++ toString n).push ' ') s.text }

def counted (items : List Nat) : List Nat := items.length :: items

def string (s : String) : List Nat := counted (s.toList.map (·.toNat))

def name (n : Name) : M Nat := do
  if let some index := (← get).names[n]? then return index
  match n with
  | .anonymous => pure ()
  | .str parent s => record .nameStr ((← name parent) :: string s)
  | .num parent i => record .nameNum [← name parent, i]
  modifyGet fun s => (s.names.size, { s with names := s.names.insert n s.names.size })

def level (u : Level) : M Nat := do
  if let some index := (← get).levels[u]? then return index
  match u with
  | .zero | .mvar _ => return 0
  | .succ v => record .levelSucc [← level v]
  | .max v w => record .levelMax [← level v, ← level w]
  | .imax v w => record .levelIMax [← level v, ← level w]
  | .param n => record .levelParam [← name n]
  modifyGet fun s => (s.levels.size, { s with levels := s.levels.insert u s.levels.size })

partial def term (e : Expr) : M Nat := do
  if let some index := (← get).terms[e]? then return index
  let binder n type body (info : BinderInfo) : M _ := do
    return [← name n, ← term type, ← term body, info.ctorIdx]
  let constTag n : M Tag := do return if (← read).contains n then .ownConst else .libraryConst
  match e with
  | .mdata _ x => return ← term x
  -- Only a declaration that went round the kernel has these. The judge's kernel will refuse it.
  | .fvar _ | .mvar _ => return ← term (.const .anonymous [])
  | .bvar i => record .bvar [i]
  | .sort u => record .sort [← level u]
  | .const n us => record (← constTag n) ((← name n) :: counted (← us.mapM level))
  | .app f x => record .app [← term f, ← term x]
  | .lam n type body info => record .lam (← binder n type body info)
  | .forallE n type body info => record .forallE (← binder n type body info)
  | .letE n type value body _ => record .letE [← name n, ← term type, ← term value, ← term body]
  | .lit (.natVal n) => record .natLit [n]
  | .lit (.strVal s) => record .strLit (string s)
  | .proj structName i x => record .proj [← term (.const structName []), i, ← term x]
  modifyGet fun s => (s.terms.size, { s with terms := s.terms.insert e s.terms.size })

def signature (info : ConstantInfo) : M (List Nat) :=
  return (← name info.name) :: counted (← info.levelParams.mapM name) ++ [← term info.type]

def inductiveBlock (block : InductiveVal) : M Unit := do
  let own ← read
  let types ← (block.all.filterMap (own[·]?)).mapM fun type => do
    let ctors := if let .inductInfo val := type then val.ctors.filterMap (own[·]?) else []
    return (← signature type) ++ ctors.length :: (← ctors.flatMapM signature)
  record .inductiveDecl (block.numParams :: types.length :: types.flatten)

/-- Writes `n`, if it is the file's own, and all of the file's own that it rests on. -/
partial def declaration (n : Name) : M Unit := do
  let some info := (← read)[n]? | return
  if (← get).declared.contains n then return
  modify fun s => { s with declared := s.declared.insert n s.declared.size }
  (mentionedBy info).forM declaration
  if info.isUnsafe || info.isPartial then return ← record .unsafeDecl (← signature info)
  match info with
  | .thmInfo val => record .theoremDecl ((← signature info) ++ [← term val.value])
  | .opaqueInfo val => record .opaqueDecl ((← signature info) ++ [← term val.value])
  | .defnInfo val =>
    let hints := match val.hints with | .opaque => 0 | .abbrev => 1 | .regular h => h.toNat + 2
    record .definitionDecl ((← signature info) ++ [← term val.value, hints])
  | .axiomInfo _ => record .axiomDecl (← signature info)
  | .inductInfo val => if val.all.head? == n then inductiveBlock val
  -- The kernel makes these from their inductive type.
  | .ctorInfo _ | .recInfo _ | .quotInfo _ => pure ()

/-- The sizes of a state, just after a required declaration was written or found to be missing. -/
structure Mark where
  claim : Name × Option Name
  text : String.Pos.Raw
  (names levels terms declared : Nat)

structure Writing where
  own : Std.HashMap Name ConstantInfo := {}
  state : State := {}
  marks : Array Mark := #[]

def State.rewind (s : State) (mark : Mark) : State where
  text := String.Pos.Raw.extract s.text 0 mark.text
  names := s.names.filter fun _ index => index < mark.names
  levels := s.levels.filter fun _ index => index < mark.levels
  terms := s.terms.filter fun _ index => index < mark.terms
  declared := s.declared.filter fun _ index => index < mark.declared

/-- Writes the `wanted` declarations, from the first that is not just as it was in `earlier`. -/
def Writing.again (earlier : Writing) (constants : Array ConstantInfo) (wanted : List Name) :
    Writing := Id.run do
  let own : Std.HashMap Name ConstantInfo := .ofArray (constants.map fun info => (info.name, info))
  let hidden : NameMap Name := constants.foldl (init := {}) fun hidden info =>
    (privateToUserName? info.name).elim hidden (hidden.insert · info.name)
  let claims := wanted.toArray.map fun required =>
    (required, (own[required]?.map (·.name)) <|> hidden.find? required)
  let isSame (name : Name) : Bool := match own.get? name, earlier.own.get? name with
    | some info, some old => unsafe ptrEq info old
    | _, _ => false
  let unchanged := earlier.state.declared.fold (init := earlier.state.declared.size)
    fun count name index => if isSame name then count else min count index
  let mut marks := Array.map (·.1) <| (earlier.marks.zip claims).takeWhile fun (mark, claim) =>
    mark.claim == claim && mark.declared ≤ unchanged
  let mut state := marks.back?.elim {} earlier.state.rewind
  for claim in claims.drop marks.size do
    if let (required, some offered) := claim then
      let write := do declaration offered; record .claim [← name required, ← name offered]
      state := (write.run own |>.run state).2
    marks := marks.push {
      claim, text := state.text.rawEndPos, names := state.names.size, levels := state.levels.size
      terms := state.terms.size, declared := state.declared.size }
  return { own, state, marks }

end Writer

/-- The export of the `wanted` declarations, given all the constants that a file declares. -/
def writeExport (constants : Array ConstantInfo) (wanted : List Name)
    (more : Writer.M Unit := pure ()) : String :=
  let { own, state, .. } := Writer.Writing.again {} constants wanted
  (more.run own |>.run state).2.text

end Judge
