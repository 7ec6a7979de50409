"""Cutting a starter out of the author's file, which holds the statements and the solutions."""

import re
from dataclasses import dataclass

from proofcheck.course.answer_key import KeyFault

_BEGIN, _END = "-- begin solution", "-- end solution"
# In a released file, this ends each line that stands where a solution block stood. It opens the
# declaration to the student, so it must be nothing that an author would write by chance.
_GAP = " -- proofcheck:gap"
_LIBRARY_ONLY = re.compile(r"^.*-- library only *$\n*", re.M)
_NEAR_MARKER = re.compile(
    r"(?:--|/-)[^\w\n]*(?:(?i:(?:begin|start|end)[ _-]*(?:of )?solutions?\b"
    r"|solutions?[ _-]*(?:begin|start|end)s?[^\w\n]*$|/solution)|SOLUTIONS?[^\w\n]*$)",
    re.M,
)
COMMAND = re.compile(
    r"\s*(?:@\[.*?\]\s*)?"
    r"(?:(?:private|protected|public|noncomputable|nonrec|partial|unsafe|scoped|local)\s+)*"
    r"(inductive|structure|class|def|abbrev|instance|opaque|theorem|lemma|example)\b"
)
_TYPES = ("inductive", "structure", "class")
_TYPE_GAP = "-- Complete this type."


@dataclass(frozen=True)
class Cut:
    starter: str
    # For each gap, a line of the starter that is in its declaration.
    gaps: tuple[int, ...]
    # The starter with its gaps marked, from which the same starter is cut.
    released: str


def reference_of(source: str) -> str:
    return _LIBRARY_ONLY.sub("", source).rstrip() + "\n"


def without_markers(reference: str) -> str:
    return re.sub(rf"^ *(?:{_BEGIN}|{_END}) *\n", "", reference, flags=re.M)


def refuse_markers(text: str, name: str, remedy: str) -> None:
    """A marker that is not acted on would hand students a solution."""
    if found := _NEAR_MARKER.search(text):
        line = text[found.start() :].partition("\n")[0].strip()
        raise KeyFault(f"`{line[:80]}` in {name} would let a solution reach students. {remedy}")


def cut(source: str, name: str) -> Cut:
    remedy = f"Put each solution between a line `{_BEGIN}` and a line `{_END}`, written just so."
    lines: list[str] = []
    block: list[str] | None = None
    for line in reference_of(source).splitlines(keepends=True):
        if block is None and line.strip(" \n") == _BEGIN:
            block = [line]
        elif block is None:
            lines.append(line)
        elif line.strip(" \n") == _END:
            refuse_markers("".join(block[1:]), name, remedy)
            lines += (f"{filler}{_GAP}\n" for filler in _filler(lines, block))
            block = None
        else:
            block.append(line)
    released = "".join(lines + (block or []))
    refuse_markers(released, name, remedy)
    lines = released.split("\n")
    gaps = [
        _declaration_above(lines[:index])[0] + 1 if _TYPE_GAP in line else index + 1
        for index, line in enumerate(lines)
        if line.endswith(_GAP)
    ]
    if not gaps:
        raise KeyFault(f"{name} leaves nothing to do. {remedy}")
    return Cut(released.replace(f"{_GAP}\n", "\n"), tuple(gaps), released)


def _code(line: str) -> str:
    return line.partition("--")[0].rstrip()


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]


def _declaration_above(lines: list[str]) -> tuple[int, str]:
    """The index of the last line that opens a declaration, and its keyword."""
    for index in reversed(range(len(lines))):
        if found := COMMAND.match(lines[index]):
            return index, found[1]
    return 0, ""


def _filler(above: list[str], block: list[str]) -> list[str]:
    """What takes the place of a solution block, so that the starter still compiles."""
    body = [code for line in block[1:] if (code := _code(line))]
    first = next((line for line in body if not line.lstrip().startswith("/-")), "")
    is_case = first.lstrip().startswith("|")
    margin = _indent(block[0]) or (_indent(first) if is_case else "")
    if COMMAND.match(first) or not (margin or is_case):
        return []
    start, keyword = _declaration_above(above)
    written = [code for line in above[start:] if (code := _code(line))]
    if keyword in _TYPES and not (written and written[-1].endswith((":=", " by"))):
        return [margin + _TYPE_GAP]
    if is_case:
        pattern = first.partition("=>")[0]
        while (flatter := re.sub(r"[(\[⟨{][^()\[\]⟨⟩{}]*[)\]⟩}]", "", pattern)) != pattern:
            pattern = flatter
        return [f"{margin}| {', '.join('_' * (pattern.count(',') + 1))} => sorry"]
    fields = next((i for i, line in enumerate(written) if line.endswith(" where")), None)
    if fields is not None and _indent([*written, first][fields + 1]) == _indent(first):
        names = (re.match(r" *[\w'!?.]+", line) for line in body if _indent(line) == _indent(first))
        return [f"{name[0]} := sorry" for name in names if name]
    goals = sum(line.startswith((f"{margin}·", f"{margin}case ")) for line in body)
    has_several = goals > 1 and first.lstrip().startswith(("·", "case "))
    return [f"{margin}{'all_goals ' * has_several}sorry"]
