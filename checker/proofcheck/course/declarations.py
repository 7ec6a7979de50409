"""The declarations of a Lean file, found by their layout, without starting Lean."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from proofcheck.course.header import NAME, end_of_comment
from proofcheck.course.starter import COMMAND

_COMMENT_OR_STRING = re.compile(r'"(?:\\.|[^"\\\n])*"|--.*|/-')
_EXTENT = re.compile(r"( *).*(?:\n+\1(?:[ |]|termination_by|decreasing_by).*)*")
_SCOPE = re.compile(r" *(?:noncomputable +)?(namespace|section|mutual|end)(?: +(\S+))? *")


@dataclass(frozen=True)
class Declaration:
    keyword: str
    # As it is written, so without its namespace. Empty if it has none.
    name: str
    full_name: str
    # Where it is in the file, without its docstring.
    span: slice
    text: str

    @property
    def code(self) -> str:
        lines = blank_comments(self.text).split("\n")
        return "\n".join(line.rstrip() for line in lines if line.strip())

    def is_used_in(self, code: str) -> bool:
        return bool(self.name) and mentions(code, self.name.rpartition(".")[2])


def mentions(code: str, name: str) -> bool:
    return re.search(rf"(?<![\w']){re.escape(name)}(?![\w'])", code) is not None


def blank_comments(source: str) -> str:
    """All else stays where it was."""
    position = 0
    while found := _COMMENT_OR_STRING.search(source, position):
        start = found.start()
        position = end_of_comment(source, found.end()) if found[0] == "/-" else found.end()
        if not found[0].startswith('"'):
            source = source[:start] + re.sub(".", " ", source[start:position]) + source[position:]
    return source


def declarations_in(source: str) -> list[Declaration]:
    """Each takes the lines after it that are indented further."""
    code, found = blank_comments(source), []
    scopes: list[str] = []
    for line in re.finditer(r"^.+", code, re.M):
        if scope := _SCOPE.fullmatch(line[0]):
            opened = f"{scope[2]}." if scope[1] == "namespace" else ""
            scopes = scopes[:-1] if scope[1] == "end" else [*scopes, opened]
        elif (command := COMMAND.match(line[0])) and (whole := _EXTENT.match(code, line.start())):
            named = NAME.match(line[0][command.end() :].lstrip())
            name = named[0] if named else ""
            full_name = "".join((*scopes, name)).rpartition("_root_.")[2]
            span = slice(line.start(), line.start() + len(whole[0].rstrip()))
            found.append(Declaration(command[1], name, full_name, span, source[span]))
    return found


def with_those_used(roots: Sequence[Declaration], pool: Sequence[Declaration]) -> list[Declaration]:
    """`roots` and all of `pool` that they rest on, in the order of the file."""
    chosen = list(roots)
    for user in chosen:
        code = user.code
        above = (one for one in pool if one.span.start < user.span.start and one not in chosen)
        chosen += [one for one in above if one.is_used_in(code)]
    return sorted(chosen, key=lambda one: one.span.start)
