import Judge.Shared.Snapshot
import Judge.Trusted.Explanation
import Judge.Trusted.Header
import Judge.Trusted.Reader

/-!
# The trusted step

Every request starts from the snapshot's environment, so nothing of one file is there when the next
is judged.
-/

open Lean

namespace Judge

structure JudgeRequest where
  exercises : List Exercise
  /-- The exports of the set's starter, of the student's file and of the set's solution. -/
  starter : String
  submission : String
  reference : Option String
  deriving FromJson

private def readOurs (text : String) : IO Export := do
  let .ok exported := readExport text | throw <| .userError "an export of the set's is unreadable"
  return exported

/-- For each exercise, an explanation for each of its theorems. -/
def judgeAll (snapshot : Snapshot) (cleared : Cleared) (request : JudgeRequest) :
    IO (Array (List Explanation)) := do
  let forAll (explanation : Explanation) :=
    request.exercises.toArray.map (·.theorems.map fun _ => explanation)
  match readExport request.submission with
  | .error .tooDeep => return forAll { reason := .tooDeep }
  | .error (.malformed why) => return forAll { reason := .kernel, detail := s!"bad export: {why}" }
  | .ok submission =>
    let starter ← readOurs request.starter
    let reference ← request.reference.mapM readOurs
    let case := { library := snapshot.env, cleared, starter, submission, reference }
    let (verdicts, env) := decideAll case request.exercises
    verdicts.mapM (·.mapM (explain { case, env, loadNotation := snapshot.runInitializers }))

/-- Answers `{"header": source}` itself, and any other request with `handle`. -/
def serve (handle : Json → IO Json) : IO Unit := do
  while let some request ← request? do
    match request.getObjValAs? String "header" with
    | .ok source => reply (toJson (← readHeader source))
    | .error _ => reply (← handle request)

end Judge
