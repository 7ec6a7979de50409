import Judge.Tutor.Goals
import Judge.Untrusted.Outline

/-! # What the tutor says of a file. It runs beside the student's code, and never moves a mark. -/

open Lean

namespace Judge.Tutor

def help (file : Elaborated) (messages : Array Message) (_request : Json) : IO Json := do
  let unfinished := messages.any (·.severity matches .error)
    || file.constants.any fun info => (info.value? (allowOpaque := true)).any (·.hasSorry)
  return json% { goals : $(← if unfinished then openGoals file.trees else pure #[]) }

end Judge.Tutor
