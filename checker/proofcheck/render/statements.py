"""The problems as text for a terminal, with their LaTeX turned into Unicode."""

import re
from collections.abc import Sequence
from functools import cache
from textwrap import fill, indent
from typing import Any

from pylatexenc import latex2text

from proofcheck.problems import ProblemSet, Question

_SYMBOLS = {"lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖", "top": "ᵀ", "preceq": "⪯"}
_SYMBOLS |= {"succeq": "⪰", "to": "→", "le": "≤", "ge": "≥", "ne": "≠", "nabla": "∇"}


def _fraction(node: Any, l2tobj: Any) -> str:
    parts = (l2tobj.node_arg_to_text(node, index).strip() for index in (0, 1))
    return "/".join(part if re.fullmatch(r"\d+|\w", part) else f"({part})" for part in parts)


@cache
def _converter() -> Any:
    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in _SYMBOLS.items()]
    macros.append(latex2text.MacroTextSpec("frac", _fraction))
    context.add_context_category("proofcheck", prepend=True, macros=macros)
    return latex2text.LatexNodes2Text(context, keep_braced_groups=True, strict_latex_spaces=True)


def _formula(match: re.Match[str]) -> str:
    text = _converter().latex_to_text(re.sub(r"\\[dt]frac", r"\\frac", match[2]))
    return re.sub(r"(?<=[_^])\{([^{}]*)\}", r"(\1)", text).replace("^ᵀ", "ᵀ").strip()


def _prose(markdown: str, width: int) -> str:
    plain = re.sub(r"(\$\$?)(.+?)\1", _formula, markdown, flags=re.S)
    paragraphs = re.split(r"\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )", plain)
    return "\n".join(fill(" ".join(text.split()), width) for text in paragraphs)


def _wanted(problem_set: ProblemSet, question: Question) -> str:
    if question.key is None:
        return f"proof in solve/{problem_set.id}/{question.id}.{'lean' if question.lean else 'md'}"
    names = ", ".join(question.key.variables)
    return f"{'exact ' * question.key.exact}{question.key.type}{names and f' in {names}'}"


def render(problem_set: ProblemSet, questions: Sequence[Question], width: int) -> str:
    blocks, last_context = [f"{problem_set.id}  {problem_set.title}".strip()], ""
    for question in questions:
        context, text = problem_set.wording(question)
        if context and context != last_context:
            shared = indent(_prose(context, width - 4), "    ")
            blocks.append(f"{question.id.split('.')[0]}\n{shared}")
        last_context = context
        own = _prose(text or ("" if context else "This set's key has no text for it."), width - 4)
        heading = f"{question.id}  [{_wanted(problem_set, question)}]"
        blocks.append(f"{heading}\n{indent(own, '    ')}".rstrip())
    return "\n\n".join(blocks)
