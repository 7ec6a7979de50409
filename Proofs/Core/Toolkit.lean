import Proofs.Core.Order

/-! # The toolkit of the core track -/

namespace Toolkit

variable {K : Type} [OrderedField K]

/-- The mean of a quotient by a constant. -/
theorem _root_.Expectation.mean_div {Ω : Type} (E : Expectation Ω K) (c : K) {X : Ω → K}
    (hX : E.Integrable X) : E.mean (fun ω => X ω / c) = E.mean X / c := by
  simp only [div_eq_inv_mul]
  exact E.mean_const_mul c⁻¹ hX

end Toolkit
