"""Getting Lean and Mathlib, and the trusted builds made with them."""
