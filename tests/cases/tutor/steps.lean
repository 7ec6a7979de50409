example (a b : K) (h : a ≤ b) : a ^ 2 ≤ b ^ 2 := by grind
--> This goal is false at a = -1, b = 0: the left side is 1 and the right is 0

example (η h : K) (hh : 0 < h) (hη : η < 2 / h) : |1 - η * h| < 1 := by grind
--> This goal is false at η = 0, h = 1

example (t x y : K) (h0 : 0 ≤ t) (h1 : t ≤ 1) (hxy : x ≤ y) : t * x + (1 - t) * y ≤ y := by grind
--> a product of inequalities, which you have to state. After `have := mul_le_mul_of_nonneg_left hxy h0`

example (a b : K) : 2 * a * b ≤ a ^ 2 + b ^ 2 := by grind
--> `have := sq_nonneg (a - b)`

example (a : K) (t : ℕ) (h : 0 < a) : 0 < a ^ t := by grind
--> `exact pow_pos h t` closes

example (h η w₀ : K) (t : ℕ) : gd (fun w => h * w) η w₀ t = (1 - η * h) ^ (t + 1) * w₀ := by grind
--> This goal is false at h = 1, η = 1, w₀ = 1, t = 0

example (h η w₀ : K) : gd (fun w => h * w) η w₀ 1 = (1 - η * h) * w₀ := by grind
--> `grind [gd]` closes

example (n m : ℕ) (h : 100 < n) : n - m + m = n := by omega
--> This goal is false at n = 101, m = 200

example (xs ys : List ℕ) : xs ++ ys = ys ++ xs := by simp
--> This goal is false at xs = [1], ys = [0]

example (p q : Prop) (h : p ∨ q) : p := by assumption
--> This goal is false at p = False, q = True

example (x : K) (h : 0.5 < x) : 0.9 < x := by grind
--> This goal is false at x = 11/20

example (u : ℕ → K) (hu : ∀ t, u t ≤ 1) (x : K) : x ≤ 1 := by grind
--> (nothing)

example (x y : K) (hx : 0 < x) : x < y := by
  have h1 : 0 < y := hx
  calc x < x + x := by grind
    _ = y := rfl
--> This goal is false at x = 1, y = 0
--> This goal is false at x = 1, y = 1

example (x y : K) (hx : 0 < x) (hy : 0 < y) : 0 < x / y ∧ 0 < x := by
  constructor
--> `exact div_pos hx hy` closes the first goal

example (x : K) : x / x = 1 := by simp
--> This goal is false at x = 0

example (n : ℕ) : n ≤ 1 ∨ 2 < n := by
  cases n <;> omega
--> This goal is false at n✝ = 1

instance (priority := high) odd : Add ℕ := ⟨Nat.mul⟩
example (a : ℕ) : a + 1 = a := by omega
--> (nothing)

example [Add K] (a b : K) : a + b = b + a := by grind
--> (nothing)

example (a b : K) (h : a + b = 1) (h2 : b = 7 * a + 3) : a = 0 := by grind
--> (nothing)

example (a b : K) (h : b = 7 * a + 30) : b < 5 := by grind
--> This goal is false at a = 1, b = 37

example (a : K) (h : 0 < a) (h2 : a < 0) : a = 17 := by rfl
--> `grind` closes

example (a : K) (h : 0 < a) : a < 1 := by
  apply Classical.byContradiction
  intro h2
  grind
--> no contradiction to find: the hypotheses all hold at a = 1

example (a : K) : ∀ b : K, b < a → b * b < a * a := by grind
--> This goal is false at a = 1, b = -1

example (a : K) : ∃ b : K, b * b = a := by grind
--> (nothing)

example (r : K) (n : ℕ) : ∑ k < n, r ^ k = (1 - r ^ n) / (1 - r) := by grind
--> This goal is false at r = 1, n = 1

example (n : ℕ) (i : Fin n) (w : Fin n → K) : w i = 0 := by grind
--> This goal is false at n = 1, i = 0, w = fun _ => 1

example (a : K) : a + 1 = a + 1 := by
  let z := a + 2
  have : z = a := by grind
  rfl
--> This goal is false at a = 1: the left side is 3

example (β η : K) : (heavyBall (fun w => w) β η 1 2).position = 1 - 2 * η := by grind
--> This goal is false at β = 0, η = 1

example (a b : Int) (hb : b ≠ 0) : a / b * b ≤ a - 1 := by omega
--> This goal is false at a = 1, b = 1

def fib : ℕ → ℕ | 0 => 0 | 1 => 1 | n + 2 => fib n + fib (n + 1)
example (n : ℕ) (h : 2 < n) : fib n < n := by omega
--> This goal is false at n = 5

def ack : ℕ → ℕ → ℕ := fun m => Nat.rec (· + 1) (fun _ f n => Nat.rec (f 1) (fun _ r => f r) n) m
example (n : ℕ) : 0 < ack (n + 5) 5 := by omega
--> `unfold ack`

example (n : ℕ) : 0 < 9 ^ 9 ^ 9 ^ (n + 9) - n := by omega
--> (nothing)

inductive T | leaf | node (l : T) (v : ℕ) (r : T)
def T.flip : T → T | .leaf => .leaf | .node l v r => .node r.flip v l.flip
example (t : T) : t.flip = t := by rfl
--> This goal is false at t = T.leaf.node 1 (T.leaf.node 1 T.leaf)

inductive T | leaf | node (l : T) (v : ℕ) (r : T)
def T.flip : T → T | .leaf => .leaf | .node l v r => .node r.flip v l.flip
example (t : T) : t.flip.flip = t := by rfl
--> `induction t`

example (a b : Bool) : (a && b) = (a || b) := by rfl
--> This goal is false at a = false, b = true

example (h η w₀ : K) (t : ℕ) (x : K) (hx : 0 ≤ x) : 0 ≤ gd (fun w => h * w) η w₀ t ^ 2 * x := by grind
--> (nothing)

example (h η w₀ : K) (t : ℕ) : gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀ := by
  induction t with
  | zero => grind [gd]
  | succ t ih => grind
--> `grind [gd]` closes

example (h w₀ : K) (hh : 0 < h) (iterates : ∀ η t, gd (fun w => h * w) η w₀ t = (1 - η * h) ^ t * w₀) :
    gd (fun w => h * w) (1 / h) w₀ 1 = 0 := by simp
--> `have := iterates (1 / h) 1`

example (h η : K) (hh : 0 < h) (hη : η < 2 / h) : η * h < 2 := by grind
--> `exact (lt_div_iff₀ hh).1 hη` closes

example (a : K) (t : ℕ) (h : 0 < a) (h1 : a < 1) : a ^ t ≤ 1 := by grind
--> `exact pow_le_one₀ (le_of_lt h) (le_of_lt h1)` closes

def abs' (x : Int) := x
example (x : Int) (h : x < 0) : abs' x = -x := by omega
--> This goal is false at x = -1

example (n : ℕ) (f : (Fin n → K) → K) (hf : IsConvex f) : IsConvex (fun x => 2 * f x) := by grind
--> `intro x y t h1 h2`

example (n : ℕ) (f : (Fin n → K) → K) (hf : IsConvex f) (x : K) : x = 0 := by grind
--> (nothing)

def shrink (η w : K) : K := w - η * w
example (η w : K) (h0 : 0 < η) (hw : 0 < w) : shrink η w < w := by grind
--> `unfold shrink`

example (arch : Archimedean K) (r : K) (h : |r| < 1) : TendsTo (fun t => r ^ t) 0 := by grind
--> `exact (tendsTo_pow_zero_iff arch).2 h` closes

example (η w : K) (hη : 0 < η ∧ η < 1) (hw : 0 < w) : w - η * (2 * w) < w := by
  grind
--> `have := mul_pos hη.1 hw`

example (η w : K) (hη : 0 ≤ η) : 0 ≤ w → 0 ≤ η * w + w := by
  grind
--> Start with `intro h1`

example (f : ℕ → K) (k : f 0 = 0) (t : ℕ) : f t = 0 := by
  induction t
  exact k
--> A name with `✝` cannot be typed

example (f : K → K) (P : K → Prop) (h : ∀ x, P x → 0 < x) (a b : K) (k : P (f a)) :
    f (f a) * b / f (f a) = b := by
  grind
--> the divisor is not zero

example (f : K → K) (law : ∀ c, 0 < c → f 1 = c + c) : f 1 = f 2 := by
  rw [law]
--> an argument that Lean could not work out

example (f : ℕ → K) (hf : ∀ i, f i = 0) (k : ℕ) : k + 5 ≤ k * k := by omega
--> (nothing)

example (f : ℕ → K) (hf : ∀ i, f i = 0) (n : ℕ) (h : n + 1 < 1) (a : K) : a < 0 := by simp
--> closes
