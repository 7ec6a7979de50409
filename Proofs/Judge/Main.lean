import Proofs.Judge.Compile
import Proofs.Judge.Server

/-! # The `judge` executable. The Python package is its only caller. -/

open Lean Judge

/-- Ends the process at once, without waiting for threads that the file left running. -/
def finish (report : Report) : IO Unit := do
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
    let cleared ← loadImage cleared
    let library : Library :=
      { env := snapshot.env.toKernelEnv, bans := bans.map (·.toName), cleared }
    serve fun request => do
      let request ← IO.ofExcept (fromJson? request)
      -- Only a fault of the set's statement is thrown.
      try toJson <$> judgeAll snapshot library request catch error => pure (toString error)
  | _ => throw <| .userError "judge is run by proofcheck"
