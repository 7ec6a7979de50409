import Lean.Declaration
import Lean.Util.PtrSet

/-! # What a declaration mentions -/

open Lean

namespace Judge

private unsafe def collect (e : Expr) : StateM (PtrSet Expr × Array Name) Unit := do
  if (← get).1.contains e then return
  modify fun (seen, names) => (seen.insert e, names)
  match e with
  | .const name _ => found name
  | .proj structName _ x => found structName; collect x
  | .app f x | .lam _ f x _ | .forallE _ f x _ => collect f; collect x
  | .letE _ type value body _ => collect type; collect value; collect body
  | .mdata _ x => collect x
  | _ => pure ()
where found name := modify fun (seen, names) => (seen, names.push name)

/-- Unlike `Expr.getUsedConstants`, this counts the structure that a projection names. -/
def constantsIn (terms : List Expr) : Array Name :=
  unsafe ((terms.forM collect).run (mkPtrSet, #[])).2.2

def mentionedBy (info : ConstantInfo) : Array Name :=
  constantsIn (info.type :: (info.value? (allowOpaque := true)).toList) ++ match info with
    | .inductInfo type => (type.all ++ type.ctors).toArray
    | .ctorInfo ctor => #[ctor.induct]
    | .recInfo recursor => recursor.all.toArray
    | _ => #[]

/-- All that `next` leads to from `roots`, the roots included, nearest first. -/
def reachable (next : Name → Array Name) (roots : Array Name) : Array Name := Id.run do
  let mut found := #[]
  let mut seen : Std.HashSet Name := {}
  let mut layer := roots
  while !layer.isEmpty do
    let mut fresh := #[]
    for name in layer do
      unless seen.contains name do
        seen := seen.insert name
        fresh := fresh.push name
    found := found ++ fresh
    layer := fresh.flatMap next
  return found

end Judge
