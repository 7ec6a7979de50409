"""The pictures of a student's answer."""

import re

import pytest

from proofcheck.course.loading import load_set
from proofcheck.engine.figures import figure_of
from proofcheck.render import chart

STEPS = load_set("stability").question("q8.a")


@pytest.mark.parametrize(
    ("answer", "labels"),
    [
        ("η < 0.04", ["upper end, η = 0.04"]),
        ("η > 0.01", ["lower end, η = 0.01"]),
        ("η > 0, η < 0.04", ["lower end, η = 0", "upper end, η = 0.04", "just inside, η = 0.036"]),
    ],
)
def test_only_the_ends_that_an_interval_has_are_drawn(answer, labels):
    assert [series.label for series in figure_of(STEPS, answer).series] == labels


@pytest.mark.parametrize(("step", "points"), [("0.04", 15), ("0.045", 3), ("10^9", 1)])
def test_a_run_that_diverges_is_drawn_until_it_leaves(step, points):
    drawn = chart.render(figure_of(STEPS, f"η < {step}"))
    assert len(re.search(r'points="(.*?)"', drawn)[1].split()) == points
    assert ("leaves the picture" in drawn) == (points < 15)
