import Proofs.Judge.Replay
import Lean.Meta.Sorry
import Lean.PrettyPrinter
import Lean.Util.ForEachExprWhere

/-! # Judging the required theorems of one file -/

open Lean

namespace Judge

/-- The namespaces that the two exports are read into. Students see them in messages. -/
def studentSpace := `yours
def statementSpace := `theSet

/-- The verdict on one theorem. `reason` is `"proved"` or a reason of the result record. -/
structure Verdict where
  reason : String
  /-- From the theorem down to the constant at fault. -/
  path : List String := []
  detail : String := ""
  sorryLines : Array Nat := #[]
  expected : String := ""
  found : String := ""
  deriving ToJson

structure Case where
  library : Library
  statement : Export
  submission : Export
  /-- Makes the library's notation available. It is slow, and only a failure needs it. -/
  loadNotation : IO Unit

private def display (name : Name) : String :=
  toString (privateToUserName (name.replacePrefix studentSpace .anonymous))

private def signatureText (env : Environment) (name : Name) : IO String := do
  try
    let (text, _) ← (PrettyPrinter.ppSignature name).run'.toIO
      { fileName := "", fileMap := default } { env }
    let plainName := display (name.replacePrefix statementSpace .anonymous)
    return (text.fmt.pretty 88).replace (toString name) plainName
  catch _ => return ""

private def refusal (case : Case) : Kernel.Exception → IO Verdict
  | .deepRecursion => return { reason := "limit", detail := "depth" }
  | error => do
    case.loadNotation
    return { reason := "kernel", detail := ← (error.toMessageData {}).toString }

/-- The lines of the `sorry`s in the student's declarations beneath `root`. -/
private partial def sorryLines (submission : Export) (root : Name) : IO (Array Nat) := do
  let lines ← IO.mkRef #[]
  let seen ← IO.mkRef ({} : NameSet)
  let rec visit (name : Name) : IO Unit := do
    let some (.checkable declaration) := submission.find? name | return
    if (← seen.get).contains name then return
    seen.modify (·.insert name)
    for term in termsOf declaration do
      term.forEachWhere (·.isAppOfArity ``sorryAx 3) fun e => do
        if let some { module? := some place } := Meta.isLabeledSorry? e then
          lines.modify (·.push place.range.pos.line)
    (constantsIn (termsOf declaration)).forM visit
  visit root
  return (← lines.get).qsort (· < ·)

/-- Whether the kernel accepts `theorem fresh : stated := offered`. A student may have stated it for
all universes, and then it is tried in the two lowest. -/
private def proves (env : Environment) (stated : ConstantVal) (offered : ConstantInfo) : Bool :=
  let count := offered.levelParams.length
  [stated.levelParams.map .param, .replicate count .zero, .replicate count .one].eraseDups.any
    fun levels => Except.isOk <| kernelCheck env <|
      .thmDecl { stated with value := .const offered.name levels }

/-- The set's statement of `required`, with the definitions of its own added to the environment.
It compiled under the starter's imports, so a constant that is unknown here was not imported. -/
private def loadStatement (case : Case) (required : Name) :
    StateT Environment IO (Except Verdict ConstantVal) := do
  let declared := case.statement.claims.find? required >>= case.statement.find?
  let some (.checkable (.thmDecl stated)) := declared
    | throw <| .userError s!"the set's Lean file has no theorem {required}"
  let mentioned := constantsIn [stated.type]
  let unrestricted := { case.library with bans := [] }
  if let .error { offence, path } := audit unrestricted case.statement mentioned then
    if offence matches .unknown then return .error { reason := "import", path := path.map display }
    throw <| .userError s!"the statement of {required} rests on {path.getLast!}"
  let .ok env := replay case.statement mentioned (← get)
    | throw <| .userError s!"the kernel refuses the statement of {required}"
  set env
  return .ok stated.toConstantVal

def judge (case : Case) (required : Name) : StateT Environment IO Verdict := do
  let stated ← match ← loadStatement case required with
    | .ok stated => pure stated
    | .error verdict => return verdict
  let some name := case.submission.claims.find? required | return { reason := "theorem-missing" }
  let mut unfinished := none
  if let .error { offence, path } := audit case.library case.submission #[name] then
    let shown := path.map display
    match offence with
    | .banned => return { reason := "banned", path := shown }
    | .unsafe => return { reason := "kernel", path := shown, detail := "it is unsafe or partial" }
    | .unknown => return { reason := "kernel", path := shown, detail := "it is not declared" }
    | .axiom =>
      unless path.getLast? == ``sorryAx do return { reason := "axiom", path := shown }
      unfinished := some shown
  match replay case.submission #[name] (← get) with
  | .error error => return ← refusal case error
  | .ok env => set env
  let env ← get
  let some offered := env.toKernelEnv.find? name | return { reason := "theorem-missing" }
  unless proves env stated offered do
    case.loadNotation
    let .ok shown := kernelCheck env (.axiomDecl { stated with isUnsafe := false })
      | throw <| .userError s!"the kernel refuses the statement of {required}"
    return { reason := "statement-changed"
             expected := ← signatureText shown stated.name, found := ← signatureText env name }
  if let some path := unfinished then
    return { reason := "sorry", path, sorryLines := ← sorryLines case.submission name }
  return { reason := "proved" }

end Judge
