import Lean

/-!
# The lemmas that a list of imports brings

Run as `lean --run Lemmas.lean MODULE...`, it answers one line of JSON at a time. It only offers
lemmas: whether a proof may use one is still the judge's to say.
-/

open Lean Meta

/-- Too slow to ask of all Mathlib, so it is asked only of what a search has found. -/
def isWorthShowing (env : Environment) (name : Name) : Bool :=
  !name.isInternalDetail && !isReservedName env name && !Linter.isDeprecated env name
    && !isInstanceCore env name && !["inj", "injEq", "sizeOf_spec"].contains name.getString!

/-- The lemmas of the `own` modules with their comments, and the names of all the others. -/
def list (own : List Name) : MetaM Json := do
  let env ← getEnv
  let mut commented := #[]
  let mut others := #[]
  for module in env.header.moduleNames, data in env.header.moduleData do
    let names := data.constants.filterMap fun
      | .thmInfo info => if info.name.isInternal then none else some info.name
      | _ => none
    if own.contains module then
      for name in names do
        commented := commented.push (name, (← findDocString? env name).getD "")
    else
      others := others ++ names
  return toJson (commented, others)

/-- A constant from a module that was loaded before every ban's cannot rest on one. -/
partial def restsOn (env : Environment) (bans : List Name) (name : Name) :
    StateM (NameMap Bool) Bool := do
  if bans.contains name then return true
  if let some known := (← get).find? name then return known
  let place (name : Name) := (env.getModuleIdxFor? name).map (·.toNat)
  let some own := place name | return false
  unless bans.any fun ban => (place ban).any (· ≤ own) do return false
  let some info := env.find? name | return false
  modify (·.insert name false)
  let found ← info.getUsedConstantsAsSet.toList.anyM (restsOn env bans)
  modify (·.insert name found)
  return found

structure Request where
  names : List Name
  /-- The namespaces that the student's file opens. -/
  opened : List Name
  bans : List Name
  axioms : List Name
  deriving FromJson

def describe (request : Request) : MetaM Json := do
  let env ← getEnv
  let names := request.names.filter (isWorthShowing env)
  let free := (names.filterM (not <$> restsOn env request.bans ·)).run' {} |>.run
  let allowed ← free.filterM fun name => return (← collectAxioms name).all request.axioms.contains
  request.opened.forM activateScoped
  withTheReader Core.Context ({ · with openDecls := request.opened.map (.simple · []) }) do
    toJson <$> allowed.mapM fun name => do
      let signature := (← PrettyPrinter.ppSignature name).fmt.pretty 10000
      return json% {
        name : $(← unresolveNameGlobal name),
        statement : $(" ".intercalate (signature.splitOn " ").tail),
        comment : $((← findDocString? env name).getD "") }

def answer (request : Json) : MetaM Json := do
  if let .ok own := request.getObjValAs? (List Name) "list" then list own
  else describe (← IO.ofExcept (fromJson? request))

unsafe def main (modules : List String) : IO Unit := do
  enableInitializersExecution
  let imports := ("Init" :: modules).toArray.map ({ module := ·.toName })
  let env ← importModules imports {} (loadExts := true)
  let context := { fileName := "Lemmas", fileMap := default, maxHeartbeats := 0 }
  repeat
    let .ok request := Json.parse (← (← IO.getStdin).getLine) | break
    let (reply, _) ← (answer request).run'.toIO context { env }
    IO.println s!"\nreply {reply.compress}"
    (← IO.getStdout).flush
