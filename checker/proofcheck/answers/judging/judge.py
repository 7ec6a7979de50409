"""The verdict on an answer that has been read."""

from proofcheck.answers.echo import echo
from proofcheck.answers.judging import intervals, linear
from proofcheck.answers.judging.question import Question
from proofcheck.answers.judging.rules import comparer_for
from proofcheck.answers.maths.constants import prepare
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.faults import Unsure
from proofcheck.answers.maths.lazy import symbolic
from proofcheck.answers.maths.spans import Scope
from proofcheck.answers.tree import (
    SET_OPERATIONS,
    Node,
    Reading,
    call,
    free_names,
    has_decimal,
    is_infinite,
    uses,
    walk,
)
from proofcheck.answers.verdict import AnswerVerdict, Inexact, Refusal, Wrong
from proofcheck.course.answer_key import KeyFault

_CONTAINERS = ("equation", "set", "matrix", "row", "interval", "union", *SET_OPERATIONS)
# sinh(I*x) is a sine under another name.
_DISGUISES = {"sinh": "sin", "cosh": "cos", "tanh": "tan", "cot": "tan"}


def judge(question: Question, reading: Reading) -> AnswerVerdict:
    """Raises KeyFault if the expected answer has no value. `read_as` is mostly left blank."""
    key = question.key
    if reading.tree.op == "word":
        if reading.tree == question.expected:
            return AnswerVerdict(None)
        return AnswerVerdict(Wrong.reason, "That is not the right answer.")
    comparer = comparer_for(question, reading.tree)
    try:
        expected = _prepared(question.expected, comparer.scope)
    except Unsure as doubt:  # such as a series with no closed form
        return AnswerVerdict(None) if reading.tree == question.expected else doubt.verdict()
    except Refusal as fault:
        raise KeyFault(f"`expect` has no value: {fault}") from None
    read_as = ""
    try:
        answer = _prepared(reading.tree, comparer.scope)
        if uses(answer, *SET_OPERATIONS):
            read_as = _as_plain_intervals(answer, comparer)
        if key.exact and has_decimal(reading.tree):
            raise Inexact("Give an exact value, such as a fraction, with no decimals.")
        _refuse_forbidden(question, _typed_names(reading))
        _require_same(question, answer, expected, comparer)
        if key.forbid and answer != expected:
            _refuse_forbidden(question, _names_after_evaluation(answer, comparer.scope))
    except Refusal as refusal:
        return AnswerVerdict(refusal.reason, str(refusal), read_as)
    return AnswerVerdict(None, read_as=read_as)


def _prepared(tree: Node, scope: Scope) -> Node:
    if tree.op in _CONTAINERS:
        return tree.map(lambda part: _prepared(part, scope))
    return prepare(tree, scope)


def _as_plain_intervals(region: Node, comparer: Comparer) -> str:
    """`ol` has unions only, so other set operations are echoed by their result."""
    pieces = intervals.pieces_of(region, comparer)
    return echo(call("union", *pieces)) if pieces else "{}"


def _require_same(question: Question, answer: Node, expected: Node, comparer: Comparer) -> None:
    match question.key.type:
        case "interval":
            intervals.require_same_numbers(answer, expected, comparer)
        case "equation":
            linear.require_same_equation(answer, expected, comparer)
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


def _typed_names(reading: Reading) -> set[str]:
    names = {part.op for part in walk(reading.tree)} | reading.functions
    return names | {_DISGUISES[name] for name in names & _DISGUISES.keys()}


def _names_after_evaluation(tree: Node, scope: Scope) -> set[str]:
    if tree.op in _CONTAINERS:
        return {name for part in tree.args for name in _names_after_evaluation(part, scope)}
    return set() if is_infinite(tree) else set(symbolic().class_names(tree, scope))


def _refuse_forbidden(question: Question, names: set[str]) -> None:
    # The key's own answer may hold a banned function that evaluates away, such as factorial(3).
    names -= {part.op for part in walk(question.expected)}
    for name in question.key.forbid:
        if name in names:
            raise Wrong(f"This question asks for a form without `{name}`.")
