import Proofs.Core.Openlearn.Vocabulary

/-!
# A short hash must collide

Show that among 257 different byte strings, two have the same hash of 8 bits. `strings.Nodup` says
that the list has no repeats.

Useful: `List.Nodup.length_le_of_subset` is the pigeonhole principle, `List.range 256` lists the
numbers below 256, and `toNat` reads bits as a number, with `BitVec.isLt` and
`BitVec.eq_of_toNat_eq`. `List.pairwise_map` and `List.Pairwise.imp_of_mem` carry `Nodup` through
`List.map`.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q24 -- library only

theorem q24 (strings : List (List UInt8)) (hdifferent : strings.Nodup)
    (hcount : strings.length = 257) (hash : List UInt8 → BitVec 8) :
    ∃ s ∈ strings, ∃ t ∈ strings, s ≠ t ∧ hash s = hash t := by
  -- begin solution
  apply Classical.byContradiction
  intro hnone
  let values := strings.map fun s => (hash s).toNat
  have hnodup : values.Nodup :=
    List.pairwise_map.2 <| hdifferent.imp_of_mem fun hs ht hne heq =>
      hnone ⟨_, hs, _, ht, hne, BitVec.eq_of_toNat_eq heq⟩
  have hsmall : values ⊆ List.range 256 := by
    intro v hv
    obtain ⟨s, _, rfl⟩ := List.mem_map.1 hv
    exact List.mem_range.2 (hash s).isLt
  have hfit : values.length ≤ (List.range 256).length := hnodup.length_le_of_subset hsmall
  rw [List.length_map, List.length_range] at hfit
  omega
  -- end solution

end Reference.M05.Q24 -- library only
