example (a b : K) : a + b = b + a := by
  # swap them
  rw [add_comm]
--> starts with `--`

example (a b : K) : a + b = b + a := by
  rw [add_comm] // swap
--> starts with `--`

example (a b : K) : a + b = b + a := by
rw [add_comm]
grind
--> Indent this line

example (a b : K) : a + b = b + a := by
    have h : a = a := rfl
  rw [add_comm]
--> indented differently

example (a b : K) : a + b = b + a := by
  have h : a = a := by
  rfl
  rw [add_comm]
--> This `by` has no steps

example (a b : K) : a + b = b + a := by
  have h : a = a := rfl
   rw [add_comm]
--> Line 9 is indented further

example (a b : K) : a + b = b + a := by
  rw add_comm
--> square brackets

example (a b : K) : a + b = b + a :=
  rw [add_comm]
--> Put `by` before it

example (a b : K) : a + b = b + a := by
  have h : 2a = a + a := by grind
  have h2 : (a + b)(a - b) = a ** 2 - b ** 2 := by grind
  have h3 : a == a := by grind
  grind
--> `2 * x`

example (a b : K) : a + b = b + a := by
  have h2 : (a + b) (a - b) = ab := by grind
  exact add_comm(a, b)
--> `(a + b) * (a - b)`
--> `a * b`
--> `add_comm a b`

example (a b : K) : a + b = b + a := by
  exact add_comm (a, b)
--> `add_comm a b`

example (a b : K) : a + b = b + a := by
  have h : a² = a × a := by grind
  grind
--> `^ 2` for `²`

example (a b : K) : a + b = b + a := by
  have h : a − b = a · b := by grind
  grind
--> `-` for `−`

example (a b : K) (h : a < b) : a ≠ b := by
  have h : a != b := by grind
  exact h
--> written with `≠`

example (a b : ℕ) (h : a < b) : a ≠ b := by
  have h : a != b := by grind
  exact h
--> written with `≠`

example (a b : K) : a + b = b + a := by
  rw [add_comn]
  grind
--> Did you mean `add_comm`?

example (a b : K) : a + b = b + a := by
  rw [mul_comm]
--> exactly as it is written

example (a b : K) : a + b = b + a := by
  rw [add_comm]
  rfl
--> already closed

example (a b : K) : ∀ c, a + b + c = b + a + c := by
  intro c,
  grind
--> no comma after it

example (a b : K) : a + b = b + a := by
  have h : a = a by rfl
  grind
--> `claim := by …`

example (a b : K) : a + b = b + a := by
  have h : a = a := grind
  grind
--> Put `by` before it

example (a b : K) : a + b = b + a := by
	grind
--> Indent with spaces

example (a b : K) : a + b = b + a := by
  have h := foo a
  have h2 := h.trans rfl
  rw [h]
  exact h2
--> Check the spelling

example (a b : K) : a + b = b + a := by
  have h : a = a + 1 := by grind
  have h2 : b = b := rfl
--> This goal is false at a = 1

example (a b : K) (h : a ≤ b) : a + 1 ≤ b + 1 := by
  exact helper h
theorem helper {a b : K} (h : a ≤ b) : a + 1 ≤ b + 1 := by grind
--> declared further down

example (a b : K) (h : a < b) : a \le b := by grind
--> Write `≤`

example (a b : K) (h : a < b) : a ≤ b ∧ a ≠ b := by
  constructor
  · have := h
    exact foo
  · grind
    grind
--> `exact le_of_lt this` closes
--> already closed

example (a b : K) (h : a < b) : (a, b) = (b, a) := by
  exact Prod.ext (a, b) rfl
--> the left side is (0, 1) and the right is (1, 0)

example (a b : K) (h : a < b) : a ≤ b := by
  have h2 := (le_of_lt h
  exact h2
--> not closed

example (n : ℕ) : n + 0 = n := by
  induction n with
  | zero => rfl
--> (nothing)

example (n : ℕ) : n + 0 = n := by
  Rfl
--> Did you mean `rfl`?

example (a : K) : a = a := by
rfl
--> Indent this line

example (a : K) : a = a := by
  rfl.
--> no full stop

example (η : K) (hη : 0 < η) : 0 < η := by
  exact h
--> Did you mean `hη`?

example (η : K) (hη : 0 < η) : 0 < η := by
  hη
--> `exact hη`

example (c w : K) (hc : 0 ≤ c) : 0 ≤ c * w ^ 2 := by
  have := mul_nonneg hc sq_nonneg w
  sorry
--> goes in brackets

example (c w : K) (hc : 0 ≤ c) : 0 ≤ c * w ^ 2 := by
  exact mul_nonneg(hc, sq_nonneg(w))
--> `mul_nonneg hc (sq_nonneg w)`

example (c w : K) (hc : 0 ≤ c) (hw : 0 ≤ w) : 0 ≤ c * w := by
  have := mul_nonneg c w
  sorry
--> is a value, and here a fact is wanted

example (f : K → K) (rule : ∀ w, 0 < w → f w ≤ w) (x : K) (hx : 0 < x) : f x ≤ x := by
  have := rule hx
  sorry
--> `hx` is a fact, and here a value is wanted

example (a b : K) (rule : 0 < b → 0 < a) (hb : 0 < b) : 0 < a * b := by
  have := mul_pos rule hb
  sorry
--> `rule` needs a further argument

example (a b : K) (ha : 0 < a ∧ a < 1) (hb : 0 < b) : 0 < a * b := by
  have := mul_pos ha hb
  sorry
--> `ha.1` and `ha.2`

example (a b : K) (ha : 0 < a) (hb : 0 < b) : 0 < a * b := by
  have p : 0 < a * b
    exact mul_pos ha hb
  exact p
--> needs `:= by` after its claim

example (a b c : K) (h : a ≤ b) (k : b ≤ c) : a ≤ c := by
  calc a ≤ b := by exact h
    ≤ c := by exact k
--> starts with `_`

example (η : K) : ∀ w : K, gd (fun w => w) η w 0 = w := by
  rw [gd]
--> `intro` it first
