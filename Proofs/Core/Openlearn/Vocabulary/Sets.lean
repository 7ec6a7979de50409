/-! # Vocabulary: sets, bijections and directed graphs -/

namespace Vocabulary

variable {U V : Type}

/-- A set is given by the property that its members have. -/
structure Set (U : Type) where
  Contains : U → Prop

instance : Membership U (Set U) := ⟨Set.Contains⟩
instance : EmptyCollection (Set U) := ⟨⟨fun _ => False⟩⟩
instance : Union (Set U) := ⟨fun A B => ⟨fun x => x ∈ A ∨ x ∈ B⟩⟩
instance : Inter (Set U) := ⟨fun A B => ⟨fun x => x ∈ A ∧ x ∈ B⟩⟩

/-- All that is not in `A`, written `Aᶜ` and typed `A\^c`. -/
def Set.compl (A : Set U) : Set U := ⟨fun x => x ∉ A⟩

@[inherit_doc] scoped postfix:max "ᶜ" => Set.compl

/-- Sets with the same members are equal. The tactic `ext x` applies this. -/
@[ext] theorem Set.ext {A B : Set U} (h : ∀ x, x ∈ A ↔ x ∈ B) : A = B :=
  congrArg Set.mk (funext fun x => propext (h x))

section
variable {x : U} {A B : Set U}

@[simp, grind =] theorem mem_mk {p : U → Prop} : x ∈ Set.mk p ↔ p x := Iff.rfl
@[simp, grind =] theorem mem_empty : x ∈ (∅ : Set U) ↔ False := Iff.rfl
@[simp, grind =] theorem mem_union : x ∈ A ∪ B ↔ x ∈ A ∨ x ∈ B := Iff.rfl
@[simp, grind =] theorem mem_inter : x ∈ A ∩ B ↔ x ∈ A ∧ x ∈ B := Iff.rfl
@[simp, grind =] theorem mem_compl : x ∈ Aᶜ ↔ x ∉ A := Iff.rfl

end

/-- `f` takes no value twice, and takes every value. -/
def Bijective (f : U → V) : Prop := Function.Injective f ∧ Function.Surjective f

/-- One or more edges lead from one node to another. `edge u v` says that there is an edge from `u`
to `v`. -/
inductive Path (edge : V → V → Prop) : V → V → Prop
  | single {u v} : edge u v → Path edge u v
  | cons {u v w} : edge u v → Path edge v w → Path edge u w

/-- No path leads from a node back to itself. -/
def Acyclic (edge : V → V → Prop) : Prop := ∀ v, ¬Path edge v v

end Vocabulary
