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

end Judge
