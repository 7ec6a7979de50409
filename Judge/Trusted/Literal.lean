import Judge.Trusted.Export
import Lean.Meta.Instances

/-!
# Plain values

"Find the answer" is no exercise if the answer may be the question, so some holes take only
numerals, constructors, signs and fractions.
-/

open Lean

namespace Judge.Literal

structure Context where
  env : Environment
  /-- The type of the hole, which the set fixed. -/
  type : Expr
  /-- Whether a constant is one that the student was free to define. -/
  isFree : Name → Bool

/-- The operations that write a value. Each comes with the number of its last arguments that are
values, where the others are types and instances. -/
def notations : List (Name × Nat) :=
  [(``OfNat.ofNat, 0), (``OfScientific.ofScientific, 3), (``Neg.neg, 1), (``HDiv.hDiv, 2),
    (``Char.ofNat, 1), (``List.toArray, 1), (``True, 0), (``False, 0)]

def isProof (env : Environment) (e : Expr) : Bool :=
  (Kernel.check env {} e >>= Kernel.check env {} >>= Kernel.whnf env {}).toOption.any (·.isProp)

mutual

partial def isPlain (context : Context) (e : Expr) : Bool :=
  let arguments := e.getAppArgs.toList
  e.isLit || isProof context.env e || Option.isSome do
    let head ← e.getAppFn.constName?
    if let .ctorInfo ctor ← context.env.toKernelEnv.find? head then
      guard <| arguments.length == ctor.numParams + ctor.numFields
      guard <| (arguments.drop ctor.numParams).all (isPlain context)
    else
      let (setting, values) := arguments.splitAt (arguments.length - (← notations.lookup head))
      guard <| setting.all (isInert context) && values.all (isPlain context)

/-- Whether a type or an instance is as Lean would find it, so that no value can hide in it. -/
partial def isInert (context : Context) (e : Expr) : Bool :=
  e.isLit || e.isSort || e.occurs context.type || isProof context.env e || Option.isSome do
    let head ← e.getAppFn.constName?
    let info ← context.env.toKernelEnv.find? head
    guard <| (notations.lookup head).isSome || !context.isFree head &&
      (info.type.getForallBody.isSort || Meta.isInstanceCore context.env head
        || (context.env.getProjectionFnInfo? head).any (·.fromClass)
        || head.getRoot == own .anonymous && e.isConst)
    guard <| e.getAppArgs.all (isInert context)

end

end Literal

def isLiteral (env : Environment) (hole : Name) (isFree : Name → Bool) : Bool :=
  if let some (.defnInfo val) := env.toKernelEnv.find? hole then
    Literal.isPlain { env, type := val.type, isFree } val.value
  else false

end Judge
