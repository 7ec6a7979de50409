import Judge.Author.Starter

/-! # The slips of an author that show in a starter -/

open Lean Elab Meta

namespace Judge

/-- `engine/verification.py` has words for each. -/
inductive SlipKind
  | typo | closesItself | answersItself | ungraded | notAHole | unknownTactic | unknownAxiom
  | unknownBan
  deriving ToJson

structure Slip where
  kind : SlipKind
  name : String
  line : Nat := 0
  deriving ToJson

private def isLetter (name : Name) : Bool :=
  (name.toString.toList.drop 1).all fun c => c.isDigit || c == '\'' || isNumericSubscript c

/-- Lean makes a variable of a name that it does not know. That is meant for a letter that stands
for a type, or for an index in the type of another variable. -/
private def isMeant (declaration : LocalDecl) : MetaM Bool := do
  unless isLetter declaration.userName do return false
  let type ← whnf (← instantiateMVars declaration.type)
  if type.isSort then return !type.isProp
  (← getLCtx).anyM fun other => do
    return (← instantiateMVars other.type).containsFVar declaration.fvarId && !(← isProp other.type)

private def typos (file : Elaborated) : IO (Array Slip) := do
  let hints := file.trees.foldl (init := #[]) fun hints tree =>
    tree.foldInfo (init := hints) fun context info hints => Id.run do
      let .ofCustomInfo custom := info | hints
      (InlayHint.ofCustomInfo? custom).elim hints fun hint => hints.push (context, hint)
  hints.flatMapM fun (context, hint) => context.runMetaM hint.lctx do
    let .name label := hint.label | return #[]
    let names := ((label.replace "{" "" |>.replace "}" "").splitOn " ").toArray.map (·.toName)
    let slips ← (names.filterMap hint.lctx.findFromUserName?).filterM (not <$> isMeant ·)
    return slips.map fun slip =>
      { kind := .typo, name := toString slip.userName
        line := (file.fileMap.toPosition hint.position).line }

/-- Whether a claim holds by its form, whatever it is about. -/
private def holdsByForm (classical : Bool) (claim : Expr) : MetaM Bool := do
  let denies (p q : Expr) := withReducible (isDefEq (mkNot p) q)
  match_expr claim with
  | True => return true
  | Or p q => pure classical <&&> (denies p q <||> denies q p)
  | Exists _ predicate =>
    let .lam _ _ body _ := predicate | return false
    let some (_, left, right) := body.eq? | return false
    return left == .bvar 0 && !right.hasLooseBVar 0 || right == .bvar 0 && !left.hasLooseBVar 0
  | _ => return false

/-- The hole that a claim equates with something that the student could just copy into it. -/
private def bareHole? (starter : Starter) (claim : Expr) : Option Name := do
  let (left, right) ← claim.iff? <|> claim.eq?.map (·.2)
  [left, right].findSome? fun side => do
    let side := if claim.iff?.isSome then (side.eq?.elim side (·.2.1)) else side
    side.constName?.filter starter.gaps.contains

private def lintStatement (starter : Starter) (exercise : Exercise) (info : ConstantInfo) :
    MetaM (Option (SlipKind × Name)) :=
  forallTelescope info.type fun _ claim => do
    if ← holdsByForm (exercise.axioms.contains ``Classical.choice) claim then
      return some (.closesItself, info.name)
    let hole := (bareHole? starter claim).filter (!exercise.literals.contains ·)
    return hole.map (.answersItself, ·)

def Starter.lint (starter : Starter) (exercises : List Exercise) (gaps : List Nat) :
    IO (Array Slip) := do
  let file := starter.file
  let written := file.written
  let slip (kind : SlipKind) (name : Name) : Slip :=
    { kind, name := toString (privateToUserName name)
      line := (written.find? (·.1 == name)).elim 0 (·.2.pos.line) }
  let mut slips ← typos file
  let graded := starter.subjectOf (exercises.flatMap (·.theorems))
  for line in gaps do
    let around := written.filter fun (_, place) => place.pos.line ≤ line && line ≤ place.endPos.line
    unless around.any (graded.contains ·.1) do
      slips := slips.push { slip .ungraded (around[0]?.elim `example (·.1)) with line }
  let isTactic word := (Elaborated.tacticCategories file.env).any fun category =>
    (category.tables.leadingTable.get? (.mkSimple word)).isSome
  for exercise in exercises do
    let subject := starter.subjectOf exercise.theorems
    let missing kind (names : List Name) (isThere : Name → Bool) :=
      (names.filter (!isThere ·)).map (slip kind)
    slips := slips
      ++ missing .notAHole exercise.literals (subject.filter starter.gaps.contains).contains
      ++ missing .unknownAxiom exercise.axioms (file.env.find? · matches some (.axiomInfo _))
      ++ missing .unknownBan exercise.bans (file.env.contains ·)
      ++ (exercise.tactics.filter (!isTactic ·)).map ({ kind := .unknownTactic, name := · : Slip })
    for info in exercise.theorems.filterMap starter.find? do
      let (found, _) ← (lintStatement starter exercise info).run'.toIO
        { fileName := "", fileMap := file.fileMap } { env := file.env }
      slips := slips ++ found.toArray.map fun (kind, name) => slip kind name
  return slips

/-- Those of `names` that no module on the search path declares. -/
def undeclared (names : List Name) : IO (List Name) := do
  let mut left := names
  for file in ← (← searchPathRef.get).findAllWithExt "olean" do
    if left.isEmpty then break
    let (module, _) ← readModuleData file
    left := left.filter (!module.constNames.contains ·)
  return left

end Judge
