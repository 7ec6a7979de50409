"""Markdown with $LaTeX$ as HTML with MathML. Whoever wrote it, it can add no tag of its own."""

import re
from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import tostring

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# What \href, \style and \class would set.
_ACTIVE_ATTRIBUTES = ("href", "style", "class", "id")


def formula(latex: str, *, is_block: bool = False) -> str:
    try:
        root = convert_to_element(latex, display="block" if is_block else "inline")
    except Exception:  # The converter's errors have no common base.
        return f"<code>{escape(latex)}</code>"
    # It writes signs as entities, and its own way to resolve them would let \text{<b>} through.
    for element in root.iter():
        element.text = element.text and unescape(element.text)
        element.attrib = {
            name: unescape(value)
            for name, value in element.attrib.items()
            if name not in _ACTIVE_ATTRIBUTES
        }
    return tostring(root, encoding="unicode")


def _in_dollars(latex: str, options: dict[str, Any]) -> str:
    return formula(latex, is_block=options["display_mode"])


_MARKDOWN = (
    MarkdownIt("commonmark", {"html": False})
    .enable("table")
    .use(dollarmath_plugin, renderer=_in_dollars, allow_labels=False)
)


def render(markdown: str) -> str:
    # Inside the formula's span, a stop can be kept on the formula's line.
    return re.sub(r"</math></span>([.,;:?!])", r"</math>\1</span>", _MARKDOWN.render(markdown))
