import Proofs.Core.Openlearn.Vocabulary

/-!
# A finite acyclic graph has a source

Show that a graph on `n > 0` nodes that has no cycle has a node with no edge coming in. `edge u v`
says that there is an edge from `u` to `v`, and `Acyclic edge` says `∀ v, ¬Path edge v v`.

Useful: `Path.single` and `Path.cons` make paths. `List.Nodup.length_le_of_subset` is the pigeonhole
principle, and `List.finRange n` lists the nodes.
-/

open Toolkit Vocabulary

namespace Reference.M06a.Q18 -- library only

theorem q18 (n : ℕ) (hn : 0 < n) (edge : Fin n → Fin n → Prop) (h : Acyclic edge) :
    ∃ v, ∀ u, ¬edge u v := by
  -- begin solution
  apply Classical.byContradiction
  intro hnone
  have hback : ∀ v, ∃ u, edge u v := by simpa using hnone
  -- After `k` steps back, the walk stands at `v` and has left `k` different nodes behind.
  have hwalk (k : ℕ) : ∃ v, ∃ left : List (Fin n),
      left.length = k ∧ left.Nodup ∧ ∀ w ∈ left, Path edge v w := by
    induction k with
    | zero => exact ⟨⟨0, hn⟩, [], by simp⟩
    | succ k ih =>
      obtain ⟨v, left, hlength, hnodup, hpaths⟩ := ih
      obtain ⟨u, huv⟩ := hback v
      have hnew : v ∉ left := fun hv => h v (hpaths v hv)
      refine ⟨u, v :: left, ?_, ?_, ?_⟩
      · rw [List.length_cons, hlength]
      · exact List.nodup_cons.2 ⟨hnew, hnodup⟩
      · exact List.forall_mem_cons.2 ⟨.single huv, fun w hw => .cons huv (hpaths w hw)⟩
  obtain ⟨_, left, hlength, hnodup, _⟩ := hwalk (n + 1)
  have hfit : left.length ≤ (List.finRange n).length :=
    hnodup.length_le_of_subset fun w _ => List.mem_finRange w
  rw [List.length_finRange] at hfit
  omega
  -- end solution

end Reference.M06a.Q18 -- library only
