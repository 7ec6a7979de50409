import Judge.Tutor.Attempt

/-! # Facts that are at hand, but that a tactic does not think of -/

open Lean Meta

namespace Judge.Tutor

/-- The laws in a hypothesis, which may be behind a definition or in one half of an `∧`. -/
private def lawsIn (name : String) (type : Expr) : Nat → MetaM (List (String × Expr))
  | 0 => pure []
  | depth + 1 => do
    if (operandsOf type).isSome && !type.isAppOf ``And then return []
    let type ← whnf type
    if type.isForall then return [(name, type)]
    let some (p, q) := type.and? | return []
    return (← lawsIn s!"{name}.1" p depth) ++ (← lawsIn s!"{name}.2" q depth)

private def atomsOf (e : Expr) : List Expr := (partsOf e).filter (operandsOf · |>.isNone)

/-- Each general hypothesis, at the terms of the goal that it is about. -/
def instancesFor (deadline : Nat) (target : Expr) : MetaM (List String) := do
  let known ← hypotheses
  let laws ← gather (fun one => do lawsIn (← argument one.toExpr) one.type 3) known.reverse
  let fits (atom conclusion : Expr) : MetaM Bool := do
    let patterns := (atomsOf conclusion.headBeta).filter (·.hasExprMVar)
    let deepest :: _ := patterns.mergeSort (·.approxDepth ≥ ·.approxDepth) | return false
    unless deepest.getAppFn.constName == atom.getAppFn.constName do return false
    unless ← isDefEq deepest atom do return false
    let said ← tidy conclusion
    return !known.any (·.type == said)
  let proofs ← if laws.isEmpty then pure [] else proofsAtHand
  let found ← gather (fun (name, law) => gather (fun atom =>
    Option.toList <$> bounded deadline 100 (application name (pure law) (fits atom) proofs true))
    ((atomsOf target).eraseDups.take 24)) laws
  return (found.filter (!·.endsWith " _")).eraseDups.take 8

private structure Bound where
  name : String
  isStrict : Bool
  isSign : Bool

private def Bound.positive (bound : Bound) : String :=
  if bound.isSign then bound.name else s!"(sub_pos.2 {bound.name})"

private def Bound.weak (bound : Bound) : String :=
  if bound.isStrict then s!"(le_of_lt {bound.name})" else bound.name

private def Bound.nonnegative (bound : Bound) : String :=
  if bound.isSign then bound.weak else s!"(sub_nonneg.2 {bound.weak})"

private def product (a b : Bound) : String :=
  let (a, b) := if a.isSign && !b.isSign then (b, a) else (a, b)
  match a.isStrict && b.isStrict, b.isSign && !a.isSign with
  | true, true => s!"mul_lt_mul_of_pos_left {a.name} {b.name}"
  | false, true => s!"mul_le_mul_of_nonneg_left {a.weak} {b.weak}"
  | true, false => s!"mul_pos {a.positive} {b.positive}"
  | false, false => s!"mul_nonneg {a.nonnegative} {b.nonnegative}"

private def pairs {α : Type} : List α → List (α × α)
  | [] => []
  | a :: rest => rest.map (a, ·) ++ pairs rest

private def comparison (claim : Expr) : Option (Expr × Bool) :=
  match claim with
  | mkApp4 (.const ``LE.le _) _ _ low _ | mkApp4 (.const ``GE.ge _) _ _ _ low => some (low, false)
  | mkApp4 (.const ``LT.lt _) _ _ low _ | mkApp4 (.const ``GT.gt _) _ _ _ low => some (low, true)
  | _ => none

private def isNonlinear (e : Expr) : Bool :=
  e.isAppOf ``HPow.hPow || e.isAppOf ``HMul.hMul && (operandsOf e).any (·.all (·.nat?.isNone))

/-- The products of two inequalities, and then the squares too, by Mathlib's names for the laws. -/
def productsFor (target : Expr) : MetaM (List (List String)) := do
  let known ← hypotheses
  let parts := (target :: known.map (·.type)).flatMap partsOf
  unless parts.any isNonlinear && !target.isAppOf ``Eq do return []
  let bound (name : String) (claim : Expr) : List Bound :=
    if isAboutWholes claim != isAboutWholes target then [] else (comparison claim).toList.map
      fun (low, isStrict) => { name, isStrict, isSign := low.nat? == some 0 }
  let bounds ← gather (fun one => do
    if (comparison one.type).isNone && one.type.and?.isNone then return []
    let name ← argument one.toExpr
    let some (p, q) := one.type.and? | return bound name one.type
    return bound s!"{name}.2" q ++ bound s!"{name}.1" p) known
  let bounds := (bounds.take 5).reverse
  let squared := (partsOf target).filterMap fun part =>
    match part.getAppFn.constName, operandsOf part with
    | ``HPow.hPow, some [base, exponent] => if exponent.nat? == some 2 then some base else none
    | ``HMul.hMul, some [a, b] => if a == b then some a else none
    | _, _ => none
  let bases ← gather (fun base => return [← argument base]) (squared.eraseDups.take 3)
  let mixed := (pairs bases).flatMap fun (a, b) => [s!"({a} - {b})", s!"({a} + {b})"]
  let products := (pairs bounds).map fun (a, b) => product a b
  return [products, products ++ (bases ++ mixed).map (s!"sq_nonneg {·}")].eraseDups

/-- The goal with those of `facts` that Lean accepts, and the hypothesis that each became. -/
def withFacts (goal : MVarId) : List String → MetaM (MVarId × List (String × FVarId))
  | [] => pure (goal, [])
  | fact :: rest => do
    let some [next] ← observing? (perform goal s!"have _fact := {fact}") | withFacts goal rest
    let some stated := (← next.getDecl).lctx.lastDecl | failure
    let (last, others) ← withFacts next rest
    return (last, (fact, stated.fvarId) :: others)

/-- Those of `facts` that `closer` uses, if it closes the goal with them. -/
private def Rules.usedBy (rules : Rules) (goal : MVarId) (closer : String) (facts : List String) :
    MetaM (Option (List String)) := bounded rules.deadline 3000 do
  let (richer, stated) ← withFacts goal facts
  if stated.isEmpty then return none
  let some proof ← rules.proofBy richer closer | return none
  return some ((stated.filter (proof.containsFVar ·.2)).map (·.1))

private def Rules.trim (rules : Rules) (goal : MVarId) (closer : String) (needed : List String) :
    List String → MetaM (List String)
  | [] => pure needed
  | fact :: rest => do
    let isSpare := (← rules.usedBy goal closer (needed ++ rest)).isSome
    rules.trim goal closer (if isSpare then needed else needed ++ [fact]) rest

def script (facts : List String) (closer : String) : String :=
  "; ".intercalate (facts.map (s!"have := {·}") ++ [closer])

/-- A few of `facts` after which `closer` closes the goal. -/
def Rules.missingAmong (rules : Rules) (goal : MVarId) (closer : String) (facts : List String) :
    MetaM (Option (List String)) := do
  let some used@(_ :: _) ← rules.usedBy goal closer facts | return none
  let few ← if used.length ≤ 2 then pure used else rules.trim goal closer [] used.reverse
  -- The time that is left may be too short, and this is the run that the advice rests on.
  if few.length > 4 then return none
  let rules := { rules with deadline := rules.deadline + 150 }
  return if ← rules.closes goal (script few closer) then some few else none

end Judge.Tutor
