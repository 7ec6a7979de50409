import Mathlib.Analysis.Real.Sqrt
import Proofs.Core.Openlearn.M05.Q19
import Proofs.Core.Openlearn.M05.Q25
import Proofs.Mathlib.Checks.Bridge

/-! # Checks on S-M05 that need an irrational number -/

open Bridge Reference.M05

namespace Checks.Mathlib

theorem not_isRational_sqrt_two : ¬Vocabulary.IsRational (√2 : ℝ) :=
  Q19.q19 _ (Real.sq_sqrt zero_le_two)

example : ¬Vocabulary.IsRational (1 + √2 : ℝ) :=
  Q25.q25 _ _ ⟨1, 1, one_ne_zero, by norm_num⟩ not_isRational_sqrt_two

end Checks.Mathlib
