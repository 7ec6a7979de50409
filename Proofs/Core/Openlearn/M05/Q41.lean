import Proofs.Core.Openlearn.Vocabulary

/-!
# GPT-2 gives each byte a character of its own

Show that `byteMap` is injective on the bytes, which is to say that it is a bijection onto its
image.

Useful: `unfold byteMap`, `by_cases`, `omega`, and `induction h` for a hypothesis `h : a < b`.

Banned: the tactic `decide`, which would try all 65536 pairs.
-/

open Toolkit Vocabulary

namespace Reference.M05.Q41 -- library only

abbrev Printable (b : ℕ) : Prop := 33 ≤ b ∧ b ≤ 126 ∨ 161 ≤ b ∧ b ≤ 172 ∨ 174 ≤ b ∧ b ≤ 255

/-- How many of the bytes below `b` are not printable. -/
def rank : ℕ → ℕ
  | 0 => 0
  | b + 1 => if Printable b then rank b else rank b + 1

def byteMap (b : ℕ) : ℕ := if Printable b then b else 256 + rank b

-- begin solution
theorem rank_lt_rank {a b : ℕ} (ha : ¬Printable a) (h : a < b) : rank a < rank b := by
  induction h with
  | refl =>
    rw [rank, if_neg ha]
    omega
  | step _ ih =>
    rw [rank]
    split <;> omega

-- end solution
theorem q41 (a b : ℕ) (ha : a < 256) (hb : b < 256) (h : byteMap a = byteMap b) : a = b := by
  -- begin solution
  unfold byteMap at h
  by_cases hpa : Printable a
  · by_cases hpb : Printable b
    · rwa [if_pos hpa, if_pos hpb] at h
    · have hclash : a = 256 + rank b := by rwa [if_pos hpa, if_neg hpb] at h
      omega
  · by_cases hpb : Printable b
    · have hclash : 256 + rank a = b := by rwa [if_neg hpa, if_pos hpb] at h
      omega
    · have hsame : 256 + rank a = 256 + rank b := by rwa [if_neg hpa, if_neg hpb] at h
      have hlt : a < b → rank a < rank b := rank_lt_rank hpa
      have hgt : b < a → rank b < rank a := rank_lt_rank hpb
      omega
  -- end solution

end Reference.M05.Q41 -- library only
