import Judge.Author.Report
import Judge.Trusted.Server

/-! # The `judge` executable. The Python package is its only caller. -/

open Lean Judge

/-- Answers one request, and ends without waiting for threads that a file left running. -/
def answerOnce {Request Answer : Type} [FromJson Request] [ToJson Answer]
    (handle : Request → IO Answer) : IO Unit := do
  let some request ← request? | return
  reply (toJson (← handle (← IO.ofExcept (fromJson? request))))
  IO.Process.forceExit 0

instance : ToJson Unit := ⟨fun _ => .null⟩

def loadForElaboration (folder : String) : IO Snapshot := do
  let snapshot ← Snapshot.load folder
  snapshot.runInitializers
  return snapshot

def main (arguments : List String) : IO Unit := do
  searchPathRef.set (← addSearchPathFromEnv [])
  match arguments with
  | ["snapshot", folder] => answerOnce (Snapshot.save folder)
  | ["clear", folder, file] => answerOnce fun (modules, bans) => do
    saveImage file (clearCommonTheorems (← Snapshot.load folder).env modules bans)
  | ["starter", folder] => answerOnce (reportStarter (← loadForElaboration folder))
  | ["undeclared"] => answerOnce undeclared
  | ["compile", folder] => answerOnce (compile (← loadForElaboration folder))
  | ["export", olean] => answerOnce (reportBuilt olean)
  | ["headers"] => serve fun _ => throw <| .userError "this process reads headers only"
  | ["serve", folder, cleared] =>
    let snapshot ← Snapshot.load folder
    let cleared ← loadImage cleared
    serve fun request => do toJson <$> judgeAll snapshot cleared (← IO.ofExcept (fromJson? request))
  | _ => throw <| .userError "judge is run by proofcheck"
