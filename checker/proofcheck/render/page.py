"""The report: one HTML page with no script, that loads nothing. Its maths is MathML."""

from collections import Counter
from html import escape
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import chart, text

_AROUND = 6
_PAGE = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>{style}</style>
<h1>{title}</h1>
<p>{score}</p>
<nav>{links}</nav>
{sections}
</html>
"""


def _mathml(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # The converter's errors have no common base.
        return f"<code>{escape(latex)}</code>"


_MARKDOWN = MarkdownIt("commonmark", {"html": False}).use(dollarmath_plugin, renderer=_mathml)


def _plain(words: str) -> str:
    return escape(text.printable(words))


def _listing(outcome: Outcome, is_shared: bool) -> str:
    """Of a file that holds many questions, only the lines round this one's troubles."""
    marked = {note.line for note in outcome.notes} | {outcome.line or -_AROUND}
    lines = []
    for number, line in enumerate(outcome.text.rstrip().split("\n"), 1):
        if not is_shared or any(abs(number - mark) <= _AROUND for mark in marked):
            shown = _plain(line.expandtabs(2))
            shown = f"<mark>{shown}</mark>" if number in marked else shown
            lines.append(f'<span data-line="{number}">{shown}</span>')
    opened = " open" if outcome.status is Status.FAIL else ""
    return (
        f"<details{opened}><summary>{_plain(outcome.file or '')}</summary>"
        f'<pre class="listing">{chr(10).join(lines)}</pre></details>'
    ) * bool(lines)


def _work(outcome: Outcome, is_shared: bool) -> list[str]:
    explanation = text.explain(outcome)
    verdict = [f"<pre>{escape(explanation)}</pre>"] if explanation else []
    if not outcome.prompt.is_typed:
        listing = [_listing(outcome, is_shared)] if outcome.text else []
        return [f"<p><em>{escape(text.headline(outcome))}</em></p>", *verdict, *listing]
    if not outcome.text:
        return verdict
    reading = outcome.read_as and f", read as <code>{_plain(outcome.read_as)}</code>"
    figure = [chart.render(outcome.figure)] if outcome.figure else []
    typed = f"<p>You wrote <code>{_plain(outcome.text[:2000])}</code>{reading}</p>"
    return [typed, *verdict, *figure]


def render(result: Result) -> str:
    sections, last_context = [f"<pre>{_plain(warning)}</pre>" for warning in result.warnings], ""
    users = Counter(outcome.file for outcome in result.outcomes)
    for outcome in result.outcomes:
        context = outcome.prompt.context
        if context and context != last_context:
            sections.append(f'<div class="context">{_MARKDOWN.render(context)}</div>')
        last_context = context
        sections += [
            f'<section id="{outcome.qid}" class="{outcome.status}">',
            f'<h2>{outcome.qid}<span class="status">{outcome.status}</span>'
            f'<span class="points">{outcome.earned:.4g} / {outcome.points:g}</span></h2>',
            _MARKDOWN.render(outcome.prompt.text),
            *_work(outcome, users[outcome.file] > 1),
            "</section>",
        ]
    links = (
        f'<a href="#{o.qid}" class="{o.status}" title="{o.status}">{o.qid}</a>'
        for o in result.outcomes
    )
    return _PAGE.format(
        title=_plain(f"{result.id}: {result.title}".removesuffix(": ")),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        score=text.score(result) + (f" Lean {result.lean}." if result.lean else ""),
        links="".join(links),
        sections="\n".join(sections),
    )
