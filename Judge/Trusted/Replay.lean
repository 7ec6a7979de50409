import Judge.Trusted.Inductive

/-!
# Sending an export through the kernel

`Lean.Environment.replay` passes over unsafe constants and theorems that it seems to have already.
Here a declaration enters the environment in one way only: the kernel has checked it.
-/

open Lean

namespace Judge

/-- Adds the export's declarations beneath `roots`, each after those that it mentions. In a cycle
one of them comes too early, and the kernel refuses it. -/
def replay (exported : Export) (roots : Array Name) (env : Environment) :
    Except Kernel.Exception Environment := do
  let mut env := env
  let mut opened : NameHashSet := {}
  let mut stack : Array (Name ⊕ Declaration) := roots.map .inl
  while let some task := stack.back? do
    stack := stack.pop
    match task with
    | .inr declaration => env ← admit env declaration
    | .inl name =>
      let some (.checkable declaration mentions) := exported.find? name | continue
      let first :: _ := signaturesOf declaration | continue
      if opened.contains first.name || (env.toKernelEnv.find? name).isSome then continue
      opened := opened.insert first.name
      stack := stack.push (.inr declaration) ++ mentions.get.map .inl
  return env

end Judge
