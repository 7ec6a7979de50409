"""Markdown with LaTeX, laid out for a terminal."""

import pytest

from proofcheck.render.statements import prose


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"See $\href{a}{b}$ for $\eta$.", r"See $\href{a}{b}$ for η."),
        ("**Title.** Type `f $ x $ y` or x**2 + y**2.", "Title. Type `f $ x $ y` or x**2 + y**2."),
        ("So:\n\n```lean\nby\n  f $ x $ y\n```", "So:\n\nby\n  f $ x $ y"),
    ],
)
def test_what_cannot_be_converted_stays_as_it_was_written(markdown, shown):
    assert prose(markdown, 80) == shown
