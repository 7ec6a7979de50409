import Proofs.Core.Openlearn.Vocabulary.Numbers

/-!
# Vocabulary: finite sums, vectors and matrices

A vector is a function from `Fin n`, the numbers below `n`, and `funext i` compares two vectors
entry by entry. The rules that a proof on paper uses without a word are here.
-/

namespace Vocabulary

open Toolkit

variable {K : Type} [OrderedField K] {l m n p : ℕ}

/-! ## Sums over all indices -/

/-- The sum of all values of `f`, written `∑ i, f i`. -/
def total : {n : ℕ} → (Fin n → K) → K
  | 0, _ => 0
  | _ + 1, f => f 0 + total fun i => f i.succ

@[inherit_doc total]
scoped macro "∑ " i:ident ", " body:term:67 : term => `(total fun $i => $body)

/-- Shows `∑` in goals. -/
@[scoped app_unexpander total]
def unexpandTotal : Lean.PrettyPrinter.Unexpander
  | `($_ fun $i:ident => $body) => `(∑ $i, $body)
  | _ => throw ()

theorem total_congr {f g : Fin n → K} (h : ∀ i, f i = g i) : ∑ i, f i = ∑ i, g i :=
  congrArg total (funext h)

theorem total_eq_zero {f : Fin n → K} (h : ∀ i, f i = 0) : ∑ i, f i = 0 := by
  induction n with
  | zero => rfl
  | succ n ih => rw [total, h, ih fun i => h i.succ, add_zero]

theorem total_add (f g : Fin n → K) : ∑ i, (f i + g i) = (∑ i, f i) + ∑ i, g i := by
  induction n with
  | zero => exact (add_zero 0).symm
  | succ n ih => simp only [total, ih]; grind

theorem mul_total (c : K) (f : Fin n → K) : c * (∑ i, f i) = ∑ i, c * f i := by
  induction n with
  | zero => exact mul_zero c
  | succ n ih => simp only [total, mul_add, ih]

theorem total_mul (f : Fin n → K) (c : K) : (∑ i, f i) * c = ∑ i, f i * c := by
  simp only [mul_comm _ c, mul_total]

theorem total_sub (f g : Fin n → K) : ∑ i, (f i - g i) = (∑ i, f i) - ∑ i, g i := by
  induction n with
  | zero => exact (sub_zero 0).symm
  | succ n ih => simp only [total, ih]; grind

/-- Two sums can change places. -/
theorem total_comm (f : Fin m → Fin n → K) : ∑ i, ∑ j, f i j = ∑ j, ∑ i, f i j := by
  induction m with
  | zero => exact (total_eq_zero fun _ => rfl).symm
  | succ m ih => simp only [total, total_add, ih]

theorem total_nonneg {f : Fin n → K} (h : ∀ i, 0 ≤ f i) : 0 ≤ ∑ i, f i := by
  induction n with
  | zero => exact le_refl 0
  | succ n ih => exact add_nonneg (h 0) (ih fun i => h i.succ)

/-- `others k 0`, `others k 1`, … are the indices other than `k`, in order. -/
def others (k : Fin (n + 1)) (i : Fin n) : Fin (n + 1) :=
  if i.val < k.val then i.castSucc else i.succ

theorem others_ne (k : Fin (n + 1)) (i : Fin n) : others k i ≠ k := by
  unfold others
  split <;> simp [Fin.ext_iff] <;> omega

/-- Takes one term out of a sum. -/
theorem total_others (k : Fin (n + 1)) (f : Fin (n + 1) → K) :
    ∑ i, f i = f k + ∑ i, f (others k i) := by
  induction n with
  | zero => rw [Fin.fin_one_eq_zero k]; rfl
  | succ n ih =>
    cases k using Fin.cases with
    | zero => rfl
    | succ k =>
      have hfirst : others k.succ 0 = 0 := by simp [others]
      have hlater (i : Fin n) : others k.succ i.succ = (others k i).succ := by
        simp [others, apply_ite Fin.succ]
      rw [total, ih k, total]
      simp only [hfirst, hlater]
      grind

/-- A value for `k` and values for the other indices make one function. -/
theorem exists_extension {α : Type} (k : Fin (n + 1)) (a : α) (d : Fin n → α) :
    ∃ c : Fin (n + 1) → α, c k = a ∧ ∀ i, c (others k i) = d i := by
  refine ⟨fun j => if h : j.val < k.val then d ⟨j, by omega⟩
    else if h : k.val < j.val then d ⟨j - 1, by omega⟩ else a, by simp, fun i => ?_⟩
  by_cases h : i.val < k.val
  · simp [others, h]
  · simp [others, h, show ¬i.val + 1 < k.val by omega, show k.val < i.val + 1 by omega]

/-- A sum in which all terms but one vanish. -/
theorem total_eq_single {f : Fin n → K} (k : Fin n) (h : ∀ i, i ≠ k → f i = 0) :
    ∑ i, f i = f k := by
  cases n with
  | zero => exact k.elim0
  | succ n => rw [total_others k, total_eq_zero fun i => h _ (others_ne k i), add_zero]

/-! ## Vectors -/

/-- A vector of `Kⁿ`. It has `0`, `a + b`, `a - b` and `c • a`, typed `\smul`. -/
abbrev Vec (K : Type) (n : ℕ) := Fin n → K

scoped instance : Zero (Vec K n) := ⟨fun _ => 0⟩
scoped instance : Add (Vec K n) := ⟨fun a b i => a i + b i⟩
scoped instance : Sub (Vec K n) := ⟨fun a b i => a i - b i⟩
scoped instance : SMul K (Vec K n) := ⟨fun c a i => c * a i⟩

@[simp] theorem zero_apply (i : Fin n) : (0 : Vec K n) i = 0 := rfl
@[simp] theorem add_apply (a b : Vec K n) (i : Fin n) : (a + b) i = a i + b i := rfl
@[simp] theorem sub_apply (a b : Vec K n) (i : Fin n) : (a - b) i = a i - b i := rfl
@[simp] theorem smul_apply (c : K) (a : Vec K n) (i : Fin n) : (c • a) i = c * a i := rfl

theorem exists_ne_zero {a : Vec K n} (h : a ≠ 0) : ∃ i, a i ≠ 0 :=
  Classical.not_forall.1 fun all => h (funext all)

theorem eq_of_sub_eq_zero {a b : Vec K n} (h : a - b = 0) : a = b := by
  funext i
  have : a i - b i = 0 := congrFun h i
  grind

/-- The inner product, written `a ⬝ᵥ b`. -/
def dot (a b : Vec K n) : K := ∑ i, a i * b i

@[inherit_doc] scoped infixl:72 " ⬝ᵥ " => dot

theorem dot_comm (a b : Vec K n) : a ⬝ᵥ b = b ⬝ᵥ a := total_congr fun _ => mul_comm _ _
theorem dot_zero (a : Vec K n) : a ⬝ᵥ 0 = 0 := total_eq_zero fun _ => mul_zero _
theorem zero_dot (a : Vec K n) : 0 ⬝ᵥ a = 0 := total_eq_zero fun _ => zero_mul _

theorem dot_add (a b c : Vec K n) : a ⬝ᵥ (b + c) = a ⬝ᵥ b + a ⬝ᵥ c := by
  simp only [dot, add_apply, mul_add, total_add]

theorem dot_sub (a b c : Vec K n) : a ⬝ᵥ (b - c) = a ⬝ᵥ b - a ⬝ᵥ c := by
  simp only [dot, sub_apply, mul_sub, total_sub]

theorem dot_smul (c : K) (a b : Vec K n) : a ⬝ᵥ (c • b) = c * (a ⬝ᵥ b) := by
  simp only [dot, smul_apply, mul_total]
  exact total_congr fun _ => by grind

theorem add_dot (a b c : Vec K n) : (a + b) ⬝ᵥ c = a ⬝ᵥ c + b ⬝ᵥ c := by
  simp only [dot_comm _ c, dot_add]

theorem sub_dot (a b c : Vec K n) : (a - b) ⬝ᵥ c = a ⬝ᵥ c - b ⬝ᵥ c := by
  simp only [dot_comm _ c, dot_sub]

theorem smul_dot (c : K) (a b : Vec K n) : (c • a) ⬝ᵥ b = c * (a ⬝ᵥ b) := by
  simp only [dot_comm _ b, dot_smul]

theorem dot_self_nonneg (a : Vec K n) : 0 ≤ a ⬝ᵥ a :=
  total_nonneg fun i => by have := sq_nonneg (a i); grind

theorem eq_zero_of_dot_self {a : Vec K n} (h : a ⬝ᵥ a = 0) : a = 0 := by
  funext k
  cases n with
  | zero => exact k.elim0
  | succ n =>
    have hrest := dot_self_nonneg fun i => a (others k i)
    have := sq_nonneg (a k)
    rw [dot] at hrest
    rw [dot, total_others k] at h
    exact eq_zero_of_sq_eq_zero (by grind)

/-- `‖a‖ = r`, which is to say `0 ≤ r ∧ r ^ 2 = a ⬝ᵥ a`. -/
def HasNorm (a : Vec K n) (r : K) : Prop := IsSqrt r (a ⬝ᵥ a)

theorem HasNorm.pos {a : Vec K n} {r : K} (h : HasNorm a r) (ha : a ≠ 0) : 0 < r := by
  obtain ⟨_, hr⟩ := h
  have : r ≠ 0 := fun _ => ha (eq_zero_of_dot_self (by grind))
  grind

/-! ## Matrices -/

/-- A matrix of `m` rows and `n` columns. `A i j` is the entry in row `i` and column `j`. -/
abbrev Matrix (K : Type) (m n : ℕ) := Fin m → Fin n → K

/-- A matrix times a vector, written `A *ᵥ x` and typed `*\_v`. -/
def mulVec (A : Matrix K m n) (x : Vec K n) : Vec K m := fun i => A i ⬝ᵥ x

/-- The transpose, written `Aᵀ` and typed `A\^T`. -/
def transpose (A : Matrix K m n) : Matrix K n m := fun i j => A j i

/-- The identity matrix. -/
def identity : Matrix K n n := fun i j => if i = j then 1 else 0

/-- The sum of the diagonal. -/
def trace (A : Matrix K n n) : K := ∑ i, A i i

@[inherit_doc] scoped infixr:73 " *ᵥ " => mulVec
@[inherit_doc] scoped postfix:max "ᵀ" => transpose

scoped instance : HMul (Matrix K l m) (Matrix K m n) (Matrix K l n) :=
  ⟨fun A B i k => ∑ j, A i j * B j k⟩

theorem mul_apply (A : Matrix K l m) (B : Matrix K m n) (i : Fin l) (k : Fin n) :
    (A * B) i k = ∑ j, A i j * B j k := rfl

theorem mulVec_zero (A : Matrix K m n) : A *ᵥ 0 = 0 := funext fun _ => dot_zero _

theorem mulVec_add (A : Matrix K m n) (x y : Vec K n) : A *ᵥ (x + y) = A *ᵥ x + A *ᵥ y :=
  funext fun _ => dot_add _ x y

theorem mulVec_smul (A : Matrix K m n) (c : K) (x : Vec K n) : A *ᵥ (c • x) = c • A *ᵥ x :=
  funext fun _ => dot_smul c _ x

theorem identity_mulVec (x : Vec K n) : identity *ᵥ x = x := by
  funext i
  rw [mulVec, dot, total_eq_single i (by grind [identity])]
  grind [identity]

theorem mulVec_mulVec (A : Matrix K l m) (B : Matrix K m n) (x : Vec K n) :
    A *ᵥ B *ᵥ x = (A * B) *ᵥ x := by
  funext i
  simp only [mulVec, dot, mul_apply, mul_total, total_mul, mul_assoc]
  exact total_comm _

theorem Matrix.mul_assoc (A : Matrix K l m) (B : Matrix K m n) (C : Matrix K n p) :
    A * B * C = A * (B * C) :=
  funext fun i => funext fun k => (congrFun (mulVec_mulVec A B (Cᵀ k)) i).symm

omit [OrderedField K] in
theorem transpose_transpose (A : Matrix K m n) : Aᵀᵀ = A := rfl

theorem transpose_mul (A : Matrix K l m) (B : Matrix K m n) : (A * B)ᵀ = Bᵀ * Aᵀ :=
  funext fun k => funext fun i => dot_comm (A i) (Bᵀ k)

theorem trace_mul_comm (A : Matrix K m n) (B : Matrix K n m) : trace (A * B) = trace (B * A) := by
  simp only [trace, mul_apply, mul_comm (B _ _)]
  exact total_comm _

end Vocabulary
