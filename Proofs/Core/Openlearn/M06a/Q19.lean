import Proofs.Core.Openlearn.Vocabulary

/-!
# A topological order rules out cycles

Show that a graph with a topological order has no cycle. `Acyclic edge` says `∀ v, ¬Path edge v v`.

Useful: `induction` on a path has the cases `single`, for one edge, and `cons`, for an edge and then
a path.
-/

open Toolkit Vocabulary

namespace Reference.M06a.Q19 -- library only

/-- Each node has a position of its own, and every edge points forwards. -/
def IsTopologicalOrder {V : Type} (edge : V → V → Prop) (position : V → ℕ) : Prop :=
  Function.Injective position ∧ ∀ u v, edge u v → position u < position v

theorem q19 {V : Type} (edge : V → V → Prop) (position : V → ℕ)
    (h : IsTopologicalOrder edge position) : Acyclic edge := by
  -- begin solution
  have hrises (u v : V) (path : Path edge u v) : position u < position v := by
    induction path with
    | single huv => exact h.2 _ _ huv
    | cons huv _ ih => exact Nat.lt_trans (h.2 _ _ huv) ih
  intro v cycle
  exact Nat.lt_irrefl _ (hrises v v cycle)
  -- end solution

end Reference.M06a.Q19 -- library only
