"""The help under one of Lean's errors: the most telling thing that is known of it."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from proofcheck.course.problems import Sheet
from proofcheck.proofs import arguments, goals, lacks, mistakes
from proofcheck.proofs.mistakes import Site
from proofcheck.proofs.report import Remark

_LONGEST_MESSAGE = 30


def shorten(text: str) -> str:
    """Without Lean's inner state, and its lists of all that it could have read."""
    if text.startswith(("`grind` failed", "omega could not prove", "linarith failed to find")):
        return text.partition("\n")[0].rstrip(":")
    text = re.sub(r"; expected (?:[^,\n]+, ){8}.*", "", text[:8000])
    text = re.sub(r"\n+Hint: [^\n]*`set_option [^\n]*", "", text)
    return goals.clipped(text.rstrip(), _LONGEST_MESSAGE)


def for_error(
    site: Site, remark: Remark | None, sheet: Sheet | None, line_of: Callable[[str], int | None]
) -> str:
    if cause := mistakes.cause_of(site):
        return cause
    if remark and remark.counterexample:
        return lacks.for_counterexample(remark.counterexample, remark.goals)
    lack = lacks.for_lack(remark.lack, remark) if remark and remark.lack else ""
    own = _about_a_name(site, sheet, line_of) or _of_the_course(site, sheet)
    return " ".join(filter(None, (own, lack))) or _in_general(site, remark)


def _of_the_course(site: Site, sheet: Sheet | None) -> str:
    error = site.error
    # `unsolved goals` is reported at `by`, so the tactic at fault may be some lines below.
    last = site.stop[0] if error.text.startswith("unsolved goals") and site.stop else error.line
    steps = "\n".join(site.lines[max(0, error.line - 1) : last])
    for own in sheet.advice if sheet else ():
        if re.search(own.error, error.text[:8000]) and re.search(own.line, steps):
            return own.say
    return ""


def _about_a_name(site: Site, sheet: Sheet | None, line_of: Callable[[str], int | None]) -> str:
    if not (name := site.unknown):
        return ""
    if (line := line_of(name)) and line > site.error.line:
        return f"`{name}` is declared further down, at line {line}. Move it above its first use."
    if line:
        return f"`{name}`, at line {line}, is not known here. Mend any error there first."
    near = get_close_matches(name, [*site.names, *_lemmas_of(sheet)], 1, 0.8)
    near = near or [one for one in site.names if one.startswith(name) and not one.isascii()]
    return f"Did you mean `{near[0]}`?" if near and near[0] != name else ""


def _lemmas_of(sheet: Sheet | None) -> Sequence[str]:
    texts = [one.text for one in sheet.library.beneath(sheet.imports).values()] if sheet else []
    return re.findall(r"^(?:theorem|lemma|def) (\S+)", "\n".join(texts), re.M)


def _in_general(site: Site, remark: Remark | None) -> str:
    text = site.error.text
    context, _, target = "".join(site.goals[:1]).rpartition("⊢ ")
    if misapplied := arguments.for_error(text):
        return misapplied
    if re.search(r"\?\w", target) and text.startswith(("unsolved goals", "`grind` failed")):
        return (
            "A `?` in the goal is an argument that Lean could not work out. Give it to the lemma "
            "that an earlier step uses."
        )
    if text.startswith("unsolved goals") and re.search(r"(?m)^(?!inst)\S*✝", context):
        return (
            "What follows `⊢` is left to show. A name with `✝` cannot be typed, so choose your "
            "own, as in `induction t with` and `| succ t ih =>`, or with `rename_i`."
        )
    is_divided = re.search(r" = ", target) and re.search(r" / [^\d]", target)
    if text.startswith("`grind` failed") and is_divided and "≠ 0" not in context:
        return "To cancel a division, `grind` has to know that the divisor is not zero."
    if text.startswith(("Failed to rewrite", "Tactic `rewrite` failed")) and target[:1] == "∀":
        return "`rw` cannot reach a term whose variable is still under the `∀`. `intro` it first."
    if text.startswith(("Unknown identifier", "Unknown constant")):
        return "Check the spelling. `exact?` searches for a lemma that fits."
    if text.startswith("unsolved goals"):
        return "The proof stops before its goal is reached. What follows `⊢` is left to show."
    if re.match(r"unexpected .*; expected '[)⟩\]]'", text):
        return "A bracket that was opened before this place is not closed."
    if text.startswith("No goals"):
        return "The goal was already closed. Delete this step."
    if "Did not find an occurrence" in text[:80]:
        if remark and remark.has_redex:
            return "`rw` sees a `(fun x => …) y` as it is written. `dsimp only` works it out first."
        return "`rw` needs the rule's left side exactly as it is written, brackets and all."
    return ""
