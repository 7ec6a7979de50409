import Lean.Data.Json

/-! # One JSON request a line, one JSON reply a line -/

open Lean

namespace Judge

/-- Student code can write to standard output too, so a reply is marked, and starts a line. -/
def reply (answer : Json) : IO Unit := do
  let stdout ← IO.getStdout
  stdout.putStr s!"\nreply {answer.compress}\n"
  stdout.flush

/-- The next line of standard input, or nothing at its end. -/
def request? : IO (Option Json) := do
  let line ← (← IO.getStdin).getLine
  if line.isEmpty then return none else some <$> IO.ofExcept (Json.parse line)

/-- What one question asks of a file. -/
structure Exercise where
  theorems : List Name
  bans : List Name
  axioms : List Name
  /-- Holes that must be filled with a plain value. -/
  literals : List Name
  /-- Tactics that its proofs may not call. Only the untrusted step can see a tactic. -/
  tactics : List String
  deriving FromJson

end Judge
