"""Seeded properties of reading and judging."""

from fractions import Fraction

import mpmath
import pytest
from answer_keys import key_for
from hypothesis import assume, given
from hypothesis import strategies as st
from seeding import seeded

from proofcheck.answers.echo import echo
from proofcheck.answers.maths.core import negated, to_core
from proofcheck.answers.maths.definedness import is_defined, is_shown
from proofcheck.answers.maths.evaluate import QUICK, evaluate, real_ends
from proofcheck.answers.maths.facts import conditions, holds_at, nonnegative, nonzero, positive
from proofcheck.answers.maths.faults import NO_VALUE, TooLarge, Undefined, Unsure
from proofcheck.answers.maths.normal_form import expanded
from proofcheck.answers.maths.scope import End, Scope, Span, closed
from proofcheck.answers.maths.settling import settled
from proofcheck.answers.reading.reader import read_answer
from proofcheck.answers.tree import free_names, number, walk
from proofcheck.course.answer_key import TYPES

VARIABLES = {"vars": {"x": "real", "b": "real", "t": "natural"}, "range": {"b": "[0, 1)"}}
ANY_EXPRESSION = key_for("x", **VARIABLES)
SCOPE = Scope(
    {"x": Span(), "b": Span(End(Fraction(0), True), End(Fraction(1))), "t": closed(0, 9)},
    whole=frozenset("t"),
    real=True,
)


def formulas(patterns, leaves):
    atoms = st.sampled_from(["x", "b", "t", "x", "b", "1", "2", "3", "1/2", "-1", "pi"])
    return st.recursive(
        atoms,
        lambda inner: st.builds(str.format, st.sampled_from(patterns), inner, inner),
        max_leaves=leaves,
    )


TOTAL = ["({})+({})", "({})-({})", "({})*({})", "-({})", "({})^2", "abs({})", "sin({})"]
PARTIAL = ["({})/({})", "({})^({})", "sqrt({})", "log({})", "exp({})", "floor({})", "ceil({})"]
total_formulas = formulas(TOTAL, 5)
any_formulas = formulas([*TOTAL, *PARTIAL, "sign({})", "max({},{})", "({})^-3", "cos({})"], 7)
points = st.fixed_dictionaries(
    {
        "x": st.fractions(-4, 4, max_denominator=4),
        "b": st.fractions(0, Fraction(5, 6), max_denominator=6),
        "t": st.integers(0, 4),
    }
)


def core_of(text):
    return to_core(read_answer(ANY_EXPRESSION, text).tree)


def bounds_at(tree, point):
    """Discards the example if the tree has no real value there."""
    try:
        bounds = real_ends(evaluate(tree, QUICK, {n: number(v) for n, v in point.items()}, True))
    except NO_VALUE:
        bounds = None
    assume(bounds)
    return bounds


def overlap(left, right):
    return left[0] <= right[1] and right[0] <= left[1]


@seeded(40)
@given(
    total_formulas,
    total_formulas,
    st.sampled_from(
        [
            "({1}) + ({0}) - ({1})",
            r"\frac{{ ({0}) (1 + ({1})^2) }}{{ 1 + ({1})^2 }}",
            "(({0}) + 1)(({1}) + 1) − ({0})·({1}) − ({1}) − 1",
            "({0}) e^({1}) / exp({1})",
        ]
    ),
)
def test_rewritten_answer_passes(grader, expected, other, rewriting):
    verdict = grader.grade(key_for(expected, **VARIABLES), rewriting.format(expected, other))
    assert verdict.reason is None, verdict


@seeded(40)
@given(
    total_formulas,
    st.integers(1, 300),
    st.sampled_from(["1/10^{}", "exp(-{})", "b^{}", "max(0, x - {})", "floor(t/{})"]),
)
def test_perturbed_answer_fails(grader, expected, size, bump):
    verdict = grader.grade(key_for(expected, **VARIABLES), f"{expected} + {bump.format(size)}")
    assert verdict.reason == "wrong", verdict


@seeded(150)
@given(any_formulas, points)
def test_echo_reads_back_as_the_same_value(text, point):
    echoed = echo(read_answer(ANY_EXPRESSION, text).tree)
    assert overlap(bounds_at(core_of(text), point), bounds_at(core_of(echoed), point))


@seeded(250)
@given(any_formulas, points)
def test_simplifying_keeps_the_value_and_what_is_shown_holds(text, point):
    tree = core_of(text)
    low, high = bounds_at(tree, point)
    assert overlap((low, high), bounds_at(expanded(settled(tree, SCOPE)), point))
    for fact in (positive(tree), nonnegative(negated(tree)), nonzero(tree)):
        if low == high and is_shown(fact, SCOPE.assuming(*conditions(tree, SCOPE))):
            assert holds_at(fact, {name: number(value) for name, value in point.items()})


@seeded(100)
@given(any_formulas, points)
def test_what_is_shown_defined_has_a_value(text, point):
    tree = core_of(text)
    for constant in (part for part in walk(tree) if not free_names(part)):
        bounds_at(constant, {})
    try:
        evaluate(tree, QUICK, {name: number(value) for name, value in point.items()}, real=True)
    except Undefined:
        assert not is_defined(tree, SCOPE)
    except (TooLarge, Unsure):
        assume(False)


@pytest.mark.parametrize(
    "name", ["exp", "log", "sqrt", "sin", "cos", "tan", "asin", "acos", "atan", "tanh", "factorial"]
)
@seeded(10)
@given(x=st.fractions(Fraction(1, 100), 1, max_denominator=100))
def test_enclosure_is_tight_around_the_value(name, x):
    low, high = bounds_at(core_of(f"{name}(x)"), {"x": x})
    with mpmath.workdps(120):
        value = Fraction(str(getattr(mpmath, name)(mpmath.mpf(x.numerator) / x.denominator)))
    assert low - Fraction(1, 10**110) <= value <= high + Fraction(1, 10**110)
    assert high - low < Fraction(1, 10**60)


FRAGMENTS = (
    r"x b t k 0 1 2 .5 1e3 oo pi I R U + - * / ^ _ ! ( ) [ ] { } | , ; : = < >= & ± ² ₁ ½ √ ∈ ∪ ℝ "
    r"and or in sin log max Sum \frac \sqrt \sum \over \{ \} \\ \text{ \begin{pmatrix} "
    r"\end{pmatrix} [1,2] (0,1) _{k=0} ^T $ % ' ."
)
EXPECTED = {
    "equation": "x = 1", "interval": "(0, 1)", "set": "{1, 2}", "matrix": "[[1, 2]]",
    "vector": "[1, 2]", "basis": "[[1, 2]]", "bool": "true",
}  # fmt: skip
any_text = st.text(max_size=12) | st.builds(
    str.join,
    st.sampled_from(["", " "]),
    st.lists(st.sampled_from(FRAGMENTS.split()), max_size=8),
)


@seeded(600)
@given(st.sampled_from(TYPES), any_text)
def test_any_text_gets_a_verdict(grader, kind, text):
    verdict = grader.grade(key_for(EXPECTED.get(kind, "1"), type=kind, **VARIABLES), text)
    assert verdict.reason in (None, "wrong", "unreadable", "undecided")
    assert verdict.read_as.isascii()
    assert verdict.reason is None or (verdict.message and verdict.message.isprintable())
