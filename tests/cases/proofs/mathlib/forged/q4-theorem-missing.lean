import Proofs.Mathlib.Defs

theorem other : True := trivial
