import Judge.Tutor.Counterexample
import Judge.Tutor.Facts
import Judge.Tutor.Lemmas
import Lean.Elab.PreDefinition.Structural.Eqns

/-! # What a goal lacks. `proofs/lacks.py` has the words for each kind. -/

open Lean Elab Meta

namespace Judge.Tutor

structure Stuck where
  rules : Rules
  /-- The file's theorems above. -/
  own : Array ConstantInfo
  goal : MVarId
  target : Expr
  /-- The tactic that failed, if it is one that works from the hypotheses by itself. -/
  automation : Option String

/-- `closer` is a tactic that was seen to close the goal, once the terms are used as `kind` says. -/
private def lack (kind : String) (terms : List String) (closer := "") : Option Json :=
  some <| .mkObj [("kind", kind), ("terms", toJson terms), ("closer", closer)]

namespace Stuck

private def closer (stuck : Stuck) : Option String :=
  stuck.automation <|> if stuck.rules.allows "grind" then some "grind" else none

private def closedBy (stuck : Stuck) (kind : String) (terms : List String) (script : String) :
    MetaM (Option Json) :=
  return if ← stuck.rules.closes stuck.goal script then lack kind terms script else none

private def byLemma (stuck : Stuck) : MetaM (Option Json) := do
  let same ← firstOf (fun one => do
    if one.type != stuck.target then return none
    stuck.closedBy "lemma" [] s!"exact {← argument one.toExpr}") (← hypotheses)
  if same.isSome then return same
  return (← stuck.rules.lemmaFor stuck.own stuck.goal).bind (lack "lemma" [] s!"exact {·}")

private def byGrind (stuck : Stuck) : MetaM (Option Json) :=
  if stuck.automation.any (·.startsWith "grind") then pure none
  else stuck.closedBy "tactic" [] "grind"

private def byAbsurdity (stuck : Stuck) : MetaM (Option Json) :=
  firstOf (stuck.closedBy "tactic" []) ["contradiction", "omega"]

private def byIntro (stuck : Stuck) : MetaM (Option Json) := do
  let target := stuck.target
  unless stuck.rules.allows "intro" do return none
  unless (operandsOf target).isNone && (← whnf target).isForall do return none
  if isStock (← getEnv) target.getAppFn.constName then return none
  let names ← forallTelescope (← whnf target) fun variables _ => gather (fun one => do
    let name ← one.fvarId!.getUserName
    return [if name.hasMacroScopes then "" else toString name]) variables.toList
  let taken := (← locals).map (toString ·.userName)
  let free := ((List.range 40).map (s!"h{· + 1}")).filter (!taken.contains ·)
  let named := names.foldl (init := []) fun named name =>
    named ++ if name.isEmpty || taken.contains name then (free.filter (!named.contains ·)).take 1
      else [name]
  return lack "intro" named

/-- The uses of the course's and the file's own definitions. -/
private def definitions (stuck : Stuck) : MetaM (List Expr) := do
  let env ← getEnv
  return (partsOf stuck.target).eraseDups.filter fun part =>
    let name := part.getAppFn.constName
    (env.find? name).any (· matches .defnInfo _) && !isStock env name && !env.isProjectionFn name
      && !isInstanceCore env name

private def namesOf (uses : List Expr) : MetaM (List String) :=
  gather (fun name => return [toString (← unresolveNameGlobal name)])
    (uses.map (·.getAppFn.constName)).eraseDups

private def byUnfolding (stuck : Stuck) : MetaM (Option Json) := do
  let names ← namesOf (← stuck.definitions)
  if names.isEmpty then return none
  stuck.closedBy "unfold" names s!"grind [{", ".intercalate names}]"

private def byFacts (stuck : Stuck) (kind : String) (facts : List String) :
    MetaM (Option Json) := do
  let some closer := stuck.closer | return none
  return (← stuck.rules.missingAmong stuck.goal closer facts).bind (lack kind · closer)

private def byProducts (stuck : Stuck) : MetaM (Option Json) := do
  firstOf (stuck.byFacts "product") (← productsFor stuck.target)

private def byHypotheses (stuck : Stuck) : MetaM (Option Json) := do
  stuck.byFacts "hypothesis" (← instancesFor stuck.rules.deadline stuck.target)

/-- A hypothesis that is about a term of the goal, though it is not all that is missing. -/
private def towardsHypotheses (stuck : Stuck) : MetaM (Option Json) := do
  let facts ← instancesFor stuck.rules.deadline stuck.target
  let (_, stated@(_ :: _)) ← withFacts stuck.goal (facts.filter stuck.rules.allows) | return none
  return lack "hypothesis" ((stated.take 2).map (·.1))

/-- Whether the goal seems to turn on the value of `use`: it is false of some other value, or it is
an equation that has `use` on one side. -/
private def turnsOn (stuck : Stuck) (use : Expr) : MetaM Bool := do
  if let some (_, left, right) := stuck.target.eq? then
    if (partsOf left).contains use != (partsOf right).contains use then return true
  let general := Expr.forallE `value (← inferType use) (← kabstract stuck.target use) .default
  Option.isSome <$> counterexample stuck.rules.deadline general

/-- The goal has a function that recurses on a variable, and no hypothesis says what its value is.
A guess stands back if a theorem above is about the function, as that may be all that it takes. -/
private def byInduction (isGuess : Bool) (stuck : Stuck) : MetaM (Option Json) := do
  unless stuck.rules.allows "induction" do return none
  let env ← getEnv
  let (uses, known) := (← stuck.definitions, ← hypotheses)
  firstOf (fun use => do
    let name := use.getAppFn.constName
    let some recursion := Structural.eqnInfoExt.find? env name | return none
    let some counter := use.getAppArgs[recursion.recArgPos]?.filter Expr.isFVar | return none
    let mentions (type : Expr) := (constantsIn [type]).contains name
    if known.any (mentions ·.type) || isGuess && stuck.own.any (mentions ·.type) then return none
    let terms := [← shown counter] ++ (← namesOf [use])
    let script := s!"induction {terms.head!} <;> grind [{", ".intercalate (← namesOf uses)}]"
    let fits ← if isGuess then stuck.turnsOn use else stuck.rules.closes stuck.goal script
    return if fits then lack "induction" terms else none) uses

/-- The goal turns on a definition that no hypothesis mentions, and that does not recurse. -/
private def towardsUnfolding (stuck : Stuck) : MetaM (Option Json) := do
  let known ← hypotheses
  firstOf (fun use => do
    let name := use.getAppFn.constName
    if known.any (constantsIn [·.type] |>.contains name) then return none
    if (← isRecursiveDefinition name) || (← isProp use) || !(← stuck.turnsOn use) then return none
    let names ← namesOf [use]
    let script := s!"unfold {names.head!}"
    unless stuck.rules.allows script do return none
    return (← observing? (withoutModifyingState (perform stuck.goal script))).bind fun _ =>
      lack "unfold" names) (← stuck.definitions)

/-- What is seen to close the goal, or else what is likely to help. The second is quick to find, so
that is done while there is time. Without `isThorough`, only a lemma is looked for. -/
def lacks (stuck : Stuck) (isThorough : Bool) : MetaM (Option Json) := do
  let firstAmong := firstOf fun (way : Stuck → MetaM (Option Json)) =>
    bounded stuck.rules.deadline 5000 (way stuck)
  unless isThorough do return ← firstAmong [byLemma]
  let intro ← firstAmong [byIntro]
  -- `grind` introduces what it can see, but does not look behind a definition.
  unless intro.isNone || stuck.target.isForall && stuck.automation.any (·.startsWith "grind") do
    return (← firstAmong [byLemma]) <|> intro
  if ← isFalseByItself stuck.rules.deadline stuck.target then return ← firstAmong [byAbsurdity]
  let likely ← firstAmong [byInduction true, towardsHypotheses, towardsUnfolding]
  let sure ← firstAmong [byHypotheses, byGrind, byLemma, byUnfolding, byProducts, byInduction false]
  return sure <|> likely <|> intro

end Stuck

end Judge.Tutor
