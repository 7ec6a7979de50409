import Lean.Expr

/-!
# The export format

An export is all that crosses from the untrusted step to the judge. It is a run of natural numbers,
in decimal, each followed by a space. A record starts with its `Tag`. Names, levels and terms are
numbered as they appear, and a record can mention only earlier ones, so no term can be cyclic.
Name 0 is the anonymous name and level 0 is zero. A list, or the code points of a string, follows
its length.
-/

namespace Judge

inductive Tag
  | nameStr | nameNum
  | levelSucc | levelMax | levelIMax | levelParam
  | bvar | sort | libraryConst | ownConst | app | lam | forallE | letE | natLit | strLit | proj
  | theoremDecl | definitionDecl | opaqueDecl | inductiveDecl | axiomDecl | unsafeDecl
  /-- A required theorem, and the declaration that is offered for it. -/
  | claim
  /-- In a starter's export: a declaration that is left to the student. -/
  | gap
  /-- In a starter's export: a library constant, and the module that it comes from. -/
  | origin
  deriving DecidableEq

def binderInfos : Array Lean.BinderInfo := #[.default, .implicit, .strictImplicit, .instImplicit]

end Judge
