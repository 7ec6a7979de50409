import Judge.Tutor.Place

/-!
# The truth of a claim that has no variables left

Arithmetic on ℕ, ℤ, ℚ and ℝ is done in exact fractions, and all else is unfolded. Whatever cannot be
settled so is an exception, never a guess.
-/

open Lean Meta

namespace Judge.Tutor

structure Known where
  numbers : Std.HashMap Expr Rat := {}
  usual : Std.HashMap Expr Bool := {}

def unsettled {α : Type} : MetaM α := failure

def isNumeric (type : Expr) : Bool := [``Nat, ``Int, ``Rat, `Real].any type.isConstOf

/-- Whether an operator is put together from Lean's and Mathlib's own instances alone, so that it
means what it seems to. A course's class may pass those on. -/
private partial def isMadeOfStock (e : Expr) : MetaM Bool := do
  if e.isLit || (← isProof e) then return true
  let .const name _ := e.getAppFn | return false
  let env ← getEnv
  if !isStock env name then
    let some field ← unfoldProjInst? e | return false
    return ← isMadeOfStock field
  if (← getConstInfo name).isCtor then return false
  let odd ← firstOf (fun part => return if ← isMadeOfStock part then none else some ())
    e.getAppArgs.toList
  return odd.isNone

private def isUsual (known : IO.Ref Known) (operator : Expr) : MetaM Bool := do
  if let some answer := (← known.get).usual[operator]? then return answer
  let answer ← isMadeOfStock operator
  known.modify fun all => { all with usual := all.usual.insert operator answer }
  return answer

private def power (base exponent : Rat) : Option Rat :=
  if exponent.den == 1 && exponent.num.natAbs * (base.num.natAbs * base.den).log2 ≤ 4096
    && exponent.num.natAbs ≤ 4096 then some (base ^ exponent.num) else none

/-- How many operands an operator takes, and what it does on the numbers of `type`. -/
private def operation (type : Name) (name : Name) : Option (Nat × (Rat → Rat → Option Rat)) :=
  let isWhole := type == ``Nat || type == ``Int
  let test (relation : Rat → Rat → Bool) :=
    some (2, fun a b => some (if relation a b then 1 else 0))
  match name.toString with
  | "HAdd.hAdd" => some (2, fun a b => some (a + b))
  | "HSub.hSub" => some (2, fun a b => some (if type == ``Nat && a < b then 0 else a - b))
  | "HMul.hMul" | "HSMul.hSMul" => some (2, fun a b => some (a * b))
  | "HDiv.hDiv" => some (2, fun a b => some (if isWhole then (a.num / b.num : Int) else a / b))
  | "HMod.hMod" => some (2, fun a b => if isWhole then some (a.num % b.num : Int) else none)
  | "HPow.hPow" => some (2, power)
  | "Max.max" => some (2, fun a b => some (if a ≤ b then b else a))
  | "Min.min" => some (2, fun a b => some (if a ≤ b then a else b))
  | "Neg.neg" => some (1, fun a _ => some (-a))
  | "Inv.inv" => some (1, fun a _ => some a⁻¹)
  | "abs" => some (1, fun a _ => some (if a < 0 then -a else a))
  | "Nat.cast" | "Int.cast" | "Rat.cast" | "NatCast.natCast" | "IntCast.intCast" | "Int.ofNat" =>
    some (1, fun a _ => some a)
  | "Nat.succ" => some (1, fun a _ => some (a + 1))
  | "OfNat.ofNat" | "Zero.zero" | "One.one" => some (0, fun _ _ => none)
  | "LE.le" => test (· ≤ ·)
  | "LT.lt" => test (· < ·)
  | _ => none

private def typeOf (e : Expr) : MetaM Expr := do whnfR (← inferType e)

/-- One step nearer to something that is known. -/
private def unfolded (e : Expr) : MetaM Expr := do
  checkSystem "tutor"
  let reduced ← whnfCore e
  if reduced != e then return reduced
  if let .proj name index value := e.getAppFn then
    let whole ← whnf value
    if whole != value then return mkAppN (.proj name index whole) e.getAppArgs
  let some next ← unfoldDefinition? e | unsettled
  return next

mutual

/-- The value of one of the usual operators. A comparison is 1 or 0. -/
private partial def operate (known : IO.Ref Known) (e type : Expr) : MetaM (Option Rat) := do
  let some (count, apply) := operation (type.constName?.getD .anonymous) e.getAppFn.constName
    | return none
  let arguments := e.getAppArgs
  let operands := (arguments.extract (arguments.size - count)).toList
  let types ← gather (fun operand => return [← typeOf operand]) operands
  let operator := e.getBoundedAppFn count
  unless types.all isNumeric do return none
  unless isStock (← getEnv) operator.constName || (← isUsual known operator) do return none
  match ← gather (fun operand => return [← number known operand]) operands with
  | [a, b] => (apply a b).elim unsettled (pure ∘ some)
  | [a] => return apply a 0
  | _ => if let some n := arguments[1]? >>= Expr.rawNatLit? then return some n
         else if e.isAppOf ``OfNat.ofNat then return none
         else return some (if e.isAppOf ``One.one then 1 else 0)

private partial def compute (known : IO.Ref Known) (e : Expr) : MetaM Rat := do
  if let some n := e.rawNatLit? then return n
  let arguments := e.getAppArgs
  if e.isAppOfArity ``ite 5 then
    return ← number known arguments[if ← holds known arguments[1]! then 3 else 4]!
  if e.isAppOfArity ``OfScientific.ofScientific 5 then
    if ← isUsual known (e.getBoundedAppFn 3) then
      let some scale := power 10 (← number known arguments[4]!) | unsettled
      let digits ← number known arguments[2]!
      return if arguments[3]!.isConstOf ``true then digits / scale else digits * scale
  if let some value ← operate known e (← typeOf e) then return value
  if e.isConstOf ``Nat.zero then return 0
  if e.isAppOfArity ``Int.negSucc 1 then return -1 - (← number known e.appArg!)
  if e.isAppOfArity ``Rat.mk' 4 then
    return (← number known arguments[0]!) / (← number known arguments[1]!)
  if let some value ← reduceNat? e then return ← number known value
  number known (← unfolded e)

partial def number (known : IO.Ref Known) (e : Expr) : MetaM Rat := withIncRecDepth do
  if let some value := (← known.get).numbers[e]? then return value
  let value ← compute known e
  if (value.num.natAbs * value.den).log2 > 4096 then unsettled
  known.modify fun all => { all with numbers := all.numbers.insert e value }
  return value

private partial def areEqual (known : IO.Ref Known) (a b : Expr) : MetaM Bool := withIncRecDepth do
  let type ← typeOf a
  if isNumeric type then return (← number known a) == (← number known b)
  if type.isProp then return (← holds known a) == (← holds known b)
  if ← isProp type then return true
  let some (left, these) ← constructorApp? (← whnf a) | unsettled
  let some (right, those) ← constructorApp? (← whnf b) | unsettled
  if left.name != right.name then return false
  let difference ← firstOf (fun (x, y) => return if ← areEqual known x y then none else some ())
    ((these.zip those).toList.drop left.numParams)
  return difference.isNone

partial def holds (known : IO.Ref Known) (claim : Expr) : MetaM Bool := withIncRecDepth do
  let holds := holds known
  match claim.getAppFn.constName, claim.getAppArgs.toList with
  | ``True, [] => return true
  | ``False, [] => return false
  | ``Not, [p] => not <$> holds p
  | ``And, [p, q] => holds p <&&> holds q
  | ``Or, [p, q] => holds p <||> holds q
  | ``Iff, [p, q] | ``Eq, [_, p, q] => areEqual known p q
  | ``Ne, [_, a, b] => not <$> areEqual known a b
  | ``GE.ge, _ | ``GT.gt, _ => holds (← unfolded claim)
  | _, _ =>
    if let .forallE _ premise conclusion _ := claim then
      if !conclusion.hasLooseBVars && (← isProp premise) then
        return ← (not <$> holds premise) <||> holds conclusion
    if let some value ← operate known claim (.sort 0) then return value == 1
    if let some decision ← synthInstance? (.app (.const ``Decidable []) claim) then
      let decided ← whnf decision
      if decided.hasSorry then unsettled
      if decided.isAppOf ``isTrue then return true
      if decided.isAppOf ``isFalse then return false
    holds (← unfolded claim)

end

end Judge.Tutor
