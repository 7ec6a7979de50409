"""What we ask of SymPy. Importing this module is the slow step that cheaper means put off.

No simplification is forced. Some still hold only away from holes such as x/x, so the caller must
show separately that an answer is defined throughout its range.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress

import sympy
from sympy.polys.polyerrors import BasePolynomialError

from proofcheck.answers.maths.faults import Undefined, Unsure
from proofcheck.answers.maths.spans import Scope, span_of
from proofcheck.answers.maths.sympy_bridge import Expression, from_sympy, symbol, to_sympy
from proofcheck.answers.tree import Node, call

_HIGHEST_DEGREE_SOLVED = 8
_GAVE_UP = (Unsure, NotImplementedError, BasePolynomialError, TypeError, ValueError)


def _through_exponentials(expression: Expression) -> Expression:
    rewritten = expression.rewrite((sympy.sin, sympy.cos, sympy.tan), sympy.exp)
    return sympy.expand(sympy.numer(sympy.together(sympy.expand(rewritten))))


def _through_logarithms(expression: Expression) -> Expression:
    rewritten = expression.replace(
        lambda part: part.is_Pow and part.base.is_positive and not part.exp.is_Rational,
        lambda part: sympy.exp(part.exp * sympy.log(part.base), evaluate=False),
    )
    return sympy.expand(rewritten)


def _through_gamma(expression: Expression) -> Expression:
    return sympy.simplify(sympy.expand_func(expression.rewrite(sympy.gamma)))


def _as_algebraic_number(expression: Expression) -> Expression:
    is_zero = expression.is_number and sympy.minimal_polynomial(expression).is_Symbol
    return 0 if is_zero else expression


_SIMPLIFICATIONS: tuple[Callable[[Expression], Expression], ...] = (
    sympy.expand,
    lambda e: sympy.powsimp(sympy.expand(sympy.numer(sympy.together(e)))),
    _through_exponentials,
    sympy.simplify,
    lambda e: sympy.simplify(sympy.expand(sympy.powdenest(e), trig=True)),
    _through_logarithms,
    _through_gamma,
    _as_algebraic_number,
)


def simplifies_to_zero(tree: Node, scope: Scope) -> bool:
    expression = to_sympy(tree, scope)
    for simplify in _SIMPLIFICATIONS:
        with suppress(*_GAVE_UP):
            if simplify(expression) == 0:
                return True
    return False


def factored(tree: Node, scope: Scope) -> Node:
    with suppress(*_GAVE_UP):
        return from_sympy(sympy.factor(to_sympy(tree, scope)))
    return tree


def roots(tree: Node, name: str, scope: Scope) -> list[Node]:
    """Some values of the one variable in a tree that make it zero."""
    found = []
    with suppress(*_GAVE_UP):
        expression, unknown = to_sympy(tree, scope), symbol(name, scope)
        if expression.func == sympy.cos:
            expression = expression.args[0] - sympy.pi / 2
        if sympy.degree(expression, unknown) <= _HIGHEST_DEGREE_SOLVED:
            for root in sympy.roots(expression, unknown, cubics=False, quartics=False):
                found.append(from_sympy(root))
    return found


def constant_sign(tree: Node, name: str, scope: Scope) -> int | None:
    """Of a polynomial in one real variable, if Sturm's theorem finds no root in its range."""
    span = scope.spans[name]
    if span is None:
        return None
    with suppress(*_GAVE_UP):
        polynomial = sympy.Poly(to_sympy(tree, scope), symbol(name, scope), domain="QQ")
        low, high = (None if isinstance(at, float) else sympy.Rational(at) for at, _ in span)
        if not polynomial.is_zero and polynomial.count_roots(low, high) == 0:
            inside = next((end for end in (low, high) if end is not None), 0)
            return int(sympy.sign(polynomial.eval(inside)))
    return None


def with_products_split(tree: Node, scope: Scope) -> Node:
    """log(a*b) as log|a| + log|b|, and roots alike: true wherever the original is real."""

    def sizes(product: Expression) -> Iterator[tuple[Expression, Expression]]:
        product = product.args[0] if product.func == sympy.Abs else product
        top, bottom = sympy.expand_power_exp(product).as_numer_denom()
        for side, sign in ((top, 1), (bottom, -1)):
            for factor in sympy.Mul.make_args(sympy.factor(side)):
                base, power = factor.as_base_exp()
                yield sympy.Abs(base), sign * power

    def split(part: Expression) -> Expression:
        if part.func == sympy.log:
            return sympy.Add(*(k * sympy.log(size) for size, k in sizes(part.args[0])))
        if part.is_Pow and not part.exp.is_integer:
            span = span_of(from_sympy(part.base), scope)
            if part.exp.is_Rational or (span and span.is_nonnegative):
                return sympy.Mul(*(size ** (k * part.exp) for size, k in sizes(part.base)))
        return part

    with suppress(*_GAVE_UP):
        expression = to_sympy(tree, scope)
        if scope.real and not expression.has(sympy.Sum):
            expression = expression.replace(lambda part: bool(part.free_symbols), split)
        return from_sympy(expression)
    return tree


def class_names(tree: Node, scope: Scope) -> set[str]:
    """What `forbid` is matched against in `ol`, where cos(pi/2 - a) counts as a sine."""
    return {type(part).__name__ for part in sympy.preorder_traversal(to_sympy(tree, scope))}


def closed_form(total: Node, scope: Scope, is_nonzero: Callable[[Node], bool]) -> Node:
    """The value of a Sum. An infinite one that converges only sometimes becomes a `series`."""
    summand, first, last = (to_sympy(part, scope) for part in total.args)
    # Counting from zero keeps SymPy from dividing by a ratio that may be zero.
    step = sympy.Dummy(integer=True, nonnegative=True)
    shifted = summand.subs(symbol(total.label, scope), first + step)
    problem = sympy.Sum(shifted, (step, 0, last - first))
    margins: list[Node] = []

    def usual_branch(*branches: tuple[Expression, Expression]) -> Expression:
        match [tuple(branch) for branch in branches]:
            case [(_, sympy.Eq() as special), (usual, sympy.true)]:
                if is_nonzero(from_sympy(special.lhs - special.rhs)):
                    return usual
            case [(value, sympy.Lt() | sympy.Gt() as bound), (rest, _)] if rest.has(sympy.Sum):
                margins.append(from_sympy(bound.gts - bound.lts))
                return value
        raise Unsure

    try:
        if last == sympy.oo and not problem.free_symbols and not problem.is_convergent():
            raise Undefined("a sum that does not converge")
        value = problem.doit().replace(sympy.Piecewise, usual_branch)
        if value.has(sympy.oo, -sympy.oo):
            raise Undefined("a sum that does not converge")
        tree = from_sympy(value)
    except _GAVE_UP:
        raise Unsure("No closed form of the sum was found") from None
    for margin in margins:
        tree = call("series", tree, margin)
    return tree
