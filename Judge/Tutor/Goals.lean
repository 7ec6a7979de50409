import Lean.Server.InfoUtils

/-! # The goal at each `sorry` -/

open Lean Elab

namespace Judge

structure OpenGoal where
  line : Nat
  goal : String
  deriving ToJson

private def goalAt (context : ContextInfo) : Info → Option (IO Format)
  | .ofTacticInfo info => do
    guard ([``Parser.Tactic.tacticSorry, ``Parser.Tactic.tacticAdmit].contains info.stx.getKind)
    return { context with mctx := info.mctxBefore }.ppGoals (info.goalsBefore.take 1)
  | .ofTermInfo info => do
    guard (info.stx.isOfKind ``Parser.Term.sorry)
    return context.runMetaM info.lctx do
      Meta.ppGoal (← Meta.mkFreshExprMVar (← Meta.inferType info.expr)).mvarId!
  | _ => none

def openGoals (trees : PersistentArray InfoTree) : IO (Array OpenGoal) := do
  let places := trees.foldl (init := #[]) fun places tree =>
    tree.foldInfo (init := places) fun context info places => Id.run do
      -- The tactic expands to the term, which must not be counted again.
      let .original (pos := position) .. := info.stx.getHeadInfo | places
      let some goal := goalAt context info | places
      places.push ((context.fileMap.toPosition position).line, goal)
  places.mapM fun (line, goal) => return { line, goal := (← goal).pretty 88 }

end Judge
