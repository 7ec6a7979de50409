import Judge.Trusted.Inductive
import Lean

/-!
Declares every inductive type of the given modules again, under a new name and through the guard.
Each must be admitted, with the recursors that it has in the library. Then a recursor is damaged.
-/

open Lean Judge

def renamed (names : List Name) (e : Expr) : Expr :=
  e.replace fun
    | .const name levels => if names.contains name then some (.const (own name) levels) else none
    | _ => none

def survey (env : Environment) (first : InductiveVal) : Except String Bool := do
  let info name := (env.toKernelEnv.find? name).get!
  let blocks := first.all.map fun name => (info name).inductiveVal!
  let recursors := first.all.map mkRecName
    ++ (List.range first.numNested).map fun i => (mkRecName first.name).appendIndexAfter (i + 1)
  let rename := renamed (first.all ++ blocks.flatMap (·.ctors) ++ recursors)
  let types := blocks.map fun type =>
    { name := own type.name, type := rename type.type
      ctors := type.ctors.map fun ctor => ⟨own ctor, rename (info ctor).type⟩ : InductiveType }
  let block : Guard.Block := { levels := first.levelParams, numParams := first.numParams, types }
  let .ok extended := admit env {} block.declaration | throw "refused"
  for name in recursors do
    let some made := extended.toKernelEnv.find? (own name) | throw s!"lacks {name}"
    unless Kernel.isDefEqGuarded extended {} made.type (rename (info name).type) do
      throw s!"has another {name}"
  return !block.isEvident env

/-- `Nat.rec`, but its rule for `succ` leaves out the induction hypothesis. -/
def lacksHypothesis (env : Environment) : Option RecursorVal := do
  let .recInfo recursor ← env.find? ``Nat.rec | none
  let rec shorten : Expr → Expr
    | .lam name type body info => .lam name type (shorten body) info
    | e => e.appFn!
  return { recursor with rules := recursor.rules.map fun rule =>
    if rule.ctor == ``Nat.succ then { rule with rhs := shorten rule.rhs } else rule }

def main (modules : List String) : IO Unit := do
  initSearchPath (← findSysroot)
  let env ← importModules (modules.map ({ module := ·.toName })).toArray {}
  let mut (types, reduced, faults) := (0, 0, #[])
  for module in env.header.moduleData do
    for info in module.constants do
      if let .inductInfo type := info then
        if type.all.head? == type.name && !type.isUnsafe then
          types := types + type.all.length
          match survey env type with
          | .ok wasReduced => reduced := reduced + wasReduced.toNat
          | .error fault => faults := faults.push s!"{type.name} {fault}"
  let damaged := (lacksHypothesis env).map fun recursor => (Guard.checkRules env [recursor]).isOk
  IO.println (json% { types: $types, reduced: $reduced, faults: $faults, damagedPasses: $damaged })
