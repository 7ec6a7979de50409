"""One line of help for the Lean errors that beginners meet. It never affects a verdict."""

import re

from proofcheck.course.problems import Sheets
from proofcheck.proofs.report import Message
from proofcheck.toolchain.track import Track

_MATHLIB_TACTICS = re.compile(
    r"\b(ring_nf|ring|n?linarith|norm_num|positivity|field_simp|gcongr|linear_combination|polyrith"
    r"|abel|bound|aesop|tauto|use|push_neg|by_contra|set)\b"
)
_IN_CORE = {
    "use": "`refine ⟨witness, ?_⟩`",
    "by_contra": "`apply Classical.byContradiction` and `intro h`",
    "set": "`let` or `generalize`",
}
_LONGEST_MESSAGE = 30


def shorten(text: str) -> str:
    """A failed `grind` prints its whole state, which ends in `⊢ False` and misleads."""
    if text.startswith("`grind` failed"):
        return "`grind` failed"
    lines = text[:8000].strip("\n").split("\n")
    if len(lines) > _LONGEST_MESSAGE:
        lines[10:-19] = [f"... ({len(lines) - 29} lines left out)"]
    return "\n".join(lines)


def for_error(error: Message, lines: list[str], sheets: Sheets, track: Track) -> str:
    text = error.text
    line = lines[error.line - 1].partition("--")[0] if 0 < error.line <= len(lines) else ""
    is_syntax = text.startswith(("unexpected", "unknown tactic", "expected"))
    core = track is Track.CORE
    if core and is_syntax and (found := _MATHLIB_TACTICS.search(line)):
        instead = _IN_CORE.get(found[1], "`grind`")
        other = ", or take the Mathlib track" if Track.MATHLIB in sheets else ""
        return f"`{found[1]}` is a Mathlib tactic. Here use {instead}{other}."
    if core and re.match(r"\s*(private\s+)?lemma\b", line):
        return "`lemma` is Mathlib's word. On the core track write `theorem`."
    if is_syntax and re.search(r"λ(?!\s*[\w(⟨][^:=]*(=>|↦))", line):
        return "`λ` is Lean's word for `fun`, so it cannot name a variable. Write `lam` or `wd`."
    if is_syntax and re.search(r"\bbegin\b|,\s*$", line):
        return "This looks like Lean 3. Start a proof with `by`, and put no commas after tactics."
    for own in sheets[track].advice if track in sheets else ():
        if re.search(own.error, text[:8000]) and re.search(own.line, _tactic_before(error, lines)):
            return own.say
    if text.startswith("Unknown"):
        return "Check the spelling. `exact?` searches for a lemma that fits."
    if text.startswith("unsolved goals"):
        return "The proof stops before its goal is reached. What follows `⊢` is left to show."
    if text.startswith("No goals"):
        return "The goal was already closed. Delete this step."
    return ""


def _tactic_before(error: Message, lines: list[str]) -> str:
    """`unsolved goals` is reported at `by`, so the tactic at fault may be a few lines below."""
    reach = 8 if error.text.startswith("unsolved goals") else 1
    return "\n".join(lines[max(0, error.line - 1) : error.line - 1 + reach])
