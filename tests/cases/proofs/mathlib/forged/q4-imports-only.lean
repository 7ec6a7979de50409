import Proofs.Mathlib.Defs
