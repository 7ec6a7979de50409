import Judge.Tutor.Evaluate

/-!
# Small values at which a goal is false

The goal is read as a claim about all its variables, given all its hypotheses. A type is taken to be
ℚ, if ℚ has the instances that are asked of it.
-/

open Lean Meta

namespace Judge.Tutor

private structure Search where
  known : IO.Ref Known
  samples : IO.Ref (Std.HashMap Expr (List Expr))
  /-- The numbers to try, the plainest first. -/
  numbers : List Rat
  deadline : Nat

private def numeral (type : Expr) (value : Rat) : MetaM (List Expr) := do
  if type.isConstOf ``Rat then return [toExpr value]
  if type.isConstOf `Real then
    let cast ← synthInstance (.app (.const `RatCast [0]) type)
    return [mkApp3 (.const `Rat.cast [0]) type cast (toExpr value)]
  if value.den != 1 then return []
  if type.isConstOf ``Int then return [toExpr value.num]
  return if value < 0 then [] else [toExpr value.num.toNat]

/-- A stand-in for the proof of `claim`, if that is true. -/
private def Search.evidence (search : Search) (claim : Expr) : MetaM (List Expr) :=
  return if ← holds search.known claim then [.app (.const ``lcProof []) claim] else []

mutual

/-- Values of `type`, with constructors nested at most `depth` deep. -/
private partial def Search.build (search : Search) (depth : Nat) (type : Expr) :
    MetaM (List Expr) := do
  let type ← whnfR type
  if isNumeric type then return ← gather (numeral type) search.numbers
  if type.isProp then return [.const ``True [], .const ``False []]
  if type.isSort then return if ← isDefEq type (.sort 1) then [.const ``Rat []] else []
  if let .forallE name domain range _ := type then
    if range.hasLooseBVars then return []
    let constants := (← search.build depth range).take 4
    return (if domain == range then .bvar 0 :: constants else constants).map
      (.lam name domain · .default)
  let some (.inductInfo info) := (← getEnv).find? type.getAppFn.constName | return []
  if depth == 0 || info.numIndices > 0 then return []
  let all ← gather (fun constructor => search.fill (depth - 1)
    (mkAppN (.const constructor type.getAppFn.constLevels!) type.getAppArgs)) info.ctors
  return all.mergeSort (·.approxDepth ≤ ·.approxDepth) |>.take 16

private partial def Search.fill (search : Search) (depth : Nat) (partly : Expr) :
    MetaM (List Expr) := do
  let .forallE _ field _ _ ← whnfR (← inferType partly) | return [partly]
  let values ← if ← isProp field then search.evidence field else search.build depth field
  gather (fun value => search.fill depth (.app partly value)) (values.take 3)

end

private def Search.valuesOf (search : Search) (type : Expr) : MetaM (List Expr) := do
  if let some values := (← search.samples.get)[type]? then return values
  let values ← search.build 4 type
  search.samples.modify (·.insert type values)
  return values

/-- The value that the next hypothesis leaves a number, if it reads `x = …`. -/
private def Search.forced (search : Search) (type rest : Expr) : MetaM (Option (List Expr)) := do
  let .forallE _ hypothesis _ _ := rest | return none
  let some (_, a, b) := hypothesis.eq? | return none
  let other := if a == .bvar 0 then b else if b == .bvar 0 then a else .bvar 0
  if other.hasLooseBVars || !isNumeric type then return none
  numeral type (← number search.known other)

/-- A value for each of the `count` binders of `claim` that makes it false, among the first `width`
of each type, and what the claim then says. -/
private def Search.refute (search : Search) (width : Nat) :
    (count : Nat) → (claim : Expr) → MetaM (Option (List Expr × Expr))
  | count + 1, .forallE _ type rest binder => do
    checkSystem "tutor"
    if (← IO.monoMsNow) ≥ search.deadline then unsettled
    let values ←
      if binder.isInstImplicit && (← isClass? type).isSome then
        Option.toList <$> synthInstance? type
      else if ← isProp type then search.evidence type
      else if let some forced ← search.forced type rest then pure forced
      else List.take (if rest.hasLooseBVar 0 then width else 1) <$> search.valuesOf type
    let tryOne (value : Expr) : MetaM (Option (List Expr × Expr)) := do
      let found ← search.refute width count (rest.instantiateBetaRevRange 0 1 #[value])
      return found.map fun (others, said) => (value :: others, said)
    firstOf tryOne values
  | _, claim => return if ← holds search.known claim then none else some ([], claim)

/-- A value as constructors and fractions, which is fit only to be printed. -/
private partial def Search.plain (search : Search) (value : Expr) : MetaM Expr := withIncRecDepth do
  let type ← whnfR (← inferType value)
  if isNumeric type then return toExpr (← number search.known value)
  if type.isSort || value.isLambda || (← isProp type) then return value
  let whole ← whnf value
  if whole.isAppOfArity ``Fin.mk 3 then return ← search.plain (whole.getArg! 1)
  let some (constructor, parts) ← constructorApp? whole | unsettled
  let fields ← gather (fun field => return [← search.plain field])
    (parts.toList.drop constructor.numParams)
  return mkAppN (whole.getBoundedAppFn fields.length) fields.toArray

private def Search.describe (search : Search) : Expr → MetaM String
  | .lam _ _ (.bvar 0) _ => pure "fun x => x"
  | .lam _ _ body _ =>
    if body.hasLooseBVar 0 then unsettled else ("fun _ => " ++ ·) <$> search.describe body
  | value => do return (← shown (← search.plain value)).replace " / " "/"

/-- `wanted` after all that it mentions, so that a hypothesis is tested as early as it can be. -/
private partial def arrange (scope : LocalContext) (placed : Array FVarId) (wanted : FVarId) :
    Array FVarId :=
  match scope.find? wanted, placed.contains wanted with
  | some declaration, false =>
    let mentioned := scope.getFVarIds.filter declaration.type.containsFVar
    (mentioned.foldl (arrange scope) placed).push wanted
  | _, _ => placed

private partial def numeralsIn : Expr → List Rat
  | .lit (.natVal n) => if n > 2 then [n + 1, n, 2 * n, 1 / (n : Rat)] else []
  | mkApp5 (.const ``OfScientific.ofScientific _) _ _ (.lit (.natVal n)) _ (.lit (.natVal e)) =>
    [(n : Rat) / 10 ^ min e 20, (2 * n + 1 : Rat) / (2 * 10 ^ min e 20)]
  | .app f x | .forallE _ f x _ => numeralsIn f ++ numeralsIn x
  | _ => []

private def report (search : Search) (named : List (LocalDecl × Expr)) (said : Expr) :
    MetaM Json := do
  let values ← gather (fun (declaration, value) => do
    if value.isConstOf ``Rat || (← isProof value) || (← isClass? declaration.type).isSome then
      return []
    let name := declaration.userName.eraseMacroScopes.toString false
    return [toJson [name, ← search.describe value]]) named
  let isRelation := [``Eq, ``Ne, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt].any said.isAppOf
  let sides ← bounded (search.deadline + 20) 200 do
    unless isRelation do return none
    return some [← search.describe said.appFn!.appArg!, ← search.describe said.appArg!]
  return .mkObj [("values", toJson values), ("sides", toJson (sides.getD []))]

private def refuteAll (deadline : Nat) (target : Expr) : MetaM (Option Json) := do
  let plain (e : Expr) : MetaM Expr := do tidy (← zetaReduce e)
  let all ← gather (fun one => do
    if one.isLet then return []
    let type ← plain one.type
    return [LocalDecl.cdecl one.index one.fvarId one.userName type one.binderInfo .default])
    (← locals)
  let scope := all.foldl LocalContext.addDecl {}
  let proofs ← gather (fun one => return if ← isProp one.type then [one] else []) all
  let kinds ← gather (fun one => return if (← isClass? one.type).isSome then [one] else []) all
  let order := ((kinds ++ proofs ++ all).map (·.fvarId)).foldl (arrange scope) #[]
  let target ← plain target
  let claim := scope.mkForall (order.map .fvar) target
  if claim.hasSorry || claim.hasExprMVar || claim.hasFVar then return none
  let universes := (collectLevelParams {} claim).params.toList
  let claim := claim.instantiateLevelParams universes (universes.map fun _ => 0)
  let numbers := ([1, 0, 2, -1, 1 / 2, 3, -2] ++ ((numeralsIn claim).eraseDups.take 8)
    ++ [-1 / 2, 1 / 4, 3 / 4, 3 / 2, 4, 5, 10, 1 / 10, -3, 6, 7] : List Rat).eraseDups
  let search : Search := { known := ← IO.mkRef {}, samples := ← IO.mkRef {}, numbers, deadline }
  let widths := [1, 2, 3, 4, 5, 7, 10, 15, numbers.length]
  let some (values, said) ← firstOf (search.refute · order.size claim) widths | return none
  let matters (one : LocalDecl) := (target :: all.map (·.type)).any (·.containsFVar one.fvarId)
  let named := (order.toList.map scope.get!).zip values |>.filter (matters ·.1)
  report search (named.mergeSort (·.1.index ≤ ·.1.index)) said

/-- To `claim`, under the hypotheses that are in scope. A true claim uses up the `effort`. -/
def counterexample (deadline : Nat) (claim : Expr) (effort := 400) : MetaM (Option Json) :=
  bounded deadline effort do
    let target ← tidy claim
    unless ← isProp target do return none
    forallTelescope target fun _ conclusion => do
      let named := (← getLCtx).sanitizeNames.run' { options := {} }
      withLCtx' named (refuteAll deadline conclusion)

/-- Whether `claim` is false under the hypotheses that bear on its variables, directly or through
others. Only a contradiction among the rest could then prove it. -/
def isFalseByItself (deadline : Nat) (claim : Expr) : MetaM Bool := do
  let all ← locals
  let isSetting (one : LocalDecl) : MetaM Bool :=
    pure one.type.isSort <||> return (← isClass? one.type).isSome
  let values ← gather (fun one => return if ← isSetting one then [] else [one]) all
  let texts ← gather (fun one => return [(one.fvarId, ← tidy (← zetaReduce one.type))]) values
  let claim ← tidy (← zetaReduce claim)
  let grow (near : List FVarId) := (texts.filter fun (id, type) =>
    near.contains id || near.any type.containsFVar
      || texts.any fun (other, its) => near.contains other && its.containsFVar id).map (·.1)
  let near := values.length.repeat grow ((texts.map (·.1)).filter claim.containsFVar)
  if near.isEmpty || near.length == values.length then return false
  let isNeeded (one : LocalDecl) (kept : List FVarId) : Bool :=
    claim.containsFVar one.fvarId || texts.any fun (id, type) =>
      kept.contains id && type.containsFVar one.fvarId
  let types := (all.filter fun one => one.type.isSort && isNeeded one near).map (·.fvarId)
  let isKept (one : LocalDecl) := near.contains one.fvarId || isNeeded one near
    || !texts.any (·.1 == one.fvarId) && types.any one.type.containsFVar
  let scope := (all.filter (!isKept ·)).foldl (·.erase ·.fvarId) (← getLCtx)
  let instances := (← getLocalInstances).filter (scope.contains ·.fvar.fvarId!)
  Option.isSome <$> withLCtx scope instances (counterexample deadline claim 80)

end Judge.Tutor
