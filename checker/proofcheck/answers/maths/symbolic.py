"""What we ask of SymPy. Importing this module is the slow step that cheaper means put off.

No simplification is forced. Some still hold only away from holes such as x/x, so the caller must
show separately that an answer is defined throughout its range.
"""

from collections.abc import Callable
from contextlib import suppress

import sympy

from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.maths.sympy_bridge import GAVE_UP, Expression, from_sympy, symbol, to_sympy
from proofcheck.answers.tree import Node

_HIGHEST_DEGREE_SOLVED = 8


def _through_gamma(expression: Expression) -> Expression:
    return sympy.simplify(sympy.expand_func(expression.rewrite(sympy.gamma)))


def _as_algebraic_number(expression: Expression) -> Expression:
    is_zero = expression.is_number and sympy.minimal_polynomial(expression).is_Symbol
    return 0 if is_zero else expression


_SIMPLIFICATIONS: tuple[Callable[[Expression], Expression], ...] = (
    sympy.signsimp,
    sympy.expand,
    lambda e: sympy.powsimp(sympy.expand(sympy.numer(sympy.together(e)))),
    sympy.simplify,
    lambda e: sympy.simplify(sympy.expand(sympy.powdenest(e), trig=True)),
    _through_gamma,
    _as_algebraic_number,
)


def simplifies_to_zero(tree: Node, scope: Scope) -> bool:
    expression = to_sympy(tree, scope)
    for simplify in _SIMPLIFICATIONS:
        with suppress(*GAVE_UP):
            if simplify(expression) == 0:
                return True
    return False


def with_angles_expanded(tree: Node, scope: Scope) -> Node:
    """With the functions of sums of angles, and of inverse functions, worked out."""
    with suppress(*GAVE_UP):
        return from_sympy(sympy.expand_trig(to_sympy(tree, scope)))
    return tree


def roots(tree: Node, name: str, scope: Scope) -> list[Node]:
    """Some values of the one variable in a tree that make it zero."""
    found = []
    with suppress(*GAVE_UP):
        expression, unknown = to_sympy(tree, scope), symbol(name, scope)
        if expression.func == sympy.cos:
            expression = expression.args[0] - sympy.pi / 2
        if sympy.degree(expression, unknown) <= _HIGHEST_DEGREE_SOLVED:
            for root in sympy.roots(expression, unknown, cubics=False, quartics=False):
                found.append(from_sympy(root))
    return found


def class_names(tree: Node, scope: Scope) -> set[str]:
    """What `forbid` is matched against in `ol`, where cos(pi/2 - a) counts as a sine."""
    return {type(part).__name__ for part in sympy.preorder_traversal(to_sympy(tree, scope))}
