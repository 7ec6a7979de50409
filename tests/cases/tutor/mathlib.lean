example (h η w₀ : ℝ) : w₀ - η * (h * w₀) = (1 + η * h) * w₀ := by ring
--> This goal is false at h = 1, η = 1, w₀ = 1: the left side is 0 and the right is 2

example (a b : ℝ) (h : a ≤ b) : a ^ 2 ≤ b ^ 2 := by nlinarith
--> This goal is false at a = -1, b = 0

example (η h : ℝ) (hh : 0 < h) (hη : η < 2 / h) : |1 - η * h| < 1 := by linarith
--> This goal is false at η = 0, h = 1

example (t x y : ℝ) (h0 : 0 ≤ t) (h1 : t ≤ 1) (hxy : x ≤ y) : t * x + (1 - t) * y ≤ y := by linarith
--> `have := mul_le_mul_of_nonneg_left hxy h0`, `linarith` closes

example (a b : ℝ) : 2 * a * b ≤ a ^ 2 + b ^ 2 := by linarith
--> `exact two_mul_le_add_sq a b` closes

example (a : ℝ) (t : ℕ) (h : 0 < a) (h1 : a < 1) : a ^ t ≤ 1 := by linarith
--> pow_le_one₀

example (x : ℝ) (h : x ^ 2 = 2) : x = 0 := by linarith
--> (nothing)

example (x : ℝ) (h : Real.sqrt x = 2) : x = 1 := by linarith
--> (nothing)

example (x : ℝ) (h : ∃ y : ℝ, y * y = x) : x ≤ 0 := by linarith
--> (nothing)

example (x : ℝ) : x ≠ 2 ∨ ∃ y : ℝ, y * y = x := by simp
--> The proof stops

example (x : ℝ) (n : ℕ) (h : 0.5 < x) : (n : ℝ) * x ≤ max x 3 := by positivity
--> This goal is false at x = 2, n = 2

example (n : ℕ) : ∑ i ∈ Finset.range n, (i : ℝ) = n * (n + 1) / 2 := by simp
--> This goal is false at n = 1

example (n : ℕ) (h : n.Prime) : Odd n := by omega
--> This goal is false at n = 2

example (h w : ℝ) : parabola h w = h * w ^ 2 := by ring
--> This goal is false at h = 1, w = 1

example (h w : ℝ) : parabola h w = h * w ^ 2 / 2 := by ring
--> `grind [parabola]` closes

example (h η w₀ : ℝ) (t : ℕ) : gd (parabola h) η w₀ t = (1 - η * h) ^ t * w₀ := by simp
--> `induction t`

example {F : Type*} [Field F] [LinearOrder F] [IsStrictOrderedRing F] (a b : F) : (a + b) ^ 2 = a ^ 2 + b ^ 2 := by ring
--> This goal is false at a = 1, b = 1

example (x : ℝ) (h : x ∈ Set.Icc (0 : ℝ) 1) : x ^ 2 < x := by nlinarith
--> This goal is false at x = 1

example (h : ℝ) (hh : 0 < h) : h != 0 := by linarith
--> written with `≠`

example (η h : ℝ) : η h = h * η := by ring
--> `η * h`

example (η h : ℝ) : η * h = h * η := by
  have h1 : eta * h = h * \eta := by ring
  ring
--> Write `η`
