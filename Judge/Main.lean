import Judge.Author.Report
import Judge.Trusted.Server
import Judge.Untrusted.Nursery

/-! # The `judge` executable. The Python package is its only caller. -/

open Lean Judge

def answer {Request Answer : Type} [FromJson Request] [ToJson Answer]
    (handle : Request → IO Answer) (request : Json) : IO Unit := do
  reply (toJson (← handle (← IO.ofExcept (fromJson? request))))

/-- Answers one request, and ends without waiting for threads that a file left running. -/
def answerOnce {Request Answer : Type} [FromJson Request] [ToJson Answer]
    (handle : Request → IO Answer) : IO Unit := do
  let some request ← request? | return
  answer handle request
  IO.Process.forceExit 0

instance : ToJson Unit := ⟨fun _ => .null⟩

def load : List String → IO Snapshot
  | ["saved", folder] => Snapshot.load folder
  | "imports" :: modules => Snapshot.import (modules.map String.toName)
  | _ => throw <| .userError "judge is run by proofcheck"

def loadForElaboration (origin : List String) : IO Snapshot := do
  let snapshot ← load origin
  snapshot.runInitializers
  restLinters
  return snapshot

def main (arguments : List String) : IO Unit := do
  searchPathRef.set (← addSearchPathFromEnv [])
  match arguments with
  | ["snapshot", folder] => answerOnce (Snapshot.save folder)
  | ["clear", folder, file] => answerOnce fun (modules, bans) => do
    saveImage file (clearCommonTheorems (← Snapshot.load folder).env modules bans)
  | "starter" :: origin => answerOnce (reportStarter (← loadForElaboration origin))
  | ["undeclared"] => answerOnce undeclared
  | "compile" :: origin => answerOnce (compile (← loadForElaboration origin))
  | "fork" :: prctl :: filter :: origin =>
    let snapshot ← loadForElaboration origin
    let child := answerOnce fun (request : CompileRequest) => do
      Nursery.restartTasks (request.threads.getD 1).toUInt32
      compile snapshot request
    Nursery.run prctl.toNat! ((filter.splitOn ",").map String.toNat!) child
  | "keep" :: origin =>
    let handle := recompile (← loadForElaboration origin) (← IO.mkRef none)
    while let some request ← request? do answer handle request
  | ["export", olean] => answerOnce (reportBuilt olean)
  | ["headers"] => serve fun _ => throw <| .userError "this process reads headers only"
  | "serve" :: cleared :: origin =>
    let snapshot ← load origin
    let cleared ← if cleared.isEmpty then pure { bans := [], constants := {} } else loadImage cleared
    let handle := judgeAll snapshot cleared (← IO.mkRef {}) (← IO.mkRef {})
    serve fun request => do toJson <$> handle (← IO.ofExcept (fromJson? request))
  | _ => throw <| .userError "judge is run by proofcheck"
