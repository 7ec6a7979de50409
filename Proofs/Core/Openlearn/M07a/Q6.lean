import Proofs.Core.Openlearn.Vocabulary

/-!
# The probability of a union

From the three axioms, show that the empty event has probability `0`, that two disjoint events add,
and then that `P(A ∪ B) = P(A) + P(B) - P(A ∩ B)`.

`TendsTo u l` says `∀ ε, 0 < ε → ∃ N, ∀ t, N ≤ t → |u t - l| < ε`.

Useful: `ext ω` and then `simp` or `grind` for an equation of sets, and `sum_range_succ`.
-/

open Toolkit Vocabulary

namespace Reference.M07a.Q6 -- library only

variable {K : Type} [OrderedField K]

/-- Kolmogorov's axioms. `P A` means nothing unless `A` is an event. -/
structure Probability (Ω K : Type) [OrderedField K] where
  IsEvent : Set Ω → Prop
  P : Set Ω → K
  event_empty : IsEvent ∅
  event_compl {A} : IsEvent A → IsEvent Aᶜ
  event_inter {A B} : IsEvent A → IsEvent B → IsEvent (A ∩ B)
  event_union {A : ℕ → Set Ω} : (∀ k, IsEvent (A k)) → IsEvent ⟨fun ω => ∃ k, ω ∈ A k⟩
  nonneg {A} : IsEvent A → 0 ≤ P A
  whole : P ∅ᶜ = 1
  /-- The series of the probabilities of disjoint events has that of their union as its sum. -/
  additive (A : ℕ → Set Ω) : (∀ k, IsEvent (A k)) → (∀ j k, j ≠ k → A j ∩ A k = ∅) →
    TendsTo (fun n => ∑ k < n, P (A k)) (P ⟨fun ω => ∃ k, ω ∈ A k⟩)

theorem empty_event {Ω : Type} (μ : Probability Ω K) : μ.P ∅ = 0 := by
  -- begin solution
  have hseries := μ.additive (fun _ => ∅) (fun _ => μ.event_empty) (by intros; ext; simp)
  apply Classical.byContradiction
  intro hne
  -- Late partial sums are all close to the limit, and yet each is `P ∅` more than the last.
  obtain ⟨N, hN⟩ := hseries (|μ.P ∅| / 2) (by grind)
  have hfirst := hN N (Nat.le_refl N)
  have hsecond := hN (N + 1) (Nat.le_succ N)
  simp only [sum_range_succ] at hfirst hsecond
  clear hN
  grind
  -- end solution

theorem two_disjoint {Ω : Type} (μ : Probability Ω K) (A B : Set Ω) (hA : μ.IsEvent A)
    (hB : μ.IsEvent B) (h : A ∩ B = ∅) : μ.P (A ∪ B) = μ.P A + μ.P B := by
  -- begin solution
  let E (k : ℕ) : Set Ω := if k = 0 then A else if k = 1 then B else ∅
  have hevents (k : ℕ) : μ.IsEvent (E k) := by grind [μ.event_empty]
  have hdisjoint (j k : ℕ) (hjk : j ≠ k) : E j ∩ E k = ∅ := by
    ext ω
    have hω : ω ∈ A ∩ B ↔ ω ∈ (∅ : Set Ω) := by rw [h]
    grind
  have hunion : ⟨fun ω => ∃ k, ω ∈ E k⟩ = A ∪ B := by
    ext ω
    exact ⟨fun ⟨k, hk⟩ => by grind, fun hω => hω.elim (⟨0, ·⟩) (⟨1, ·⟩)⟩
  have hsums (n : ℕ) : ∑ k < n + 2, μ.P (E k) = μ.P A + μ.P B := by
    induction n with
    | zero => exact congrArg (· + μ.P B) (zero_add _)
    | succ n ih =>
      rw [sum_range_succ, ih, show E (n + 2) = ∅ from rfl, empty_event, add_zero]
  have hseries : TendsTo (fun n => ∑ k < n, μ.P (E k)) (μ.P (A ∪ B)) :=
    hunion ▸ μ.additive E hevents hdisjoint
  apply Classical.byContradiction
  intro hne
  have hgap : 0 < |μ.P A + μ.P B - μ.P (A ∪ B)| := abs_pos.2 (sub_ne_zero.2 (Ne.symm hne))
  obtain ⟨N, hN⟩ := hseries _ hgap
  exact lt_irrefl _ (hsums N ▸ hN (N + 2) (by omega))
  -- end solution

theorem q6 {Ω : Type} (μ : Probability Ω K) (A B : Set Ω) (hA : μ.IsEvent A) (hB : μ.IsEvent B) :
    μ.P (A ∪ B) = μ.P A + μ.P B - μ.P (A ∩ B) := by
  -- begin solution
  have houtside : μ.IsEvent (Aᶜ ∩ B) := μ.event_inter (μ.event_compl hA) hB
  have hunion : μ.P (A ∪ B) = μ.P A + μ.P (Aᶜ ∩ B) := by
    rw [← two_disjoint μ A _ hA houtside (by ext; grind)]
    exact congrArg μ.P (by ext; grind)
  have hparts : μ.P B = μ.P (A ∩ B) + μ.P (Aᶜ ∩ B) := by
    rw [← two_disjoint μ _ _ (μ.event_inter hA hB) houtside (by ext; grind)]
    exact congrArg μ.P (by ext; grind)
  grind
  -- end solution

end Reference.M07a.Q6 -- library only
