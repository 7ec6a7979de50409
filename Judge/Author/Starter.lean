import Judge.Shared.Protocol
import Judge.Untrusted.Compile

/-!
# The export of a set's own file

It is made as a student's is, but in a process that sees only the author's text, so the judge
believes it.
-/

open Lean

namespace Judge

structure StarterRequest where
  source : String
  exercises : List Exercise
  /-- A line of each declaration that has a solution block. -/
  gaps : List Nat
  /-- Whether to look for the author's slips. -/
  lint : Bool
  deriving FromJson

structure Starter where
  file : Elaborated
  /-- The declarations that are left to the student, with the parts of them that have names. -/
  gaps : NameSet

def Starter.of (file : Elaborated) (lines : List Nat) : Starter :=
  let written := file.written
  let places := (written.map (·.2)).filter fun place =>
    lines.any fun line => place.pos.line ≤ line && line ≤ place.endPos.line
  -- A constructor that the starter gives is held, unless it is made of a structure's fields.
  let isGiven name := (file.env.find? name).any fun
    | .ctorInfo ctor => !isStructure file.env ctor.induct
    | _ => false
  let gaps := written.filter fun (name, part) =>
    !isGiven name && places.any fun place => !part.pos.lt place.pos && !place.endPos.lt part.endPos
  { file, gaps := .ofArray (gaps.map (·.1)) }

namespace Starter

def find? (starter : Starter) (name : Name) : Option ConstantInfo :=
  starter.file.env.constants.map₂.find? name <|>
    starter.file.constants.find? (privateToUserName? ·.name == name)

/-- The file's own constants that the statements of `theorems` are about, and the theorems. -/
def subjectOf (starter : Starter) (theorems : List Name) : Array Name :=
  let own := starter.file.env.constants.map₂
  let next name := (own.find? name).elim #[] fun info =>
    if info matches .thmInfo _ || starter.gaps.contains name then constantsIn [info.type]
    else mentionedBy info
  (reachable next (theorems.filterMap starter.find? |>.map (·.name)).toArray).filter own.contains

def write (starter : Starter) (exercises : List Exercise) : String :=
  let file := starter.file
  let library : NameSet := .ofArray (file.constants.flatMap mentionedBy)
  writeExport file.constants (exercises.flatMap (·.theorems)) do
    file.written.forM (Writer.declaration ·.1)
    for gap in starter.gaps do Writer.record .gap [← Writer.name gap]
    for constant in library do
      if let some index := file.env.getModuleIdxFor? constant then
        let module := file.env.header.modules[index.toNat]!.module
        Writer.record .origin [← Writer.name constant, ← Writer.name module]

end Starter

end Judge
