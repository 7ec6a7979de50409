import Lake
open Lake DSL

package proofcheck where
  leanOptions := #[⟨`autoImplicit, false⟩]

-- `lake -R -Kmathlib=on build` adds the Mathlib track. Without it, nothing is downloaded.
meta if (get_config? mathlib).isSome then
  require mathlib from git "https://github.com/leanprover-community/mathlib4" @ "v4.33.1"

@[default_target]
lean_lib CoreTrack where
  roots := #[`Proofs.Core]
  globs := #[.submodules `Proofs.Core]

@[default_target]
lean_lib MathlibTrack where
  roots := #[`Proofs.Mathlib]
  globs := if (get_config? mathlib).isSome then #[.submodules `Proofs.Mathlib] else #[]

lean_lib Judge where
  globs := #[.submodules `Judge]

@[default_target]
lean_exe judge where
  root := `Judge.Main
  -- Tactics from imported modules run in the interpreter.
  supportInterpreter := true
