import Judge.Shared.Snapshot
import Judge.Trusted.Explanation
import Judge.Trusted.Header
import Judge.Trusted.Reader

/-!
# The trusted step

Every request starts from the snapshot's environment, so nothing of one file is there when the next
is judged, but for which parts of the library are clean. While one student edits one file, what the
kernel has said of it is not asked again.
-/

open Lean

namespace Judge

structure JudgeRequest where
  exercises : List Exercise
  /-- The exports of the set's starter, of the student's file and of the set's solution. -/
  starter : String
  submission : String
  reference : Option String
  /-- Whether another version of this file is likely to follow. -/
  keep : Bool
  /-- Whether Lean's kernel has not seen the file. The judge's then gives up where that would. -/
  shortcut : Bool
  deriving FromJson

/-- What is kept of the last version of a file. -/
structure Kept where
  starterText : String
  patience : Patience
  starter : Export
  reading : Reader.Reading
  entries : List (Declaration × Environment)

private def mostKept := 4

private def readOurs (text : String) : IO Export := do
  let .ok exported := readExport text | throw <| .userError "an export of the set's is unreadable"
  return exported

/-- For each exercise, an explanation for each of its theorems. -/
def judgeAll (snapshot : Snapshot) (cleared : Cleared) (files : IO.Ref (List Kept))
    (audited : IO.Ref Audited) (request : JudgeRequest) : IO (Array (List Explanation)) := do
  let forAll (explanation : Explanation) :=
    request.exercises.toArray.map (·.theorems.map fun _ => explanation)
  let patience : Patience := if !request.shortcut then {} else
    { heartbeats := (Core.getMaxHeartbeats {}).toUSize, depth := (maxRecDepth.get {}).toUSize }
  let (same, others) := (← files.get).partition fun kept =>
    kept.starterText == request.starter && kept.patience == patience
  match (same.head?.elim {} (·.reading) : Reader.Reading).again request.submission with
  | .error .tooDeep => return forAll { reason := .tooDeep }
  | .error (.malformed why) => return forAll { reason := .kernel, detail := s!"bad export: {why}" }
  | .ok reading =>
    let submission := reading.state.result
    let starter ← same.head?.elim (readOurs request.starter) (pure ·.starter)
    let reference ← request.reference.mapM readOurs
    let case := { library := snapshot.env, cleared, starter, submission, reference, patience }
    let ahead := same.head?.elim [] (·.entries)
    let (verdicts, { env, entries, .. }, nowAudited) :=
      decideAll case request.exercises ahead (← audited.swap {})
    audited.set nowAudited
    if request.keep then
      let kept :=
        { starterText := request.starter, patience, starter, reading, entries := entries.toList }
      files.set ((kept :: others).take mostKept)
    verdicts.mapM (·.mapM (explain { case, env, loadNotation := snapshot.runInitializers }))

/-- Answers `{"header": source}` itself, and any other request with `handle`. -/
def serve (handle : Json → IO Json) : IO Unit := do
  while let some request ← request? do
    match request.getObjValAs? String "header" with
    | .ok source => reply (toJson (← readHeader source))
    | .error _ => reply (← handle request)

end Judge
