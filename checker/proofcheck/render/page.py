"""The report: one HTML page with no script, that loads nothing. Its maths is MathML."""

from contextlib import suppress
from html import escape
from pathlib import Path
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from proofcheck.basics.errors import BadFile
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import plots, text
from proofcheck.work.submission import BOM, Submission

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


def _listing(source: str, outcome: Outcome) -> str:
    marked = {note.line for note in outcome.notes} | {outcome.line}
    lines = []
    for number, line in enumerate(source.removeprefix(BOM).rstrip().split("\n"), 1):
        shown = _plain(line.expandtabs(2))
        shown = f"<mark>{shown}</mark>" if number in marked else shown
        lines.append(f'<span data-line="{number}">{shown}</span>')
    opened = " open" if outcome.status is Status.FAIL else ""
    return (
        f"<details{opened}><summary>{_plain(outcome.file or '')}</summary>"
        f'<pre class="listing">{chr(10).join(lines)}</pre></details>'
    )


def _work(question: Question, submission: Submission, outcome: Outcome) -> list[str]:
    explanation = text.explain(outcome)
    verdict = [f"<pre>{escape(explanation)}</pre>"] if explanation else []
    if question.key is None:
        parts = [f"<p><em>{escape(text.headline(outcome))}</em></p>", *verdict]
        with suppress(BadFile):  # The verdict says why.
            if source := submission.read(submission.proof_file(question)):
                parts.append(_listing(source, outcome))
        return parts
    if not (typed := submission.entry(question).text):
        return verdict
    reading = outcome.read_as and f", read as <code>{_plain(outcome.read_as)}</code>"
    parts = [f"<p>You wrote <code>{_plain(typed[:2000])}</code>{reading}</p>", *verdict]
    if question.plot and outcome.reason in (None, "wrong", "inexact"):
        parts.append(plots.draw(question.plot, question.key, typed))
    return parts


def render(problem_set: ProblemSet, submission: Submission, result: Result) -> str:
    sections, last_context = [f"<pre>{_plain(warning)}</pre>" for warning in result.warnings], ""
    for question, outcome in zip(problem_set.questions, result.outcomes, strict=True):
        context, own = problem_set.wording(question)
        if context and context != last_context:
            sections.append(f'<div class="context">{_MARKDOWN.render(context)}</div>')
        last_context = context
        sections += [
            f'<section id="{question.id}" class="{outcome.status}">',
            f'<h2>{question.id}<span class="status">{outcome.status}</span>'
            f'<span class="points">{outcome.earned:g} / {outcome.points:g}</span></h2>',
            _MARKDOWN.render(own),
            *_work(question, submission, outcome),
            "</section>",
        ]
    links = (
        f'<a href="#{o.qid}" class="{o.status}" title="{o.status}">{o.qid}</a>'
        for o in result.outcomes
    )
    return _PAGE.format(
        title=_plain(f"{problem_set.id}: {problem_set.title}".removesuffix(": ")),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        score=text.score(result) + (f" Lean {result.lean}." if result.lean else ""),
        links="".join(links),
        sections="\n".join(sections),
    )
