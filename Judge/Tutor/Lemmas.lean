import Judge.Tutor.Attempt
import Lean.Linter.Deprecated

/-!
# A lemma that closes the goal

`exact?` takes seconds to index a library. This reads only the modules where a course's lemmas
usually are, and compares each statement's outline with the goal.
-/

open Lean Meta

namespace Judge.Tutor

/-- How much of `goal` a lemma's conclusion spells out, unless the two differ. -/
private partial def likeness (pattern goal : Expr) : Option Nat := do
  let .const name _ := pattern.getAppFn | return 0
  guard (goal.isAppOfArity name pattern.getAppNumArgs)
  let some operands := operandsOf pattern | return 2
  guard (!(pattern.getArg! 0).isConst || operands.contains (pattern.getArg! 0)
    || pattern.getArg! 0 == goal.getArg! 0)
  guard (name != ``OfNat.ofNat || pattern.getArg! 1 == goal.getArg! 1)
  (operands.zip (← operandsOf goal)).foldlM (init := 1) fun sum (p, g) => (sum + ·) <$> likeness p g

private def facingLeft (claim : Expr) : Expr :=
  match claim with
  | mkApp4 (.const ``GE.ge levels) type order a b => mkApp4 (.const ``LE.le levels) type order b a
  | mkApp4 (.const ``GT.gt levels) type order a b => mkApp4 (.const ``LT.lt levels) type order b a
  | _ => claim

private structure Candidate where
  likeness : Nat
  info : ConstantInfo
  side : Nat

private def candidatesIn (goal : Expr) (found : Array Candidate) (constants : Array ConstantInfo) :
    Array Candidate :=
  constants.foldl (init := found) fun found info =>
    if !info matches .thmInfo _ then found else
      let conclusion := info.type.getForallBody
      let add found side pattern := match likeness (facingLeft pattern) goal with
        | some (n + 1) => if info.name.isInternalDetail then found else found.push ⟨n, info, side⟩
        | _ => found
      let found := add found 0 conclusion
      conclusion.iff?.elim found fun (p, q) => add (add found 1 q) 2 p

private def usualModules : List Name :=
  [`Mathlib.Algebra.Order.GroupWithZero, `Mathlib.Algebra.Order.Ring, `Mathlib.Algebra.Order.Field,
    `Mathlib.Algebra.Order.Group.Abs, `Mathlib.Algebra.Order.Group.Unbundled,
    `Mathlib.Algebra.Order.Monoid.Unbundled, `Mathlib.Algebra.Group.Basic,
    `Mathlib.Algebra.Group.Defs, `Mathlib.Algebra.GroupWithZero.Basic,
    `Mathlib.Algebra.GroupWithZero.Units.Basic, `Mathlib.Order.Defs]

private def modulesOfType : List (Name × List Name) :=
  [(``Nat, [`Init.Data.Nat.Basic, `Init.Data.Nat.Lemmas, `Init.Data.Nat.Div]),
    (``Int, [`Init.Data.Int.Lemmas, `Init.Data.Int.Order]), (``List, [`Init.Data.List.Lemmas])]

private def Rules.tryLemmas (rules : Rules) (goal : MVarId) (target : Expr)
    (groups : List (Array ConstantInfo)) : MetaM (Option String) := do
  let env ← getEnv
  let found := (groups.foldl (candidatesIn target) #[]).toList.filter fun one =>
    env.contains one.info.name && !Linter.isDeprecated env one.info.name
  let cost (one : Candidate) := one.info.name.getNumParts * 8 + one.info.type.getForallArity
  let ranked := found.mergeSort fun a b =>
    a.likeness > b.likeness || a.likeness == b.likeness && cost a ≤ cost b
  let known ← proofsAtHand
  firstOf (fun one => bounded rules.deadline 300 do
    let name := toString (← unresolveNameGlobal one.info.name)
    let law := mkConstWithFreshMVarLevels one.info.name >>= inferType
    let some term ← application name law (isDefEq · target) known (!isAboutWholes target) one.side
      | return none
    return (← rules.proofBy goal s!"exact {term}").map fun _ => term) (ranked.take 30)

/-- A term that proves the goal. The file's `own` theorems are tried with the course's. -/
def Rules.lemmaFor (rules : Rules) (own : Array ConstantInfo) (goal : MVarId) :
    MetaM (Option String) := do
  let target := facingLeft (← tidy (← goal.getType))
  let env ← getEnv
  let modules := (env.header.modules.zip env.header.moduleData).toList
  let among (wanted : Name → Bool) := (modules.filter (wanted ·.1.module)).map (·.2.constants)
  if let some term ← rules.tryLemmas goal target (own :: among (!isStockModule ·)) then return term
  if (← IO.monoMsNow) ≥ rules.deadline then return none
  let mentioned := constantsIn [target]
  let homes := (partsOf target).filterMap fun part => do
    guard (operandsOf part).isNone
    return env.header.modules[(← env.getModuleIdxFor? part.getAppFn.constName).toNat]!.module
  let near := usualModules ++ homes.eraseDups
    ++ (modulesOfType.filter (mentioned.contains ·.1)).flatMap (·.2)
  rules.tryLemmas goal target (among fun module => near.any (·.isPrefixOf module))

end Judge.Tutor
