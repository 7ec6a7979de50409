import Judge.Author.Lint

/-! # What the checker is told of a set's own file -/

open Lean

namespace Judge

structure StarterReport extends Report where
  /-- What a student's export must hold: the theorems, and all of the file's that they are about. -/
  wanted : Array Name
  slips : Array Slip
  deriving ToJson

def reportStarter (snapshot : Snapshot) (request : StarterRequest) : IO StarterReport := do
  let file ← elaborate snapshot request.source
  let starter := Starter.of file request.gaps
  let theorems := request.exercises.flatMap (·.theorems)
  let subject := (starter.subjectOf theorems).filter (!·.hasMacroScopes) |>.map privateToUserName
  return {
    passages := ← file.outline (withCalls := false)
    help := ← Tutor.help file file.messages .null
    «export» := starter.write request.exercises
    wanted := (theorems ++ subject.toList).eraseDups.toArray
    slips := ← if request.lint then starter.lint request.exercises request.gaps else pure #[] }

end Judge
