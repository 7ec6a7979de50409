import Lean.Meta.Tactic.Util
import Lean.Server.InfoUtils

/-! # The goals at a place in a file, and bounded work on them -/

open Lean Elab Meta

namespace Judge.Tutor

/-- Every loop here goes through these, so that the compiler makes one copy of it. -/
def gather {α β : Type} (step : α → MetaM (List β)) : List α → MetaM (List β)
  | [] => pure []
  | item :: rest => return (← step item) ++ (← gather step rest)

def firstOf {α β : Type} (step : α → MetaM (Option β)) : List α → MetaM (Option β)
  | [] => pure none
  | item :: rest => do
    if let some found ← step item then return found
    firstOf step rest

/-- Runs `work` and undoes it. It gives nothing if it fails, if it takes more than `thousands` of
heartbeats, or if the clock has passed `deadline`. -/
def bounded {α : Type} (deadline thousands : Nat) (work : MetaM (Option α)) : MetaM (Option α) := do
  let left := deadline - (← IO.monoMsNow)
  if left == 0 then return none
  let saved ← Meta.saveState
  let initHeartbeats ← IO.getNumHeartbeats
  -- A millisecond is some five thousand heartbeats.
  let maxHeartbeats := 1000 * min thousands (5 * left)
  let found ← withTheReader Core.Context ({ · with initHeartbeats, maxHeartbeats }) <|
    tryCatchRuntimeEx work fun _ => pure none
  saved.restore
  return found

structure Place where
  context : ContextInfo
  /-- The first is the one that the step was about. -/
  goals : MetaM (List MVarId)
  /-- The step as it is written. It is empty where a proof ends too soon. -/
  tactic : String := ""

/-- `work` sees the first goal's hypotheses, by the names that are shown. It starts no thread. -/
def Place.run {α : Type} (place : Place) (work : MVarId → List MVarId → MetaM (Option α)) :
    BaseIO (Option α) :=
  let options := place.context.options.setBool `Elab.async false |>.setBool `pp.beta true
    |>.setBool `debug.skipKernelTC true |>.set `maxRecDepth (512 : Nat)
    |>.set `synthInstance.maxHeartbeats (1000 : Nat) |>.set `exponentiation.threshold (64 : Nat)
  let env := place.context.env.unlockAsync
  let run := { place.context with options, env }.runMetaM {} do
    let goal :: others ← place.goals | return none
    let declaration ← goal.getDecl
    let named := declaration.lctx.sanitizeNames.run' { options }
    withLCtx named declaration.localInstances (work goal others)
  run.catchExceptions fun _ => pure none

def textOf (fileMap : FileMap) (stx : Syntax) : String :=
  stx.getRange?.elim "" fun range => String.Pos.Raw.extract fileMap.source range.start range.stop

def Place.word (place : Place) : String :=
  (place.tactic.takeWhile fun c => c.isAlphanum || c == '_' || c == '?' || c == '!').copy

def Place.ofTactic (context : ContextInfo) (info : TacticInfo) : Place :=
  { context := { context with mctx := info.mctxBefore }
    goals := pure info.goalsBefore, tactic := textOf context.fileMap info.stx }

def Place.ofTerm (context : ContextInfo) (info : TermInfo) (type : MetaM Expr) : Place where
  context
  tactic := "exact"
  goals := withLCtx' info.lctx do
    withLocalInstances (info.lctx.decls.toList.filterMap id) do
      return [(← mkFreshExprSyntheticOpaqueMVar (← type)).mvarId!]

def isWritten (stx : Syntax) : Bool := stx.getHeadInfo matches .original ..

/-- The goal at each `sorry`. The tactic expands to the term, which is not counted again. -/
def sorriesIn (tree : InfoTree) : Array (Syntax × Place) :=
  tree.foldInfo (init := #[]) fun context info found =>
    if !isWritten info.stx then found else
    match info, info.stx.getKind with
    | .ofTacticInfo step, ``Parser.Tactic.tacticSorry
    | .ofTacticInfo step, ``Parser.Tactic.tacticAdmit =>
      found.push (step.stx, .ofTactic context { step with goalsBefore := step.goalsBefore.take 1 })
    | .ofTermInfo term, ``Parser.Term.sorry =>
      found.push (term.stx, .ofTerm context term (inferType term.expr))
    | _, _ => found

private def didFail (info : TacticInfo) : Bool :=
  info.goalsBefore.head?.any fun goal =>
    let proof := (instantiateMVarsCore info.mctxAfter (.mvar goal)).1
    proof.hasExprMVar || proof.hasSorry

/-- The innermost tactic at `position`. After `<;>` it runs on many goals, and the first that it
left open counts. -/
def tacticAt (tree : InfoTree) (position : String.Pos.Raw) : Option (ContextInfo × TacticInfo) :=
  tree.foldInfo (init := none) fun context info found =>
    match info with
    | .ofTacticInfo step =>
      let isStep := isWritten step.stx && !step.goalsBefore.isEmpty && step.stx.getNumArgs > 0
        && ![nullKind, ``Parser.Tactic.tacticSeq, ``Parser.Tactic.tacticSeq1Indented,
          ``Parser.Term.byTactic, ``Parser.Term.byTactic'].contains step.stx.getKind
      let isSettled := found.any fun (_, last) =>
        last.stx.getRange? == step.stx.getRange? && didFail last
      if isStep && info.contains position && !isSettled then some (context, step) else found
    | _ => found

/-- The outermost term at `position` within `tactic` that was to prove something, such as the proof
of a `have` or of a line of `calc`. -/
def claimAt (tree : InfoTree) (position : String.Pos.Raw) (tactic : Syntax) : Option Place :=
  tree.foldInfo (init := none) fun context info found => found <|> do
    let .ofTermInfo term := info | none
    guard (isWritten term.stx && info.contains position)
    guard (tactic.getPos?.all fun start => info.pos?.any (start < ·))
    let place := Place.ofTerm context term (pure (← term.expectedType?))
    return { place with goals := do
      let goals ← place.goals
      let type ← instantiateMVars (← goals.head!.getType)
      return if !type.hasExprMVar && (← goals.head!.withContext (isProp type)) then goals else [] }

/-- A message without the goals that it prints, and those goals. -/
partial def splitGoals (context : Option MessageDataContext) (naming : NamingContext) :
    MessageData → StateM (Array (MessageDataContext × NamingContext × MVarId)) MessageData
  | .ofGoal goal => do
    if let some context := context then modify (·.push (context, naming, goal))
    return .nil
  | .withContext inner data => .withContext inner <$> splitGoals inner naming data
  | .withNamingContext inner data => .withNamingContext inner <$> splitGoals context inner data
  | .nest depth data => .nest depth <$> splitGoals context naming data
  | .group data => .group <$> splitGoals context naming data
  | .tagged tag data => .tagged tag <$> splitGoals context naming data
  | .compose a b => return .compose (← splitGoals context naming a) (← splitGoals context naming b)
  | .trace .. => pure .nil
  | other => pure other

def Place.ofPrinted (fileMap : FileMap)
    (printed : Array (MessageDataContext × NamingContext × MVarId)) : Option Place :=
  printed[0]?.map fun (context, naming, _) =>
    { goals := pure (printed.toList.map (·.2.2))
      context := {
        env := context.env, mctx := context.mctx, options := context.opts, fileMap
        currNamespace := naming.currNamespace, openDecls := naming.openDecls
        ngen := { namePrefix := `_tutor } } }

/-- What the student can see and name. -/
def locals : MetaM (List LocalDecl) :=
  return (← getLCtx).decls.toList.filterMap (·.filter (!·.isImplementationDetail))

/-- What is left of `room` once `e` is written out, with nothing shared. -/
private def roomAfter (room : Nat) (e : Expr) : Nat :=
  if room == 0 then 0 else match e with
    | .app a b | .lam _ a b _ | .forallE _ a b _ | .letE _ _ a b _ =>
      roomAfter (roomAfter (room - 1) a) b
    | .mdata _ a | .proj _ _ a => roomAfter (room - 1) a
    | _ => room - 1
termination_by structural e

/-- It refuses a term that is too large to walk through without counting heartbeats. -/
def tidy (e : Expr) : MetaM Expr := do
  let plain ← Core.betaReduce (← instantiateMVars e).consumeMData
  if roomAfter 50000 plain == 0 then failure else return plain

def shown (e : Expr) : MetaM String := return (← ppExpr e).pretty 1000

/-- Whether a module is Lean's or Mathlib's, and not the course's. -/
def isStockModule (module : Name) : Bool :=
  [`Init, `Std, `Lean, `Batteries, `Mathlib].contains module.getRoot

def isStock (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).any fun index => isStockModule env.header.modules[index.toNat]!.module

end Judge.Tutor
