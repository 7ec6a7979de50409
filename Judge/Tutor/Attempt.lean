import Judge.Shared.Dependencies
import Judge.Tutor.Place
import Lean.Elab.Tactic.Meta
import Lean.Util.CollectAxioms

/-! # Trying a step just as the student would type it, under the question's rules -/

open Lean Elab Meta

namespace Judge.Tutor

structure Rules where
  bans : List Name
  axioms : List Name
  /-- Whether a script names no banned tactic. -/
  allows : String → Bool
  deadline : Nat

/-- A ban or an axiom that `proof` rests on and may not. -/
def Rules.offence (rules : Rules) (proof : Expr) : MetaM (Option Name) := do
  let env ← getEnv
  let used := constantsIn [proof]
  -- Nothing can rest on what a later module declares.
  let rank name := (env.getModuleIdxFor? name).elim env.header.modules.size (·.toNat)
  let earliest := (rules.bans.map rank).min?
  let next name :=
    if earliest.any (· ≤ rank name) then (env.find? name).elim #[] mentionedBy else #[]
  let banned := (reachable next used).find? (rules.bans.contains <| privateToUserName ·)
  if banned.isSome then return banned.map privateToUserName
  let axioms ← gather (fun name => Array.toList <$> collectAxioms name) used.toList
  let refused := axioms.filter (!rules.axioms.contains ·)
  return refused.find? (· != ``sorryAx) <|> refused.head?

/-- The goals that `script` leaves. Any error of its is thrown. -/
def perform (goal : MVarId) (script : String) : MetaM (List MVarId) := do
  let .ok tactic := Parser.runParserCategory (← getEnv) `tactic s!"({script})" | failure
  Core.resetMessageLog
  let (left, _) ← runTactic goal tactic { errToSorry := false, declName? := `_tutor }
  if ← MonadLog.hasErrors then failure
  return left

/-- The proof, if `script` closes the goal within the rules. -/
def Rules.proofBy (rules : Rules) (goal : MVarId) (script : String) : MetaM (Option Expr) := do
  unless rules.allows script do return none
  unless (← perform goal script).isEmpty do return none
  let proof ← instantiateMVars (.mvar goal)
  return if proof.hasExprMVar || (← rules.offence proof).isSome then none else some proof

def Rules.closes (rules : Rules) (goal : MVarId) (script : String) : MetaM Bool :=
  Option.isSome <$> bounded rules.deadline 2000 (rules.proofBy goal script)

def hypotheses : MetaM (List LocalDecl) := do
  gather (fun one => do
    unless (← isProp one.type) && (← isClass? one.type).isNone do return []
    return [one.setType (← tidy one.type)]) (← locals).reverse

/-- The hypotheses, and the weaker things that a strict inequality among them says. -/
def proofsAtHand : MetaM (List Expr) := do
  let known := (← hypotheses).map (·.toExpr)
  let weaker ← gather (fun law => do
    let (name, _) :: _ ← resolveGlobalName law | return []
    gather (fun proof => Option.toList <$> observing? (withReducible (mkAppM name #[proof]))) known)
    [`le_of_lt, `ne_of_gt]
  return known ++ weaker

/-- A term as an argument. A hypothesis that has no name is called by what it says. -/
def argument (e : Expr) : MetaM String := do
  let text ← shown e
  if text.contains '✝' && (← isProof e) then return s!"‹{← shown (← inferType e)}›"
  return if text.contains ' ' || text.startsWith "-" then s!"({text})" else text

def isAboutWholes (claim : Expr) : Bool :=
  [``Eq, ``Ne, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt].any claim.isAppOf
    && [``Nat, ``Int].any (claim.getArg! 0).isConstOf

/-- Finds the instances and proofs among the holes. With `lenient`, a fact about whole numbers may
be left to `omega`. -/
private def discharge (known : List Expr) (lenient : Bool) : List Expr → MetaM Bool
  | [] => pure true
  | hole :: rest => do
    let type ← tidy (← inferType hole)
    if !(← instantiateMVars hole).isMVar then return ← discharge known lenient rest
    if (← isClass? type).isSome then
      let .some found ← trySynthInstance type | return ← discharge known lenient rest
      return ← isDefEq hole found <&&> discharge known lenient rest
    unless ← isProp type do return ← discharge known lenient rest
    let saved ← Meta.saveState
    let fitting ← firstOf (fun one => do
      if ← isDefEq hole one <&&> discharge known lenient rest then return some ()
      saved.restore
      return none) known
    pure fitting.isSome
      <||> (pure (lenient && isAboutWholes type) <&&> discharge known lenient rest)

/-- `head`, of the type `law`, with arguments at which its conclusion `fits` and its premises are
`known`. With `side` 1 or 2, it is an `↔` that is used in that direction. -/
def application (head : String) (law : MetaM Expr) (fits : Expr → MetaM Bool) (known : List Expr)
    (lenient : Bool) (side := 0) : MetaM (Option String) :=
    withNewMCtxDepth <| withReducibleAndInstances do
  let (holes, binders, conclusion) ← forallMetaTelescope (← law)
  let (premise, conclusion) ← match conclusion.iff?, side with
    | some (p, q), 1 | some (q, p), 2 => pure ([← mkFreshExprMVar p], q)
    | _, _ => pure ([], conclusion)
  unless ← fits conclusion <&&> discharge known lenient (holes.toList ++ premise) do
    return none
  let write (hole : Expr) : MetaM (List String) := do
    let value ← instantiateMVars hole
    if !value.isMVar then return [← argument value.eta]
    return [if ← isProof value then "(by omega)" else "_"]
  let explicit := (holes.zip binders).toList.filter (·.2.isExplicit) |>.map (·.1)
  let text := " ".intercalate (head :: (← gather write explicit))
  let [last] ← gather write premise | return text
  return if explicit.isEmpty then s!"{text}.{side} {last}" else s!"({text}).{side} {last}"

/-- The operands, if `e` is arithmetic or a comparison. -/
def operandsOf (e : Expr) : Option (List Expr) :=
  let last count := some (e.getAppArgs.toList.drop (e.getAppNumArgs - count))
  let name := e.getAppFn.constName
  if [``Eq, ``Ne, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt, ``And, ``Or, ``Iff, ``HAdd.hAdd, ``HSub.hSub,
    ``HMul.hMul, ``HDiv.hDiv, ``HMod.hMod, ``HPow.hPow, ``HSMul.hSMul, ``HAppend.hAppend].contains
    name then last 2
  else if [``Not, ``Neg.neg, ``Inv.inv].contains name then last 1
  else if name == ``OfNat.ofNat then some []
  else none

/-- Every application in `e` that is outside all binders, the outer ones first. -/
partial def partsOf (e : Expr) : List Expr :=
  if e.isApp then e :: ((operandsOf e).getD e.getAppArgs.toList).flatMap partsOf else []

end Judge.Tutor
