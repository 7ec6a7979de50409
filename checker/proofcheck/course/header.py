"""The imports at the top of a Lean file, found without starting Lean."""

import re

_PART = r"(?:«[^»]*»|[\w'!?]+)"
NAME = re.compile(rf"{_PART}(?:\.{_PART})*")
_TOKEN = re.compile(rf"\s*(?:--[^\n]*|(/-)(?![-!])|({NAME.pattern}))")
_COMMENT_EDGE = re.compile(r"/-|-/")
_MODIFIERS = {"module", "prelude", "public", "meta"}


def scan_imports(source: str) -> tuple[str, ...]:
    """For a student's file this is a guess, which Lean's parser then checks."""
    imports: dict[str, None] = {}
    position, is_expected = 0, False
    while token := _TOKEN.match(source, position):
        position = end_of_comment(source, token.end()) if token[1] else token.end()
        if not (word := token[2]) or (is_expected and word == "all"):
            continue
        if is_expected:
            imports[word] = None
        elif word != "import" and word not in _MODIFIERS:
            break
        is_expected = word == "import"
    return tuple(imports)


def end_of_comment(source: str, position: int) -> int:
    depth = 1
    for edge in _COMMENT_EDGE.finditer(source, position):
        if not (depth := depth + (1 if edge[0] == "/-" else -1)):
            return edge.end()
    return len(source)
