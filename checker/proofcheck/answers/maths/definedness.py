"""Show that an answer has a value wherever the expected one has: x/x is not 1."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.evaluate import QUICK, evaluate, is_nonzero
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.maths.lazy import symbolic
from proofcheck.answers.maths.normal_form import constant_ratio, expanded
from proofcheck.answers.maths.spans import Scope, Span, closed, is_whole, span_of
from proofcheck.answers.tree import INFINITY, ONE, Node, add, free_names, substitute, variable


def is_defined(tree: Node, scope: Scope, given: Node = ONE) -> bool:
    """Whether the tree is shown to be defined at all points where `given` is."""
    return any(attempt.defined(tree) for attempt in _attempts(scope, given))


def is_never_zero(tree: Node, scope: Scope, given: Node = ONE) -> bool:
    return any(attempt.nonzero(tree) for attempt in _attempts(scope, given))


def is_always_positive(tree: Node, scope: Scope) -> bool:
    return any(attempt.positive(tree) for attempt in _attempts(scope, ONE))


def _attempts(scope: Scope, given: Node) -> Iterator["_Attempt"]:
    known = tuple(_parts_outside_sums(given))
    return (_Attempt(scope, known, may_factor) for may_factor in (False, True))


def _parts_outside_sums(tree: Node) -> Iterator[Node]:
    yield tree
    for arg in () if tree.op == "Sum" else tree.args:
        yield from _parts_outside_sums(arg)


def _factors(tree: Node) -> Iterator[Node]:
    """A tree is nonzero exactly when all of these are."""
    if tree.op == "mul":
        for factor in tree.args:
            yield from _factors(factor)
    elif tree.op == "Abs" or (tree.op == "pow" and tree.args[1].value > 0):
        yield from _factors(tree.args[0])
    elif tree.op != "exp" and not (tree.op == "pow" and tree.args[1].value < 0):
        yield tree


@dataclass(frozen=True)
class _Attempt:
    scope: Scope
    known: tuple[Node, ...]  # expressions that are taken to be defined
    may_factor: bool  # factoring needs SymPy
    sums: tuple[Node, ...] = ()  # those whose summand we are in

    def defined(self, tree: Node) -> bool:
        if tree in self.known or (tree.op != "Sum" and not free_names(tree)):
            return True  # a constant was evaluated when the answer was prepared
        if tree.op == "Sum":
            return self._sum_is_defined(tree)
        if not all(map(self.defined, tree.args)):
            return False
        match tree.op, tree.args:
            case "pow", (base, exponent):
                return self._power_is_defined(base, exponent)
            case "log", (x,):
                return self.positive(x) if self.scope.real else self.nonzero(x)
            case "series", (_, margin):
                return self.positive(margin)
            case "asin", (x,):
                return self.nonnegative(add(ONE, x)) and self.nonnegative(minus(ONE, x))
            case "factorial", (x,):
                return self.positive(add(x, ONE))
            case "binomial", (n, k) if not is_whole(k, self.scope):
                return all(self.positive(add(x, ONE)) for x in (n, k, minus(n, k)))
            case "floor" | "sign" | "atan", (x,):
                return span_of(x, self.scope) is not None
        return True

    def _power_is_defined(self, base: Node, exponent: Node) -> bool:
        if self.scope.real and not is_whole(exponent, self.scope):
            return self.positive(base) or (self.nonnegative(base) and self.nonnegative(exponent))
        return self.nonnegative(exponent) or self.nonzero(base)

    def _sum_is_defined(self, tree: Node) -> bool:
        summand, first, last = tree.args
        limits = (first,) if last == INFINITY else (first, last)
        if not all(self.defined(limit) and is_whole(limit, self.scope) for limit in limits):
            return False
        # Closed forms are wrong for a sum that runs backwards.
        if last != INFINITY and not self.nonnegative(add(minus(last, first), ONE)):
            return False
        low, high = (span_of(limit, self.scope) or Span() for limit in (first, last))
        scope = self.scope.with_index(tree.label, Span(low.low, high.high))
        scope = scope.with_index(tree.label + "'", closed(0, math.inf))
        return replace(self, scope=scope, sums=(*self.sums, tree)).defined(summand)

    def _forms(self, tree: Node) -> Iterator[Node]:
        """Bounds depend on how an expression is written, so try several ways."""
        yield tree
        if not free_names(tree):
            return
        yield expanded(tree)
        for total in self.sums:
            _, first, last = total.args
            steps = variable(total.label + "'")
            for index in [add(first, steps)] + ([] if last == INFINITY else [minus(last, steps)]):
                yield expanded(substitute(tree, {total.label: index}))
        if self.may_factor:
            yield symbolic().factored(tree, self.scope)

    def _sign_by_roots(self, tree: Node) -> int | None:
        names = free_names(tree)
        if not (self.may_factor and len(names) == 1):
            return None
        sign: int | None = symbolic().constant_sign(tree, *names, self.scope)
        return sign

    def _spans(self, tree: Node) -> Iterator[Span]:
        return filter(None, (span_of(form, self.scope) for form in self._forms(tree)))

    def _is_positive_multiple(self, tree: Node, others: list[Node]) -> bool:
        return self.scope.real and any((constant_ratio(tree, x) or 0) > 0 for x in others)

    def positive(self, tree: Node) -> bool:
        if any(span.is_positive for span in self._spans(tree)):
            return True
        return self.nonnegative(tree) and self.nonzero(tree)

    def nonnegative(self, tree: Node) -> bool:
        under_roots_and_logs = [
            part.args[0]
            for part in self.known
            if part.op == "log" or (part.op == "pow" and part.args[1].value.denominator > 1)
        ]
        if any(span.is_nonnegative for span in self._spans(tree)):
            return True
        parts = tree.args if tree.op == "mul" else tree.args[:1] if tree.op == "pow" else ()
        if self.scope.real and parts and all(map(self.nonnegative, parts)):
            return True
        is_known = self._is_positive_multiple(tree, under_roots_and_logs)
        return is_known or self._sign_by_roots(tree) == 1

    def nonzero(self, tree: Node) -> bool:
        return any(all(map(self._factor_is_nonzero, _factors(form))) for form in self._forms(tree))

    def _factor_is_nonzero(self, factor: Node) -> bool:
        if not free_names(factor):
            try:
                return is_nonzero(evaluate(factor, QUICK))
            except NO_VALUE:
                return False
        span = span_of(factor, self.scope)
        if (span and not span.holds(0)) or (factor.op == "pow" and self.nonzero(factor.args[0])):
            return True
        divisors = (
            divisor
            for part in self.known
            if part.op == "log" or (part.op == "pow" and part.args[1].value < 0)
            for form in self._forms(part.args[0])
            for divisor in _factors(form)
        )
        is_known = any(constant_ratio(factor, divisor) for divisor in divisors)
        return is_known or self._sign_by_roots(factor) is not None
