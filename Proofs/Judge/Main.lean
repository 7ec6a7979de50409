import Proofs.Judge.Compile
import Proofs.Judge.Server

/-! # The `judge` executable. The Python package is its only caller. -/

open Lean Judge

/-- Student code can write to standard output too, so the report takes a line of its own, the last.
The process ends at once, without waiting for threads that the file left running. -/
def finish (report : Report) : IO Unit := do
  IO.println ""
  reply (toJson report)
  IO.Process.forceExit 0

def main : List String → IO Unit
  | "snapshot" :: folder :: modules => do
    searchPathRef.set (← addSearchPathFromEnv [])
    Snapshot.save folder (modules.map (·.toName))
  | "clear" :: snapshot :: file :: bans => do
    saveImage file (clearCommonTheorems (← Snapshot.load snapshot).env (bans.map (·.toName)))
  | ["compile", folder] => do
    searchPathRef.set (← addSearchPathFromEnv [])
    let snapshot ← Snapshot.load folder
    snapshot.runInitializers
    let some request ← request? | return
    finish (← compile snapshot (← IO.ofExcept (fromJson? request)))
  | "export" :: olean :: theorems => do finish (← reportBuilt olean theorems)
  | ["headers"] => serve fun _ => throw <| .userError "this process reads headers only"
  | "serve" :: folder :: cleared :: bans => do
    let snapshot ← Snapshot.load folder
    let library : Library :=
      { env := snapshot.env.toKernelEnv, bans := bans.map (·.toName), cleared := ← loadImage cleared }
    serve fun request => do
      return toJson (← judgeAll snapshot library (← IO.ofExcept (fromJson? request)))
  | _ => throw <| .userError "judge is run by proofcheck"
