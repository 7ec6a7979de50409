"""A course's key decides. A bundled set of the same name lends it only what it lacks."""

from dataclasses import replace
from typing import Any

from proofcheck.course.fields import Table
from proofcheck.course.keyfile import Entry, Key
from proofcheck.course.problems import checklist_file

# None of these changes what the right answer is.
_LENT = ("lean", "hints", "solution", "plot", "label")


def lend(bundled: Key, key: Key) -> Key:
    entries = {
        name: _lend(bundled.entries[name], entry, key) if name in bundled.entries else entry
        for name, entry in key.entries.items()
    }
    return replace(key, title=key.title or bundled.title, entries=entries)


def _spelling(answer: object) -> str:
    text = "".join(str(answer).split()).replace("**", "^")
    return text.lower() if text in ("True", "False") else text


def _agree(one: Table, other: Table) -> bool:
    first, second = ((t.get("type", "expr"), _spelling(t.get("expect"))) for t in (one, other))
    return first == second


def _lend(lender: Entry, entry: Entry, key: Key) -> Entry:
    lent, own = lender.table, entry.table
    # With statements of its own, it may well be another question.
    if "lean" in own or not _agree(lent, own):
        return entry
    table: dict[str, Any] = {name: lent[name] for name in _LENT if name in lent} | dict(own)
    context = entry.context
    if not (own.get("text") or context or key.file.with_name("problems.md").exists()):
        table["text"], context = lent.get("text", ""), lender.context
    named = own.get("rubric") or "proof"
    if "rubric" in lent and isinstance(named, str) and not checklist_file(key.file, named).exists():
        table["rubric"] = lent["rubric"]
    variable, ranges = lent.get("variable"), own.get("range", {})
    if own.get("vars") == lent.get("vars") and own.get("variable", variable) == variable:
        table = {name: lent[name] for name in ("variable", "assume") if name in lent} | table
        if "range" in lent and isinstance(ranges, dict):
            table["range"] = lent["range"] | ranges
    if "reject" in lent and isinstance(canaries := own.get("reject", []), list):
        table["reject"] = _with_advice(canaries, lent["reject"])
    return Entry(entry.qid, table, context, lender.course, is_borrower=table != own)


def _with_advice(own: list[Any], lent: list[Table]) -> list[Any]:
    advised = {_spelling(canary["answer"]): canary for canary in lent if canary.get("advice")}
    canaries = [
        {**advised.pop(_spelling(canary.get("answer")), {}), **canary}
        if isinstance(canary, dict)
        else canary
        for canary in own
    ]
    return [*canaries, *advised.values()]
