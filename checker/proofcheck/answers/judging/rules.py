"""Turn the fields of a key into the rules by which its answers are compared."""

import math
from fractions import Fraction

from proofcheck.answers.judging.question import Question
from proofcheck.answers.maths.constants import prepare
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.definedness import is_shown
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.evaluate import real_bounds
from proofcheck.answers.maths.facts import FALSE, nonnegative, nonzero, positive, zero
from proofcheck.answers.maths.points import Sampler
from proofcheck.answers.maths.scope import End, Scope, Span, closed
from proofcheck.answers.maths.tolerance import FORGIVEN, Precision, Tolerance, rounding_in
from proofcheck.answers.tree import ZERO, Node, entries, has_decimal, is_infinite, uses, variable
from proofcheck.answers.verdict import Refusal
from proofcheck.course.answer_key import KeyFault, Variable

_DEFAULT_ATOL = Fraction(1, 10**12)
_RELATIONS = {"<": positive, "<=": nonnegative, "=": zero, "!=": nonzero}
_WHOLE_KINDS = ("integer", "natural")
_KIND_SPANS = {
    "positive": Span(low=End(Fraction(0))),
    "negative": Span(high=End(Fraction(0))),
    "nonnegative": closed(0, math.inf),
    "natural": closed(0, math.inf),
}


def scope_of(question: Question) -> Scope:
    declared, ranges = question.key.declared, question.ranges
    spans = {v.name: _span(v, ranges.get(v.name)) for v in declared}
    whole = frozenset(v.name for v in declared if v.kind in _WHOLE_KINDS)
    scope = Scope(spans, whole, real=all(spans.values()))
    ends = [fact for name in spans if name in ranges for fact in _exact_ends(name, ranges[name])]
    assumed = [
        _RELATIONS[relation.op](_key_value("assume", minus(*relation.args[::-1]), scope))
        for relation in question.assumptions
    ]
    scope = scope.assuming(*ends, *assumed)
    # From a contradiction, every answer could be proved right.
    has_point = not assumed or any(Sampler(set(spans), scope, 0, 0).points(ZERO))
    if not has_point and is_shown(FALSE, scope):
        raise KeyFault("no values of the variables meet all of `assume`")
    return scope


def typed_scope(question: Question, answer: Node) -> Scope:
    """For preparing typed trees: once either has `I` in it, a power is the principal one."""
    scope = scope_of(question)
    return (
        scope._replace(real=False) if uses(answer, "I") or uses(question.expected, "I") else scope
    )


def comparer_for(question: Question, answer: Node, lenient: Precision | None = None) -> Comparer:
    """A `lenient` one tells whether an answer is a rounding. It passes no answer by itself."""
    key = question.key
    by_sampling = key.check == "numeric" or lenient is not None
    tolerance = _tolerance(question, answer, lenient)
    return Comparer(scope_of(question), tolerance, by_sampling, key.samples, key.seed)


def _tolerance(question: Question, answer: Node, lenient: Precision | None) -> Tolerance:
    key = question.key
    tolerance = Tolerance()
    if is_allowed := _allows_tolerance(question):
        tolerance = Tolerance(_as_typed(key.rtol or 0), _as_typed(key.atol or 0))
    typed = [*entries(answer), *entries(question.expected)]
    if not any(map(has_decimal, typed)):
        return tolerance
    scope = typed_scope(question, answer)
    has_defaults = is_allowed and key.type != "interval"
    if lenient or (has_defaults and key.rtol is None):
        tolerance = tolerance._replace(rounding=rounding_in(typed, lenient or FORGIVEN, scope))
    if lenient or (has_defaults and key.atol is None):
        decimals = frozenset(prepare(tree, scope) for tree in entries(answer) if has_decimal(tree))
        tolerance = tolerance._replace(near_zero=_DEFAULT_ATOL, decimals=decimals)
    return tolerance


def _allows_tolerance(question: Question) -> bool:
    key = question.key
    if key.check == "numeric":
        return not key.exact or bool(key.variables)
    return not key.exact and (key.check == "either" or key.type == "number")


def _key_value(field: str, tree: Node, scope: Scope) -> Node:
    try:
        return prepare(tree, scope)
    except Refusal as fault:
        raise KeyFault(f"`{field}` has no value: {fault}") from None


def _as_typed(value: float) -> Fraction:
    return Fraction(repr(value))


def _span(declared: Variable, given: Node | None) -> Span | None:
    if declared.kind == "complex":
        return None
    cut = Span()
    if given:
        cut = Span(_range_end(given, 0), _range_end(given, 1))
    elif declared.domain:
        cut = closed(*(end if math.isinf(end) else _as_typed(end) for end in declared.domain))
    kind = _KIND_SPANS.get(declared.kind, Span())
    low = max(kind.low, cut.low, key=lambda end: (end.at, not end.reached))
    span = Span(low, min(kind.high, cut.high))
    if declared.kind in _WHOLE_KINDS:
        span = closed(_whole_end(span, 0), _whole_end(span, 1))
    if span.low.at > span.high.at or (span.low.at == span.high.at and not all(e[1] for e in span)):
        raise KeyFault(f"the range of `{declared.name}` holds no {declared.kind} number")
    return span


def _range_end(given: Node, side: int) -> End:
    end = given.args[side]
    if is_infinite(end):
        return End(math.inf if end.op == "oo" else -math.inf)
    bounds = real_bounds(_key_value("range", end, Scope(real=True)))
    if bounds is None:
        raise KeyFault("the ends of a `range` must be real numbers")
    return End(bounds[side], given.label[side] in "[]")


def _exact_ends(name: str, given: Node) -> list[Node]:
    """A span holds fractions, so it can only enclose an irrational end."""
    facts = []
    for side, typed in enumerate(given.args):
        end = _key_value("range", typed, Scope(real=True))
        if end.op != "num" and not is_infinite(end):
            margin = minus(end, variable(name)) if side else minus(variable(name), end)
            facts.append((nonnegative if given.label[side] in "[]" else positive)(margin))
    return facts


def _whole_end(span: Span, side: int) -> Fraction | float:
    at, reached = span[side]
    if isinstance(at, float):
        return at
    whole = math.floor(at) if side else math.ceil(at)
    return whole if whole != at or reached else whole + (-1 if side else 1)
