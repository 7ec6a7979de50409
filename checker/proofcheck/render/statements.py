"""The problems as text for a terminal, with their LaTeX turned into Unicode."""

import re
import shutil
from collections.abc import Sequence
from functools import cache
from textwrap import fill, indent
from typing import Any

from proofcheck.engine.result import Prompt

_SYMBOLS = {"lvert": "|", "rvert": "|", "lVert": "‖", "rVert": "‖", "|": "‖", "top": "ᵀ"}
_RELATIONS = {"ne": "≠", "le": "≤", "ge": "≥", "in": "∈", "to": "→", "succeq": "⪰", "preceq": "⪯"}


def _fraction(node: Any, l2tobj: Any) -> str:
    parts = [l2tobj.node_arg_to_text(node, index).strip() for index in (0, 1)]
    shown = [part if re.fullmatch(r"\d+|\w", part) else f"({part})" for part in parts]
    # Bracketed, so that what follows cannot be read as part of the denominator.
    return f"({'/'.join(shown)})" if shown[1] == parts[1] else "/".join(shown)


@cache
def _converter() -> Any:
    from pylatexenc import latex2text

    context = latex2text.get_default_latex_context_db()
    macros = [latex2text.MacroTextSpec(name, text) for name, text in _SYMBOLS.items()]
    macros += (latex2text.MacroTextSpec(name, f" {sign} ") for name, sign in _RELATIONS.items())
    macros.append(latex2text.MacroTextSpec("frac", _fraction))
    context.add_context_category("proofcheck", prepend=True, macros=macros)
    # By default a command that the converter does not know would vanish.
    context.set_unknown_macro_spec(latex2text.MacroTextSpec("", lambda node: node.macroname))
    spaces = {"between-macro-and-chars": False, "between-latex-constructs": True}
    return latex2text.LatexNodes2Text(context, keep_braced_groups=True, strict_latex_spaces=spaces)


def _formula(match: re.Match[str]) -> str:
    if not match[1]:
        return match[0].replace(" ", "\xa0")
    latex = re.sub(r"\\[dt]frac", r"\\frac", match[2])
    try:
        text = _converter().latex_to_text(re.sub(r"\\(left|right|[bB]igg?[lr]?)\b", "", latex))
    except Exception:  # pylatexenc fails in many ways on commands that it only half knows.
        return match[0]
    text = re.sub(r"(?<=[_^])\{([^{}]*)\}", r"(\1)", text)
    # No-break spaces keep a formula on one line.
    return "\xa0".join(re.sub(r"\^(?=[ᵀ'⋆])", "", text).split())


def terminal_width() -> int:
    return min(shutil.get_terminal_size().columns, 100)


def prose(markdown: str, width: int) -> str:
    """A fenced block keeps its lines and its margin, so that it can be copied."""
    parts = re.split(r"^```\w*\n(.*?)\n```$", markdown, flags=re.S | re.M)
    parts[::2] = (_paragraphs(text.strip(), width) for text in parts[::2])
    return "\n\n".join(filter(None, parts))


def _paragraphs(markdown: str, width: int) -> str:
    plain = re.sub(r"`[^`\n]+`|(\$\$?)(.+?)\1", _formula, markdown, flags=re.S)
    plain = re.sub(r"(?<![\w*)])\*\*(\w[^*]*)\*\*(?!\w)", r"\1", plain)
    paragraphs = re.split(r"\n\s*\n|\n(?=\s*(?:[-*]|\d+\.) )", plain)
    spaced = (re.sub(r"[ \n]+", " ", text).strip() for text in paragraphs)
    lines = (fill(text, width, break_on_hyphens=False) for text in spaced)
    return "\n".join(lines).replace("\xa0", " ")


def render(title: str, prompts: Sequence[Prompt], width: int) -> str:
    blocks, last_context = [title], ""
    for prompt in prompts:
        context, text = prompt.context, prompt.text
        if context and context != last_context:
            shared = indent(prose(context, width - 4), "    ")
            blocks.append(f"{prompt.qid.split('.')[0]}\n{shared}")
        last_context = context
        own = prose(text or ("" if context else "This set's key has no text for it."), width - 4)
        blocks.append(f"{prompt.qid}  [{prompt.wanted}]\n{indent(own, '    ')}".rstrip())
    return "\n\n".join(blocks)
