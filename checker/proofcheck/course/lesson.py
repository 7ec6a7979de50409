"""What a starter teaches before its exercise, to show beside the problem."""

import re

from proofcheck.course.header import scan_imports
from proofcheck.course.problems import Question


def lesson_of(question: Question, proof: str) -> str:
    """As Markdown, the worked examples and then the opening comment of the starter that `proof` was
    made from. Nothing unless it has an example, and is this question's alone."""
    imports = set(scan_imports(proof))
    sheet = next((one for one in question.lean.values() if imports.issuperset(one.imports)), None)
    if sheet is None or len(sheet.exercises) > 1:
        return ""
    opening = re.search(r"^/-!\s*(?:#[^\n]*)?(.*?)-/", sheet.starter, re.M | re.S)
    code = sheet.starter.replace(opening[0], "") if opening else sheet.starter
    examples = [block for block in code.split("\n\n") if re.search(r"^example\b", block, re.M)]
    paragraphs = opening[1].strip("\n").split("\n\n") if opening and examples else []
    words = (_fenced(one) if one.startswith("    ") else one for one in paragraphs)
    return "\n\n".join([*map(_fenced, examples), *words])


def _fenced(code: str) -> str:
    return f"```lean\n{code.rstrip()}\n```"
