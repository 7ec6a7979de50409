import Judge.Shared.Protocol
import Judge.Trusted.Holding
import Judge.Trusted.Literal

/-!
# The decision

Which of a file's required theorems are proved. This is a pure function of the library and the
exports, and `Judge.Trusted.Explanation` has no say in it.
-/

open Lean

namespace Judge

structure Case where
  library : Environment
  cleared : Cleared
  starter : Export
  submission : Export
  /-- The set's own solution. It matters only to a proof that would be refused as `leansOnHole`. -/
  reference : Option Export
  patience : Patience

structure Verdict where
  /-- The theorems of earlier questions that it takes on trust, or why it is not proved. -/
  result : Except Fault (Array Name)
  /-- The student's declarations that it rests on, short of earlier questions' proved theorems. -/
  uses : Array Name
  /-- Those of them that were written for this question, if it bans a tactic. -/
  helpers : Array Name

/-- A theorem of an earlier question. -/
structure Earlier where
  stated : Name
  offered : Name
  isProved : Bool

/-- The library constants that were found to rest on nothing that a policy forbids. That is true of
the library alone, whichever file led to them. -/
abbrev Audited := Std.HashMap Policy NameHashSet

structure Progress where
  holding : Holding
  cleared : Audited

abbrev M := ReaderT Case (EStateM Fault Progress)

instance : MonadLift HoldM M where
  monadLift step _ progress := match step progress.holding with
    | .ok value holding => .ok value { progress with holding }
    | .error fault holding => .error fault { progress with holding }

def succeeds (step : M Unit) : M Bool := try step; return true catch _ => return false

def Exercise.policy (exercise : Exercise) : Policy :=
  { axioms := exercise.axioms, bans := exercise.bans }

/-- Those of the starter's axioms that the question allows. -/
def ownAxioms (starter : Export) (exercise : Exercise) : Array Name :=
  (exercise.axioms.map own).toArray.filter (starter.declaration? · matches some (.axiomDecl _))

/-- The nearest forbidden constant beneath `roots`, with `assumed` taken on trust. -/
def offenceBeneath (exercise : Exercise) (roots : Array Name) (assumed : Array Name := #[]) :
    M (Option Finding) := do
  let { library, cleared, starter, .. } ← read
  let policy := exercise.policy
  let known := (← getThe Progress).cleared.getD policy {}
  let usual := cleared.holdsUnder policy
  let auditor : Auditor := {
    library := library.toKernelEnv, policy
    isCleared name := known.contains name || usual && cleared.constants.contains name
    assumptions := assumed ++ ownAxioms starter exercise
    ownBans := (exercise.bans.map own).filter (starter.find? · |>.isSome) }
  match auditor.audit ((← getThe Progress).holding.submission.assuming assumed) roots with
  | .error finding => return finding
  | .ok reached =>
    let reached := reached.filter (library.toKernelEnv.find? · |>.isSome)
    modifyThe Progress fun progress => { progress with
      cleared := progress.cleared.alter policy fun known =>
        some ((known.getD {}).insertMany reached) }
    return none

/-- The file's imports must give a statement the very constants that the starter's gave it. -/
def requireOrigins (meaning : Array Name) : M Unit := do
  let { library, starter, .. } ← read
  for constant in meaning.filter (starter.find? · |>.isNone) do
    let some info := library.toKernelEnv.find? constant | throw (.notImported constant)
    let module := (library.getModuleIdxFor? constant).bind (library.header.modules[·.toNat]?)
    -- Lean proves some lemmas again in each module that needs them.
    unless info matches .thmInfo _ || module.map (·.module) == starter.origins.find? constant do
      throw (.notImported constant)

/-- The earlier theorems that `root` uses, among those that are `wanted` and are unchanged. -/
def earlierBeneath (earlier : Array Earlier) (wanted : Earlier → Bool) (root : Name) :
    M (Array Earlier) := do
  let { starter, submission, .. } ← read
  let all := submission.beneath #[root]
  let unchanged ← (earlier.filter fun other => wanted other && all.contains other.offered).filterM
    fun other => succeeds (requireOrigins (starter.meaningOf other.stated) *> hold other.stated)
      <&&> return (← getThe Progress).holding.isExact other.stated
  let nearest := submission.beneath #[root] fun name => unchanged.any (·.offered == name)
  return unchanged.filter (nearest.contains ·.offered)

def holesOf (starter : Export) (theorems : Array Earlier) : Array Name :=
  (reachable starter.heldMentions (theorems.map (·.stated))).filter starter.isHole

def allHold (holding : Holding) (names : Array Name) : Bool :=
  (names.forM hold).run holding matches .ok ..

/--
What `root`, the proof of `stated`, may take on trust, besides the unproved theorems `assumed`.

A student can fill a hole so that a theorem about it is false, and anything would follow from it. So
either the proof must hold whatever the holes are, or they must be filled as the set fills them.
-/
def safeAssumptions (earlier assumed : Array Earlier) (stated root : Name) : M (Array Name) := do
  let { library, starter, submission, reference, patience, .. } ← read
  let some doubtful := assumed.find? fun other => !(holesOf starter #[other]).isEmpty
    | return assumed.map (·.offered)
  let used ← earlierBeneath earlier (fun _ => true) root
  let abstracted := used.map (·.offered) ++ holesOf starter used
  let abstract :=
    { starter, submission := submission.assuming abstracted, env := library, patience }
  if allHold abstract ((used.map (·.stated)).push stated) then return abstracted
  let env := (← getThe Progress).holding.env
  if reference.any (allHold { starter := ·, submission, env } (assumed.map (·.stated))) then
    return assumed.map (·.offered)
  throw (.leansOnHole doubtful.offered (holesOf starter #[doubtful])[0]!)

/-- The unproved theorems that the proof of `required` assumes. -/
def decide (exercise : Exercise) (earlier : Array Earlier) (required : Name) : M (Array Name) := do
  let { starter, submission, .. } ← read
  let some stated := starter.claims.find? required | throw (.ofTheSet none)
  let meaning := starter.meaningOf stated
  requireOrigins meaning
  let (held, imported) := meaning.partition (starter.find? · |>.isSome)
  if let some finding ← offenceBeneath exercise imported then throw (.ofTheSet finding)
  for name in held do
    if starter.declaration? name matches some (.axiomDecl _) then
      unless (ownAxioms starter exercise).contains name do
        throw (.ofTheSet (some { offence := .axiom, path := [name] }))
  let some offered := submission.claims.find? required | throw .missing
  let assumed ← earlierBeneath earlier (!·.isProved) offered
  -- Before the kernel sees the proof, as an axiom can make it run compiled code.
  let early ← offenceBeneath exercise #[offered] (assumed.map (·.offered))
  if let some finding := early.filter (!·.offence matches .sorry) then throw (.restsOn finding)
  replayBeneath offered
  hold stated
  let holding := (← getThe Progress).holding
  -- The proof need not mention all that the statement is about, but is judged with all of it.
  let roots := #[offered] ++ held.map holding.counterpartName
  for name in ownAxioms starter exercise do
    if (holding.submission.beneath roots).contains name then
      requireOrigins (starter.meaningOf name)
      hold name
  let trusted ← try safeAssumptions earlier assumed stated offered catch fault =>
    throw (early.elim fault .restsOn)
  if let some finding ← offenceBeneath exercise roots trusted then throw (.restsOn finding)
  let isFree name :=
    (submission.find? name).isSome && (!meaning.contains name || starter.isOpen name)
  for hole in exercise.literals.map own do
    if meaning.contains hole && !isLiteral holding.env hole isFree then throw (.notLiteral hole)
  return assumed.map (·.offered)

/-- The declarations beneath `offered` that are neither the set's nor an earlier question's. -/
def helpersOf (earlier : Array Earlier) (offered : Name) : M (Array Name) := do
  let { starter, submission, .. } ← read
  let answered := earlier.map (·.stated) ++ holesOf starter earlier
  let others ← (submission.beneath #[offered]).filterM fun name =>
    pure (name != offered && !isGenerated name && (starter.find? name).isSome
      && (answered.contains name || !starter.gaps.contains name)) <&&> succeeds (hold name)
  return (submission.beneath #[offered] others.contains).filter (!others.contains ·)

def verdictOn (exercise : Exercise) (earlier : Array Earlier) (required : Name) : M Verdict := do
  let { starter, submission, .. } ← read
  let result ← try .ok <$> decide exercise earlier required catch fault => pure (.error fault)
  let offered := (submission.claims.find? required).toArray
  let about := (starter.claims.find? required).elim #[] starter.meaningOf
  let settled name := earlier.any fun other => other.offered == name &&
    (other.isProved || (result.toOption.getD #[]).contains name)
  let helpers ← if exercise.tactics.isEmpty then pure #[] else offered.flatMapM (helpersOf earlier)
  let uses := (submission.beneath (offered ++ about) settled).filter (!settled ·)
  return { result, uses, helpers }

/-- A verdict for each theorem of each exercise, and what was found on the way to them.
`ahead` is nothing, or the entries of a ledger that began with the same library and patience. -/
def decideAll (case : Case) (exercises : List Exercise) (ahead : List (Declaration × Environment))
    (cleared : Audited) : Array (List Verdict) × Ledger × Audited :=
  let { library, starter, submission, patience, .. } := case
  let all : M (Array (List Verdict)) := do
    let mut earlier := #[]
    let mut verdicts := #[]
    for exercise in exercises do
      let reached ← exercise.theorems.mapM (verdictOn exercise earlier)
      verdicts := verdicts.push reached
      for required in exercise.theorems, verdict in reached do
        if let (some stated, some offered) :=
            (starter.claims.find? required, submission.claims.find? required) then
          if starter.declaration? stated matches some (.thmDecl _) then
            earlier := earlier.push { stated, offered, isProved := verdict.result.isOk }
    return verdicts
  let holding := { starter, submission, env := library, patience, ahead }
  match all.run case |>.run { holding, cleared } with
  | .ok verdicts progress => (verdicts, progress.holding.toLedger, progress.cleared)
  | .error _ _ => (#[], { env := library }, {})

end Judge
