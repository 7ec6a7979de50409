import Proofs.Judge.Header
import Proofs.Judge.Snapshot
import Proofs.Judge.Verdict

/-!
# The trusted step

One JSON request a line, one JSON reply a line. Every request starts from the snapshot's
environment, so nothing of one file is there when the next is judged.
-/

open Lean

namespace Judge

structure JudgeRequest where
  theorems : List String
  /-- The export of the set's starter file. -/
  statement : String
  submission : String
  deriving FromJson

def judgeAll (snapshot : Snapshot) (library : Library) (request : JudgeRequest) :
    IO (List Verdict) := do
  let .ok statement := readExport statementSpace request.statement
    | throw <| .userError "the export of the set's statement is unreadable"
  match readExport studentSpace request.submission with
  | .error .tooDeep => return request.theorems.map fun _ => { reason := "limit", detail := "depth" }
  | .error (.malformed why) =>
    return request.theorems.map fun _ => { reason := "kernel", detail := s!"bad export: {why}" }
  | .ok submission =>
    let case := { library, statement, submission, loadNotation := snapshot.runInitializers }
    (request.theorems.mapM (judge case ·.toName)).run' snapshot.env

/-- Student code can write to standard output too, so a reply is marked, and starts a line. -/
def reply (answer : Json) : IO Unit := do
  let stdout ← IO.getStdout
  stdout.putStr s!"\nreply {answer.compress}\n"
  stdout.flush

/-- The next line of standard input, or nothing at its end. -/
def request? : IO (Option Json) := do
  let line ← (← IO.getStdin).getLine
  if line.isEmpty then return none else some <$> IO.ofExcept (Json.parse line)

/-- Answers `{"header": source}` itself, and any other request with `handle`. -/
def serve (handle : Json → IO Json) : IO Unit := do
  while let some request ← request? do
    match request.getObjValAs? String "header" with
    | .ok source => reply (toJson (← readHeader source))
    | .error _ => reply (← handle request)

end Judge
