"""The closed form of a sum, from SymPy, taken only as far as it is sure to hold."""

from collections.abc import Callable
from contextlib import suppress
from itertools import product

import sympy

from proofcheck.answers.maths.definedness import is_defined, is_shown
from proofcheck.answers.maths.facts import nonzero
from proofcheck.answers.maths.faults import Undefined, Unsure
from proofcheck.answers.maths.scope import Scope, is_whole
from proofcheck.answers.maths.sympy_bridge import GAVE_UP, Expression, from_sympy, symbol, to_sympy
from proofcheck.answers.tree import Node, call, free_names, walk

_TRIAL_VALUES = (sympy.Rational(1, 10), 10)


def closed_form(total: Node, scope: Scope) -> Node:
    """The value of a Sum. An infinite one that converges only sometimes becomes a `series`."""
    summand, first, last = (to_sympy(part, scope) for part in total.args)
    index, step = symbol(total.label, scope), sympy.Dummy(integer=True, nonnegative=True)
    # Counting from zero, at one end or the other, keeps SymPy from dividing by a ratio that may
    # be zero.
    for start in [first + step] + [last - step] * (last != sympy.oo):
        problem = sympy.Sum(summand.subs(index, start), (step, 0, last - first))
        with suppress(*GAVE_UP):
            if last == sympy.oo:
                return _series(problem, step, scope)
            return _finite_sum(problem, total, scope)
    raise Unsure("No closed form of the sum was found")


def _series(problem: Expression, index: Expression, scope: Scope) -> Node:
    if not problem.free_symbols:
        if _diverges(problem.function, index):
            raise Undefined("a sum that does not converge")
        if not problem.is_convergent():  # It also says no when its tests do not apply.
            raise Unsure
    margins: list[Node] = []

    def where_convergent(value: Expression, bound: Expression) -> Expression:
        if not isinstance(bound, sympy.Lt | sympy.Gt):
            raise Unsure
        margins.append(from_sympy(bound.gts - bound.lts))
        return value

    tree = from_sympy(_summed(problem, scope, where_convergent))
    for margin in margins:
        tree = call("series", tree, margin)
    return tree


def _finite_sum(problem: Expression, total: Node, scope: Scope) -> Node:
    """SymPy sums the binomial theorem for |x| <= 1 alone. But rational functions that agree on an
    interval agree wherever both are defined."""

    def continued(value: Expression, condition: Expression) -> Expression:
        is_rational = _is_rational(total.args[0], scope.with_index(total.label))
        if (
            is_rational
            and _is_rational(from_sympy(value), scope)
            and _holds_on_an_interval(condition)
        ):
            return value
        raise Unsure

    value = _summed(problem, scope, continued)
    # y^n*(x/y + 1)^n has no value at y = 0, but (x + y)^n has.
    tidy = value.replace(
        lambda part: part.is_Pow and part.exp.is_integer,
        lambda part: sympy.expand_power_base(sympy.factor(part.base) ** part.exp),
    )
    for form in (value, sympy.powsimp(tidy)):
        if is_defined(tree := from_sympy(form), scope):
            return tree
    raise Unsure


def _summed(
    problem: Expression, scope: Scope, conditional: Callable[[Expression, Expression], Expression]
) -> Expression:
    """`conditional` gets each value that SymPy gives only under a condition, and that condition."""

    def usual_branch(*branches: tuple[Expression, Expression]) -> Expression:
        match [tuple(branch) for branch in branches]:
            case [(_, sympy.Eq() as special), (usual, sympy.true)]:
                if is_shown(nonzero(from_sympy(special.lhs - special.rhs)), scope):
                    return usual
            case [(value, condition), (rest, _)] if rest.has(sympy.Sum):
                return conditional(value, condition)
        raise Unsure

    return problem.doit().replace(sympy.Piecewise, usual_branch)


def _diverges(term: Expression, index: Expression) -> bool:
    """True if the terms do not tend to zero, or keep their sign and fall no faster than 1/k."""
    unsigned = term.replace(
        lambda part: part.is_Pow and part.base.is_negative and part.exp.is_integer,
        lambda part: (-part.base) ** part.exp,
    )
    # SymPy's limits are to be trusted only on terms that do not oscillate.
    smooth = (sympy.exp, sympy.log, sympy.factorial)
    if not all(isinstance(f, smooth) for f in unsigned.atoms(sympy.Function)) or term.has(sympy.I):
        return False
    if unsigned != term and sympy.simplify(abs(term) - abs(unsigned)) != 0:
        return False
    x = sympy.Dummy(positive=True)
    limit = sympy.limit(
        (unsigned * index if unsigned == term else unsigned).subs(index, x), x, "oo"
    )
    return bool(limit.is_extended_nonzero)


def _holds_on_an_interval(condition: Expression) -> bool:
    """For all values of the whole variables, around some point of the others."""
    others = [x for x in condition.free_symbols if not x.is_integer]
    strict = condition.replace(
        lambda part: isinstance(part, sympy.Le | sympy.Ge | sympy.Eq) and part.has(*others),
        lambda part: sympy.false if part.is_Equality else part.strict,
    )
    trials = product(_TRIAL_VALUES, repeat=len(others))
    remainders = (strict.subs(zip(others, values, strict=True)) for values in trials)
    return any(sympy.simplify(remainder) == sympy.true for remainder in remainders)


def _is_rational(tree: Node, scope: Scope) -> bool:
    """In its variables that are not whole."""
    return all(
        part.op in ("var", "add", "mul") or (part.op == "pow" and is_whole(part.args[1], scope))
        for part in walk(tree)
        if free_names(part) - scope.whole
    )
