"""The words for what the tutor's searches found. `Judge/Tutor/Lack.lean` has the kinds."""

from collections.abc import Sequence

from proofcheck.proofs.report import Counterexample, Lack, Remark


def _listed(items: Sequence[str]) -> str:
    *first, last = [f"`{item}`" for item in items] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def for_counterexample(found: Counterexample, goals: Sequence[str]) -> str:
    values = ", ".join(f"{name} = {value}" for name, value in found.values.items())
    if goals and goals[0].endswith("⊢ False"):
        where = f" all hold at {values}" if values else " are all true"
        return f"There is no contradiction to find: the hypotheses{where}."
    subject = "The first goal" if len(goals) > 1 else "This goal"
    sides = ": the left side is {} and the right is {}" if len(found.sides) == 2 else ""
    return (
        f"{subject} is false{values and ' at '}{values}{sides.format(*found.sides)}. "
        "No tactic can prove it, so mend the claim or the step that led to it."
    )


def for_lack(lack: Lack, remark: Remark) -> str:
    terms, closer = lack.terms, f"`{' '.join(lack.closer.split())}`"
    goal = "the first goal" if len(remark.goals) > 1 else "this goal"
    stated = _listed([f"have := {term}" for term in terms])
    match lack.kind, terms:
        case "intro", _:
            return (
                f"Written out, the goal is a `∀` or an `→`. Start with `intro {' '.join(terms)}`."
            )
        case "lemma" | "tactic", _:
            return f"{closer} closes {goal}."
        case "unfold", (name,) if not lack.closer:
            return (
                f"No hypothesis says what `{name}` is. `unfold {name}` writes its definition out."
            )
        case "unfold", _:
            return f"It takes the definition of {_listed(terms)}. {closer} closes {goal}."
        case "hypothesis", _:
            names = list(dict.fromkeys(term.split(" ")[0].split(".")[0] for term in terms))
            subject = "A hypothesis" if "‹" in "".join(names) else _listed(names)
            verb = "are" if " and " in subject else "is"
            then = f"After {stated}, {closer} closes it" if lack.closer else f"Try {stated}"
            return f"{subject} {verb} not yet applied to the terms of {goal}. {then}."
        case "product", _:
            only_squares = all(term.startswith("sq_nonneg") for term in terms)
            needs = "that a square is not negative" if only_squares else "a product of inequalities"
            return (
                f"The step is true, but it takes {needs}, which you have to state. "
                f"After {stated}, {closer} closes {goal}."
            )
        case "induction", (counter, function):
            return (
                f"`{function}` is defined by recursion on `{counter}`, so this takes induction: "
                f"`induction {counter}`, here or in a lemma of your own. In each case, "
                f"`rw [{function}]` unfolds one step."
            )
    return ""


def for_offence(name: str, bans: Sequence[str]) -> str:
    """`bans` are those of the file's questions."""
    rule = "is banned" if name in bans else "is an axiom that is not allowed"
    return f"Do not use this suggestion: it rests on {name}, which {rule} here."
