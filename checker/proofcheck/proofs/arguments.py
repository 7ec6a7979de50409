"""The words for a lemma or a hypothesis that is given the wrong arguments."""

import re

_MISMATCH = re.compile(
    r"Application type mismatch: The (?:last\s+(?P<last>.*?)\s+argument|argument\s+(?P<one>.*?))"
    r"\s+has type\s+(?P<has>.*?)\s+(?:of sort `(?P<sort>[^`]*)` )?but is expected to have type\s+"
    r"(?P<wanted>.*?)\s+(?:of sort `(?P<wanted_sort>[^`]*)` )?in the application",
    re.DOTALL,
)
_TOO_MANY = re.compile(r"Function expected at\n *([^\s(]+) .*\nbut this term has type\n(.*)")
_CLAIM = re.compile(r" [=≠<≤>≥] ")
_BRACKETS = "An argument of more than one word goes in brackets, as in `f (g x)`."


def for_error(text: str) -> str:
    if (applied := _TOO_MANY.match(text)) and _CLAIM.search(applied[2]):
        return f"`{applied[1]}` is given more arguments than it takes. {_BRACKETS}"
    if not (found := _MISMATCH.match(text[:4000])):
        return ""
    given, has, wanted = (
        " ".join(part.split())
        for part in (found["one"] or found["last"], found["has"], found["wanted"])
    )
    is_general = " → " in has or has.startswith("∀")
    if is_general and not (" → " in wanted or wanted.startswith("∀")):
        return f"`{given}` needs a further argument of its own. {_BRACKETS}"
    if " ∧ " in has and " ∧ " not in wanted and " " not in given:
        return f"`{given}` is two facts in one. They are `{given}.1` and `{given}.2`."
    if found["wanted_sort"] == "Prop":
        return f"`{given}` is a value, and here a fact is wanted: a hypothesis, or a lemma."
    if found["sort"] == "Prop":
        return f"`{given}` is a fact, and here a value is wanted. One may be missing before it."
    return ""
