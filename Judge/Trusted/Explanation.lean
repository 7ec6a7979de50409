import Judge.Trusted.Decision
import Judge.Trusted.Shape
import Lean.Meta.Sorry
import Lean.PrettyPrinter
import Lean.Util.ForEachExprWhere

/-! # What a verdict says to the checker, which puts it into words -/

open Lean

namespace Judge

/-- `proofs/judge.py` has the same cases. -/
inductive Reason
  | proved | missing | notImported | «sorry» | «axiom» | banned | kernel | tooDeep | changed
  | notLiteral | leansOnHole | ofTheSet
  deriving ToJson

structure Explanation where
  reason : Reason
  /-- From the theorem down to the constant at fault. -/
  path : List String := []
  detail : String := ""
  sorryLines : Array Nat := #[]
  expected : String := ""
  found : String := ""
  assumes : Array String := #[]
  uses : Array String := #[]
  helpers : Array String := #[]
  shapes : Array Nat := #[]
  deriving ToJson

structure Explainer where
  case : Case
  env : Environment
  /-- Makes the library's notation available. It is slow, and only some failures need it. -/
  loadNotation : IO Unit

private def display (name : Name) : String :=
  toString (privateToUserName ((unowned name).replacePrefix `theSet .anonymous))

/-- The set's own declarations go by their plain names, so `yours.` marks a student's. -/
private def signatureText (explainer : Explainer) (env : Environment) (name : Name) :
    IO String := do
  try
    let (text, _) ← (PrettyPrinter.ppSignature name).run'.toIO
      { fileName := "", fileMap := default } { env }
    let plain := (explainer.case.starter.declarations.keys).filter (!isGenerated ·)
    return (name :: plain).foldl (fun text name => text.replace (toString name) (display name))
      (text.fmt.pretty 88)
  catch _ => return ""

/-- The lines of the `sorry`s in the student's declarations `uses`. -/
private def sorryLines (submission : Export) (uses : Array Name) : IO (Array Nat) := do
  let lines ← IO.mkRef #[]
  for name in uses do
    let some declaration := submission.declaration? name | continue
    unless (submission.mentions name).contains ``sorryAx do continue
    for term in termsOf declaration do
      term.forEachWhere (·.isAppOfArity ``sorryAx 3) fun e => do
        if let some { module? := some place } := Meta.isLabeledSorry? e then
          lines.modify (·.push place.range.pos.line)
  return (← lines.get).qsort (· < ·)

private def explainFault (explainer : Explainer) (uses : Array Name) : Fault → IO Explanation
  | .missing => return { reason := .missing }
  | .notImported constant => return { reason := .notImported, path := [display constant] }
  | .notLiteral hole => return { reason := .notLiteral, path := [display hole] }
  | .leansOnHole assumed hole =>
    return { reason := .leansOnHole, path := [assumed, hole].map display }
  | .ofTheSet finding =>
    return { reason := .ofTheSet, path := finding.elim [] (·.path.map display) }
  | .restsOn { offence, path } =>
    let path := path.map display
    match offence with
    | .axiom => return { reason := .axiom, path }
    | .banned => return { reason := .banned, path }
    | .unsafe => return { reason := .kernel, path, detail := "it is unsafe or partial" }
    | .unknown => return { reason := .kernel, path, detail := "it is not declared" }
    | .sorry =>
      return { reason := .sorry, path, sorryLines := ← sorryLines explainer.case.submission uses }
  | .refused .deepRecursion => return { reason := .tooDeep }
  | .refused error => do
    explainer.loadNotation
    return { reason := .kernel, detail := ← (error.toMessageData {}).toString }
  | .changed name stated => do
    let explanation := { reason := .changed, path := [display name] }
    let some stated := stated | return explanation
    explainer.loadNotation
    let shown := `theSet ++ privateToUserName (unowned name)
    let declaration := .axiomDecl { stated with name := shown, isUnsafe := false }
    let .ok env := explainer.env.addDeclCore 0 0 declaration none (doCheck := false)
      | return explanation
    return { explanation with
      expected := ← signatureText explainer env shown, found := ← signatureText explainer env name }

def explain (explainer : Explainer) (verdict : Verdict) : IO Explanation := do
  let explanation ← match verdict.result with
    | .ok assumed =>
      let shapes := shapesOf explainer.case.starter explainer.case.submission verdict.uses
      pure { reason := .proved, assumes := assumed.map display, shapes }
    | .error fault => explainFault explainer verdict.uses fault
  return { explanation with
    uses := verdict.uses.map display, helpers := verdict.helpers.map display }

end Judge
