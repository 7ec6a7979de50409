import Proofs.Core.Openlearn.Vocabulary

/-!
# The word error rate is not a metric

Give two sentences that are not empty, and their word error rates in both directions. Show that your
values are right, and that they break the symmetry that a metric must have. Saying why in words is
left to paper.

The four definitions take plain values, such as `["good", "day"]` and `3 / 4`.

Useful: `simp [wer, edits, first, second]` counts the edits, and `decide +kernel` or `grind`
compares fractions.
-/

open Toolkit Vocabulary

namespace Reference.M12.Q24 -- library only

/-- The least number of substitutions, deletions and insertions between two lists of words. -/
def edits : List String → List String → ℕ
  | [], hypothesis => hypothesis.length
  | reference, [] => reference.length
  | r :: reference, h :: hypothesis =>
    min (edits reference hypothesis + if r = h then 0 else 1)
      (min (edits reference (h :: hypothesis) + 1) (edits (r :: reference) hypothesis + 1))

def wer (reference hypothesis : List String) : ℚ := edits reference hypothesis / reference.length

def first : List String :=
  -- begin solution
  ["stop"]
  -- end solution

def second : List String :=
  -- begin solution
  ["stop", "now"]
  -- end solution

def forward : ℚ :=
  -- begin solution
  1
  -- end solution

def backward : ℚ :=
  -- begin solution
  1 / 2
  -- end solution

theorem rates : first ≠ [] ∧ second ≠ [] ∧ wer first second = forward ∧
    wer second first = backward ∧ forward ≠ backward := by
  -- begin solution
  have hforward : edits first second = 1 := by simp [edits, first, second]
  have hbackward : edits second first = 1 := by simp [edits, first, second]
  rw [wer, wer, hforward, hbackward]
  decide +kernel
  -- end solution

theorem not_symmetric : ¬∀ a b, a ≠ [] → b ≠ [] → wer a b = wer b a := by
  -- begin solution
  intro hsymmetric
  obtain ⟨hfirst, hsecond, hforward, hbackward, hne⟩ := rates
  apply hne
  rw [← hforward, ← hbackward, hsymmetric first second hfirst hsecond]
  -- end solution

end Reference.M12.Q24 -- library only
