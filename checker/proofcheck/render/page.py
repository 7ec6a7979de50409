"""The report: one HTML page with no script, that loads nothing. Its maths is MathML."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from html import escape
from pathlib import Path

from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import chart, markup, text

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
{body}
</html>
"""


# A class's pages all have the same problems.
_problem = lru_cache(maxsize=1024)(markup.render)


@cache
def _style() -> str:
    return Path(__file__).with_name("page.css").read_text(encoding="utf-8")


def document(title: str, body: Iterable[str]) -> str:
    return _PAGE.format(title=plain(title), style=_style(), body="\n".join(body))


def plain(words: str) -> str:
    return escape(text.printable(words))


def _listing(outcome: Outcome, is_shared: bool) -> str:
    """Of a file that holds many questions, only the lines round this one's troubles."""
    marked = {note.line for note in outcome.notes} | {outcome.line or -_AROUND}
    lines = []
    for number, line in enumerate(outcome.text.rstrip().split("\n"), 1):
        if not is_shared or any(abs(number - mark) <= _AROUND for mark in marked):
            shown = plain(line.expandtabs(2))
            shown = f"<mark>{shown}</mark>" if number in marked else shown
            lines.append(f'<span data-line="{number}">{shown}</span>')
    opened = " open" if outcome.status is Status.FAIL else ""
    return (
        f"<details{opened}><summary>{plain(outcome.file or '')}</summary>"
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
    reading = outcome.read_as and f", read as <code>{plain(outcome.read_as)}</code>"
    figure = [chart.render(outcome.figure)] if outcome.figure else []
    typed = f"<p>You wrote <code>{plain(outcome.text[:2000])}</code>{reading}</p>"
    return [typed, *verdict, *figure]


def questions(
    result: Result, marked: Mapping[str, tuple[str, str, str]] | None = None
) -> list[str]:
    """`marked` has a status, points and HTML for each question that a marker has a say in."""
    sections, last_context = [f"<pre>{plain(warning)}</pre>" for warning in result.warnings], ""
    users, links = Counter(outcome.file for outcome in result.outcomes), []
    for outcome in result.outcomes:
        qid, context = outcome.qid, outcome.prompt.context
        status, points, remark = (marked or {}).get(
            qid, (outcome.status, f"{outcome.earned:.4g}", "")
        )
        if context and context != last_context:
            sections.append(f'<div class="context">{_problem(context)}</div>')
        last_context = context
        links.append(f'<a href="#{qid}" class="{status}" title="{status}">{qid}</a>')
        sections += [
            f'<section id="{qid}" class="{status}">',
            f'<h2>{qid}<span class="status">{status}</span>'
            f'<span class="points">{points} / {outcome.points:g}</span></h2>',
            _problem(outcome.prompt.text) + remark,
            *_work(outcome, users[outcome.file] > 1),
            "</section>",
        ]
    return [f"<nav>{''.join(links)}</nav>", *sections]


def title_of(result: Result) -> str:
    return f"{result.id}: {result.title}".removesuffix(": ")


def render(result: Result) -> str:
    score = text.score(result) + (f" Lean {result.lean}." if result.lean else "")
    return document(title_of(result), [f"<p>{score}</p>", *questions(result)])
