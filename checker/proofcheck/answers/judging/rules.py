"""Turn the fields of a key into the rules by which its answers are compared."""

import math
from fractions import Fraction

from proofcheck.answers.judging.question import Question
from proofcheck.answers.maths.core import to_core
from proofcheck.answers.maths.counterexamples import Tolerance
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.spans import End, Scope, Span, closed, span_of
from proofcheck.answers.tree import Node, free_names, has_decimal, is_infinite, number
from proofcheck.course.answer_key import AnswerKey, KeyFault, Variable

_DEFAULT_RTOL, _DEFAULT_ATOL = 1e-9, 1e-12
_WHOLE_KINDS = ("integer", "natural")
_KIND_SPANS = {
    "positive": Span(low=End(Fraction(0))),
    "negative": Span(high=End(Fraction(0))),
    "nonnegative": closed(0, math.inf),
    "natural": closed(0, math.inf),
}


def comparer_for(question: Question, answer: Node) -> Comparer:
    key = question.key
    spans = {v.name: _span(v, question.ranges.get(v.name)) for v in key.declared}
    whole = frozenset(v.name for v in key.declared if v.kind in _WHOLE_KINDS)
    scope = Scope(spans, whole, real=all(spans.values()))
    tolerance = _tolerance(key) if _allows_tolerance(question, answer) else None
    return Comparer(scope, tolerance, key.check == "numeric", key.samples, key.seed)


def _allows_tolerance(question: Question, answer: Node) -> bool:
    key = question.key
    if key.check == "numeric":
        return not key.exact or bool(key.variables)
    if key.exact or (key.check in ("symbolic", "both") and key.type != "number"):
        return False
    if key.type == "number" or key.rtol is not None or key.atol is not None:
        return True
    # The default tolerance forgives a rounded decimal among numbers, and nothing else.
    both = (answer, question.expected)
    return key.type != "interval" and any(map(has_decimal, both)) and not any(map(free_names, both))


def _tolerance(key: AnswerKey) -> Tolerance | None:
    relative = _DEFAULT_RTOL if key.rtol is None else key.rtol
    absolute = _DEFAULT_ATOL if key.atol is None else key.atol
    if not (relative or absolute):
        return None
    return Tolerance(number(_as_typed(relative)), number(_as_typed(absolute)))


def _as_typed(value: float) -> Fraction:
    return Fraction(repr(value))


def _span(variable: Variable, given: Node | None) -> Span | None:
    if variable.kind == "complex":
        return None
    cut = Span()
    if given:
        cut = Span(_range_end(given, 0), _range_end(given, 1))
    elif variable.domain:
        cut = closed(*(end if math.isinf(end) else _as_typed(end) for end in variable.domain))
    kind = _KIND_SPANS.get(variable.kind, Span())
    low = max(kind.low, cut.low, key=lambda end: (end.at, not end.reached))
    span = Span(low, min(kind.high, cut.high))
    if variable.kind in _WHOLE_KINDS:
        span = closed(_whole_end(span, 0), _whole_end(span, 1))
    if span.low.at > span.high.at or (span.low.at == span.high.at and not all(e[1] for e in span)):
        raise KeyFault(f"the range of `{variable.name}` holds no {variable.kind} number")
    return span


def _range_end(given: Node, side: int) -> End:
    end = given.args[side]
    if is_infinite(end):
        return End(math.inf if end.op == "oo" else -math.inf)
    bounds = span_of(to_core(end), Scope())
    if bounds is None:
        raise KeyFault("the ends of a `range` must be real numbers")
    # An irrational end is moved inwards by a hair, so that no sample falls outside the range.
    return End(bounds[1 - side].at, given.label[side] in "[]")


def _whole_end(span: Span, side: int) -> Fraction | float:
    at, reached = span[side]
    if isinstance(at, float):
        return at
    whole = math.floor(at) if side else math.ceil(at)
    return whole if whole != at or reached else whole + (-1 if side else 1)
