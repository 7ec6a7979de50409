"""The verdict on an answer that has been read."""

from contextlib import suppress
from dataclasses import replace

from proofcheck.answers.echo import echo
from proofcheck.answers.judging import intervals, linear
from proofcheck.answers.judging.forms import require_allowed_names, require_allowed_value
from proofcheck.answers.judging.question import Question
from proofcheck.answers.judging.rules import comparer_for, scope_of, typed_scope
from proofcheck.answers.maths.constants import prepare
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.faults import Unsure
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.maths.tolerance import ANNOUNCED, RECOGNISED, Precision, has_rounding
from proofcheck.answers.tree import (
    CONTAINERS,
    SET_OPERATIONS,
    Link,
    Node,
    Reading,
    call,
    free_names,
    has_decimal,
    uses,
)
from proofcheck.answers.verdict import AnswerVerdict, Inexact, Refusal, Undecided, Wrong
from proofcheck.course.answer_key import KeyFault


def judge(question: Question, reading: Reading) -> AnswerVerdict:
    """Raises KeyFault if the expected answer has no value. `read_as` is mostly left blank."""
    key, typed = question.key, reading.tree
    if typed.op == "word":
        if typed == question.expected:
            return AnswerVerdict(None)
        return AnswerVerdict(Wrong.reason, "That is not the right answer.")
    scope = typed_scope(question, typed)
    try:
        expected = _prepared(question.expected, scope)
    except Unsure as doubt:  # such as a series with no closed form
        is_the_same = typed == question.expected and not reading.working
        return AnswerVerdict(None) if is_the_same else doubt.verdict()
    except Refusal as fault:
        raise KeyFault(f"`expect` has no value: {fault}") from None
    read_as = ""
    try:
        answer = expected if typed == question.expected else _prepared(typed, scope)
        if uses(answer, *SET_OPERATIONS):
            read_as = _as_plain_intervals(answer, Comparer(scope_of(question)))
        if key.exact and has_decimal(typed):
            raise Inexact("Give an exact value, such as a fraction, with no decimals.")
        for link in reading.working:
            _require_true(question, link)
        require_allowed_names(question, reading)
        if answer != expected:
            _require_right(question, typed, answer, expected)
            require_allowed_value(question, answer, scope)
    except Refusal as refusal:
        return AnswerVerdict(refusal.reason, str(refusal), read_as)
    return AnswerVerdict(None, read_as=read_as)


def _prepared(tree: Node, scope: Scope) -> Node:
    if tree.op in CONTAINERS:
        return tree.map(lambda part: _prepared(part, scope))
    return prepare(tree, scope)


def _as_plain_intervals(region: Node, comparer: Comparer) -> str:
    """`ol` has unions only, so other set operations are echoed by their result."""
    pieces = intervals.pieces_of(region, comparer)
    return echo(call("union", *pieces)) if pieces else "{}"


def _require_right(question: Question, typed: Node, answer: Node, expected: Node) -> None:
    comparer = comparer_for(question, typed)
    try:
        _require_same(question, answer, expected, comparer)
    except Wrong:
        if has_rounding(typed, RECOGNISED) and _is_rounding(question, typed, RECOGNISED):
            raise Inexact(
                "That is close, but a rounded decimal is not close enough here. "
                "Give the exact value, such as a fraction."
            ) from None
        if (name := question.key.variable) and name in question.ranges:
            limits = _prepared(question.ranges[name], comparer.scope)
            with suppress(Undecided):
                intervals.require_within(answer, expected, limits, name, comparer)
        raise


def _is_rounding(question: Question, typed: Node, precision: Precision) -> bool:
    scope = typed_scope(question, typed)
    answer, expected = (_prepared(tree, scope) for tree in (typed, question.expected))
    with suppress(Refusal):
        _require_same(question, answer, expected, comparer_for(question, typed, precision))
        return True
    return False


def _require_true(question: Question, link: Link) -> None:
    """Either side may have a hole that the other fills, as when x is cancelled from x^2/x."""
    key = replace(question.key, exact=False, up_to="none")
    step = question._replace(key=key, expected=link.left)
    scope = typed_scope(step, link.right)
    left, right = (_prepared(side, scope) for side in (link.left, link.right))
    comparer = comparer_for(step, link.right)
    first, second = f"`{echo(link.left)}`", f"`{echo(link.right)}`"
    refusals = []
    for pair in ((right, left), (left, right)):
        try:
            return _require_same(step, *pair, comparer)
        except (Wrong, Undecided) as refusal:
            refusals.append(refusal)
    if link.is_approximate and _is_rounding(step, link.right, ANNOUNCED):
        return None
    if not all(isinstance(refusal, Wrong) for refusal in refusals):
        raise Undecided(f"In the working, {first} was not shown to equal {second}")
    if _is_rounding(step, link.right, RECOGNISED):
        raise Inexact(
            f"In the working, {first} is only close to {second}. Leave out what is rounded."
        )
    raise Wrong(f"In the working, {first} does not equal {second}.")


def _require_same(question: Question, answer: Node, expected: Node, comparer: Comparer) -> None:
    match question.key.type:
        case "interval":
            intervals.require_same_numbers(answer, expected, comparer)
        case "equation":
            from proofcheck.answers.judging.equations import require_same_equation

            require_same_equation(answer, expected, comparer)
        case "set":
            linear.require_same_elements(answer, expected, comparer)
        case "matrix" | "vector":
            linear.require_same_matrix(answer, expected, comparer, question.key.up_to)
        case "basis":
            linear.require_same_span(answer, expected, comparer)
        case "number" if free_names(answer) - free_names(expected):
            raise Wrong("The answer is a number, with no variable in it.")
        case _:
            comparer.require_equal(answer, expected)
