"""Goals as they are shown: every `⊢` is kept, and the hypotheses that all share come once."""

import re
from collections.abc import Sequence
from textwrap import indent

_MOST_LINES_OF_ONE = 16


def _entries(goal: str) -> list[str]:
    """Its case, each hypothesis, and last what is to be shown. Lean indents what runs on."""
    entries = re.split(r"\n(?=\S)", goal)
    # A `have` that Lean could not read leaves a hypothesis that says nothing.
    return [entry for entry in entries[:-1] if not entry.endswith(" : sorry")] + entries[-1:]


def _written(entries: Sequence[str]) -> str:
    return "\n".join(clipped(entry, _MOST_LINES_OF_ONE) for entry in entries)


def clipped(text: str, most_lines: int) -> str:
    """Without the middle of it, if it is long."""
    lines = text[:8000].strip("\n").split("\n")
    if (extra := len(lines) - most_lines) > 1:
        lines[most_lines // 3 : most_lines // 3 + extra] = [f"... ({extra} lines left out)"]
    return "\n".join(lines)


def show(goals: Sequence[str]) -> str:
    if len(goals) < 2:
        return "".join(_written(_entries(goal)) for goal in goals)
    each = list(map(_entries, goals))
    shared = [
        entry
        for entry in each[0][:-1]
        if not entry.startswith("case ") and all(entry in other for other in each)
    ]
    parts = [_written(shared)] if shared else []
    for number, entries in enumerate(each, 1):
        own = [entry for entry in entries if entry not in shared]
        case = f", {own.pop(0)}" if own[0].startswith("case ") and len(own) > 1 else ""
        parts.append(f"goal {number}{case}:\n{indent(_written(own), '  ')}")
    return "\n".join(parts)


def names_in(goals: Sequence[str]) -> list[str]:
    """Of the first goal's variables and hypotheses."""
    entries = _entries(goals[0])[:-1] if goals else []
    named = (entry.partition(":")[0] for entry in entries if ":" in entry)
    return [name for names in named for name in names.split() if "✝" not in name]
