"""How to grade."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Options:
    # Build with plain `lake build`, remember nothing, and take only Lean proofs where there is a
    # Lean statement.
    ci: bool = False
    # Use no remembered verdict.
    fresh: bool = False
    # Ask the rubrics again.
    regrade: bool = False
    # Where there is no sandbox, run other people's files all the same.
    no_sandbox: bool = False
    # Check a file again only when it changes, even one that went past a limit.
    watching: bool = False
    # Look for counterexamples and missing steps, and show an untouched starter's goal.
    tutor: bool = True
    # Lean processes at a time. The default is one for each core that there is memory for.
    jobs: int | None = None
