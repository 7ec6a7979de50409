import Judge.Trusted.Export

/-!
# A sketch of a proof, for finding copies. No verdict depends on it.

Each part of the proof's term is hashed by its structure, with all variables alike and all the
student's helpers alike. The sketch is the lowest few of those hashes, so two proofs share about as
much of their sketches as they do of their parts.
-/

open Lean

namespace Judge

private def sketchSize := 96
/-- A larger proof is sketched from its beginning. -/
private def mostNodes := 20000

/-- What `simp`, `rw` and the deciding tactics write for themselves is the same for everyone who
meets the same goal, and is most of a term. -/
private def isRoutine (name : Name) : Bool :=
  [``congrArg, ``congrFun, ``congr, ``of_eq_true].contains name ||
    [`Lean, `Mathlib, `Linarith].contains name.getRoot

private def isRoutineHelper : Name → Bool
  | .str _ last => ["_proof", "_simp", "match_"].any (·.isPrefixOf last)
  | _ => true

private structure Sketching where
  /-- By the address of the node. The exports keep every node alive. -/
  hashes : Std.HashMap USize UInt64 := {}
  /-- The parts of what the set states, which all proofs share. -/
  given : Std.HashSet UInt64 := {}
  isGiven : Bool := true
  lowest : Array Nat := #[]

private def Sketching.keep (state : Sketching) (part : UInt64) : Sketching :=
  if state.isGiven then { state with given := state.given.insert part } else
  -- 48 bits are exact in any reader of JSON.
  let shape := (mixHash part 1 >>> 16).toNat
  if state.lowest.size == sketchSize && state.lowest.back! ≤ shape || state.given.contains part
  then state
  else { state with lowest := (state.lowest.binInsert (· < ·) shape).shrink sketchSize }

/-- `isPart` is false for a function that still lacks some of its arguments. -/
private unsafe def hashPart (isHelper : Name → Bool) (e : Expr) (isPart := true) :
    StateM Sketching UInt64 := do
  match e with
  | .const name _ => return if isHelper name then 2 else name.hash
  | .lit literal => return hash literal
  | .bvar _ | .fvar _ | .mvar _ | .sort _ => return 3
  | _ => pure ()
  if let some known := (← get).hashes[ptrAddrUnsafe e]? then return known
  if (← get).hashes.size ≥ mostNodes then return 0
  let both tag a b := return mixHash tag (mixHash (← hashPart isHelper a) (← hashPart isHelper b))
  let (part, isKept) ← match e with
    | .app f x => do
      -- A routine head hashes to 1, and so does all that is applied to it.
      let head ← if f.constName?.any isRoutine then pure 1 else hashPart isHelper f false
      if head == 1 then pure (1, false) else pure (mixHash head (← hashPart isHelper x), isPart)
    | .lam _ type body _ => (·, true) <$> both 4 type body
    | .forallE _ type body _ => (·, true) <$> both 5 type body
    | .letE _ type value body _ => (·, true) <$> both (← hashPart isHelper type) value body
    | .proj _ index x => (mixHash (hash index) ·, true) <$> hashPart isHelper x
    | .mdata _ x => (·, false) <$> hashPart isHelper x isPart
    | _ => pure (3, false)
  modify fun state =>
    let state := { state with hashes := state.hashes.insert (ptrAddrUnsafe e) part }
    if isKept then state.keep part else state
  return part

/-- `uses` are the student's declarations that one theorem rests on, itself first. -/
def shapesOf (starter submission : Export) (uses : Array Name) : Array Nat :=
  let isHelper name := (submission.find? name).isSome && (starter.find? name).isNone
  let walk (e : Expr) : StateM Sketching Unit := discard (unsafe hashPart isHelper e)
  let all : StateM Sketching Unit := do
    for name in uses do
      if let some stated := starter.signature? name then walk stated.type
    modify ({ · with isGiven := false })
    for name in uses do
      if starter.gaps.contains name || isHelper name && !isRoutineHelper name then
        (submission.declaration? name).forM fun written => (termsOf written).forM walk
  (all.run {}).2.lowest

end Judge
