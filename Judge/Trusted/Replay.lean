import Judge.Trusted.Inductive

/-!
# Sending an export through the kernel

`Lean.Environment.replay` passes over unsafe constants and theorems that it seems to have already.
Here a declaration enters the environment in one way only: the kernel has checked it.
-/

open Lean

namespace Judge

/-- An environment, with the declarations that were admitted to the library to make it. -/
structure Ledger where
  env : Environment
  patience : Patience := {}
  /-- Each declaration, and the environment that admitting it gave. -/
  entries : Array (Declaration × Environment) := #[]
  /-- How the ledger of an earlier version of the file went on from this very environment. -/
  ahead : List (Declaration × Environment) := []

/-- `admit` is a function, so it need not be called again on the same arguments. -/
def Ledger.admit (ledger : Ledger) (declaration : Declaration) :
    Except Kernel.Exception Ledger := do
  if let entry@(earlier, env) :: ahead := ledger.ahead then
    -- `==` passes over the names of variables, which messages show.
    if earlier == declaration && (termsOf earlier).isEqv (termsOf declaration) Expr.equal then
      return { ledger with env, entries := ledger.entries.push entry, ahead }
  let env ← Judge.admit ledger.env ledger.patience declaration
  return { ledger with env, entries := ledger.entries.push (declaration, env), ahead := [] }

/-- Adds the export's declarations beneath `roots`, each after those that it mentions. In a cycle
one of them comes too early, and the kernel refuses it. -/
def replay (exported : Export) (roots : Array Name) (ledger : Ledger) :
    Except Kernel.Exception Ledger := do
  let mut ledger := ledger
  let mut opened : NameHashSet := {}
  let mut stack : Array (Name ⊕ Declaration) := roots.map .inl
  while let some task := stack.back? do
    stack := stack.pop
    match task with
    | .inr declaration => ledger ← ledger.admit declaration
    | .inl name =>
      let some (.checkable declaration mentions) := exported.find? name | continue
      let first :: _ := signaturesOf declaration | continue
      if opened.contains first.name || (ledger.env.toKernelEnv.find? name).isSome then continue
      opened := opened.insert first.name
      stack := stack.push (.inr declaration) ++ mentions.get.map .inl
  return ledger

end Judge
