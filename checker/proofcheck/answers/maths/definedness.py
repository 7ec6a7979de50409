"""Show that an answer has a value wherever the expected one has: x/x is not 1."""

from collections.abc import Callable
from functools import cache
from typing import TypeAlias

from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.evaluate import real_bounds
from proofcheck.answers.maths.facts import (
    conditions,
    is_real,
    nonnegative,
    nonzero,
    own_conditions,
    positive,
    whole,
)
from proofcheck.answers.maths.scope import Scope, is_plainly_nonnegative, is_whole
from proofcheck.answers.tree import INFINITY, ONE, Node, add, free_names, variable, walk

Prover: TypeAlias = Callable[[Node, Scope], bool]


def is_defined(tree: Node, scope: Scope, given: Node = ONE, prover: Prover | None = None) -> bool:
    """Whether the tree is shown to be defined at all points where `given` is."""
    scope = scope.assuming(*conditions(given, scope))
    known_sums = {part for part in walk(given) if part.op == "Sum" and _is_outermost(part)}

    @cache
    def has_value(part: Node) -> bool:
        if part.op == "Sum":
            return part in known_sums or _sum_is_defined(part, scope)
        if not free_names(part):
            return True  # a constant was evaluated when the answer was prepared
        needed = own_conditions(part, scope) + _extras(part, scope)
        is_met = prover or is_shown
        return all(map(has_value, part.args)) and all(is_met(fact, scope) for fact in needed)

    return has_value(tree)


def is_shown(claim: Node, scope: Scope) -> bool:
    """Whether a fact holds throughout the scope, where its parts are defined."""
    if _is_plain(claim, scope):
        return True
    if claim.op == "nonzero" and _has_no_new_zeros(claim.args[0], scope):
        return True
    from proofcheck.answers.maths.solver import proves

    return proves(claim, scope) or any(proves(other, scope) for other in _restated(claim))


def _is_plain(claim: Node, scope: Scope) -> bool:
    if claim in scope.facts:
        return True
    match claim.op, claim.args:
        case "any", options:
            return any(_is_plain(option, scope) for option in options)
        case "whole", (x,):
            return is_whole(x, scope)
        case "nonnegative", (x,) if is_plainly_nonnegative(x, scope):
            return True
        case "positive" | "nonnegative" | "nonzero", (x,) if x.op == "var":
            span = scope.spans[x.label]
            return span is not None and span.is_positive
        case "positive" | "nonnegative" | "nonzero", (x,) if not free_names(x):
            bounds = real_bounds(x)
            return bounds is not None and bounds[0] > 0
    return False


def _has_no_new_zeros(tree: Node, scope: Scope) -> bool:
    """This needs no order, so it serves for complex numbers too."""
    from proofcheck.answers.maths.normal_form import zeros_are_among

    known = [fact.args[0] for fact in scope.facts if fact.op in ("nonzero", "positive")]
    spans = ((name, scope.spans[name]) for name in sorted(free_names(tree)))
    known += [variable(name) for name, span in spans if span and not span.holds(0)]
    if zeros_are_among(tree, known):
        return True
    factors = tree.args if tree.op == "mul" else tree.args[:1] if tree.op in ("pow", "Abs") else ()
    return bool(factors) and all(is_shown(nonzero(factor), scope) for factor in factors)


def _restated(claim: Node) -> list[Node]:
    """In normal form, the solver sees that exp(2*x) is a square and that exp(log(x)) is x."""
    from proofcheck.answers.maths.normal_form import expanded

    if claim.op not in ("positive", "nonnegative", "nonzero"):
        return []
    other = claim.map(expanded)
    return [other] if other != claim and any(p.op in ("exp", "pow") for p in walk(claim)) else []


def _is_outermost(total: Node) -> bool:
    return total.label == "#0"


def _extras(tree: Node, scope: Scope) -> list[Node]:
    """Conditions that are enough for a value, though not needed for one."""
    match tree.op, tree.args:
        case "binomial", (n, k) if not is_whole(k, scope):
            return [positive(add(x, ONE)) for x in (n, k, minus(n, k))]
        case "floor" | "sign" | "atan", (x,) if not scope.real:
            return [is_real(x)]
    return []


def _sum_is_defined(total: Node, scope: Scope) -> bool:
    summand, first, last = total.args
    index, limits = variable(total.label), [first]
    inner = scope.with_index(total.label).assuming(nonnegative(minus(index, first)))
    needed = []
    if last != INFINITY:
        limits.append(last)
        inner = inner.assuming(nonnegative(minus(last, index)))
        # Closed forms are wrong for a sum that runs backwards.
        needed.append(nonnegative(add(minus(last, first), ONE)))
    return (
        all(is_defined(limit, scope) for limit in limits)
        and all(is_shown(fact, scope) for fact in (*map(whole, limits), *needed))
        and is_defined(summand, inner)
    )
