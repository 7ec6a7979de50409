"""Derives every typed answer of the bundled sets from its problem, and compares it with the key.

A derivation runs the recurrence or solves the condition that the problem states, and does not quote
the formula being taught. Nothing here uses the grader, so a fault in it cannot hide one in a key.
"""

import tomllib
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

import pytest
import sympy as sp
from sympy import Rational, oo

SETS = Path(__file__).parents[1] / "checker" / "proofcheck" / "sets"

w, x, y, g, r, c, h, eta, beta, beta1 = sp.symbols("w x y g r c h eta beta beta1", real=True)
t = sp.Symbol("t", integer=True, nonnegative=True)
SYMBOLS = {symbol.name: symbol for symbol in (w, g, r, h, eta, beta, beta1, t)}
POSITIVE = sp.Interval.open(0, oo)


# The methods, as the problems define them


def descend(loss, start, step, steps=1, variable=w):
    position = sp.sympify(start)
    for _ in range(steps):
        position -= step * loss.diff(variable).subs(variable, position)
    return position


def heavy_ball(loss, start, step, momentum, steps):
    """The position and the velocity after some steps from rest."""
    position, velocity = sp.sympify(start), 0
    for _ in range(steps):
        velocity = momentum * velocity + loss.diff(w).subs(w, position)
        position -= step * velocity
    return position, velocity


def first_adamw_step(start, gradient, step, decay):
    """Leaves the two decay rates as symbols: the answer must not depend on them."""
    beta2 = sp.Symbol("beta2")
    first, second = (1 - beta1) * gradient, (1 - beta2) * gradient**2
    first_corrected, second_corrected = first / (1 - beta1), sp.cancel(second / (1 - beta2))
    return start - step * decay * start - step * first_corrected / sp.sqrt(second_corrected)


def armijo_step(loss, start, first, fraction, shrink):
    slope = loss.diff(w).subs(w, start)
    direction = -slope
    candidates = (first * shrink**tries for tries in count())
    return next(
        step
        for step in candidates
        if loss.subs(w, start + step * direction)
        <= loss.subs(w, start) + fraction * step * slope * direction
    )


# What the problems ask about them


def only(solutions):
    (solution,) = solutions
    return solution


def where(condition, variable=eta):
    return sp.solveset(condition, variable, sp.Reals)


def closed_form(update, start):
    """Term `t` of the sequence that begins at `start` and repeats `update`."""
    term = sp.Function("term")
    return sp.rsolve(term(t + 1) - update(term(t)), term(t), {term(0): start})


def iterates(loss, start, step):
    return closed_form(lambda position: descend(loss, position, step), start)


def factor(loss, step=eta, variable=w):
    """What one step multiplies `variable` by."""
    return sp.cancel(descend(loss, variable, step, variable=variable) / variable)


def factors(loss, step=eta):
    return [factor(loss, step, variable) for variable in loss.free_symbols]


def curvatures(loss):
    return list(sp.hessian(loss, list(loss.free_symbols)).eigenvals())


def condition_number(loss):
    return max(curvatures(loss)) / min(curvatures(loss))


def convergent_steps(loss):
    return sp.Intersection(*(where(abs(each) < 1) for each in factors(loss)))


def landing_step(loss, variable=w):
    return only(sp.solve(factor(loss, variable=variable), eta))


def rate(loss, step):
    return max(abs(each) for each in factors(loss, step))


def best_step(loss):
    """The rate is convex and piecewise linear in the step, so it is least at one of its corners."""
    first, second = factors(loss)
    corners = sp.solve(first * second * (first**2 - second**2), eta)
    return min(corners, key=lambda step: rate(loss, step))


def least_steps(shrink, target):
    return next(steps for steps in count() if shrink**steps <= target)


def convex_region(loss):
    return where(loss.diff(w, 2) >= 0, w)


def is_convex(loss, domain):
    return domain.is_subset(convex_region(loss))


def has_semidefinite_hessian(loss):
    """A symmetric 2 × 2 matrix is semidefinite when its trace and determinant are not negative."""
    hessian = sp.hessian(loss, [x, y])
    return all(sp.factor(sp.simplify(it)).is_nonnegative for it in (hessian.trace(), hessian.det()))


def terminal_velocity(gradient, momentum):
    """The fixed point of the update, which attracts because the momentum is below 1."""
    velocity = sp.Dummy()
    return only(sp.solve(momentum * velocity + gradient - velocity, velocity))


def characteristic_polynomial():
    """Of the linear map that one heavy-ball step makes of the position and the velocity."""
    velocity = beta * y + (h * x**2 / 2).diff(x)
    step = sp.Matrix([x - eta * velocity, velocity]).jacobian([x, y])
    return (r * sp.eye(2) - step).det()


def complex_root_modulus(momentum):
    polynomial = characteristic_polynomial().subs({beta: momentum, h: 1})
    moduli = set()
    for step in (Rational(1, 2), 1, 3):
        roots = sp.roots(polynomial.subs(eta, step), r)
        assert not any(root.is_real for root in roots)
        moduli |= {abs(root) for root in roots}
    return only(moduli)


def best_momentum(kappa):
    """The momentum below 1 with which one step gives both extreme curvatures a double root."""
    discriminant = sp.discriminant(characteristic_polynomial(), r)
    solutions = sp.solve([discriminant.subs(h, 1), discriminant.subs(h, kappa)], [beta, eta])
    return only({momentum for momentum, step in solutions if step > 0 and momentum < 1})


def guaranteed_decrease():
    smoothness, slope = 4, 3
    move = -eta * slope
    return -(slope * move + Rational(smoothness, 2) * move**2)


def observed_coefficient():
    return only(sp.solve(factor(c * w**2, Rational("0.2")) - Rational("0.2"), c))


def shrinks_by_a_fixed_factor(loss):
    """Near the minimum. No step does if the factor tends to 1 there, whatever the step."""
    return sp.limit(factor(loss), w, 0) != 1


BOWL = (x**2 + 10 * y**2) / 2
VALLEY = x**2 + 25 * y**2
FIT = (w * 1 - 2) ** 2
STEEPEST_SMOOTH = 8 * w**2 / 2
TENTH = Rational(1, 10)
HALF = Rational(1, 2)

DERIVATIONS: dict[str, dict[str, Callable[[], Any]]] = {
    "S-M10a": {
        "q1.a": lambda: is_convex(w**4, sp.Reals),
        "q1.b": lambda: is_convex(sp.log(w), POSITIVE),
        "q1.c": lambda: has_semidefinite_hessian(sp.log(sp.exp(x) + sp.exp(y))),
        "q2.a": lambda: max(curvatures(BOWL)),
        "q2.b": lambda: min(curvatures(BOWL)),
        "q2.c": lambda: condition_number(BOWL),
        "q3": lambda: convex_region(w**3 - 3 * w),
        "q5.a": lambda: convergent_steps(5 * w**2),
        "q5.b": lambda: best_step(BOWL),
        "q5.c": lambda: rate(BOWL, best_step(BOWL)),
        "q5.d": lambda: rate(BOWL, 1 / max(curvatures(BOWL))),
        "q6": lambda: least_steps(Rational(9, 10), TENTH**6),
        "q7": lambda: descend(w**2, 1, Rational(1, 4), steps=3),
        "q8": lambda: armijo_step(w**2, 1, first=1, fraction=HALF, shrink=HALF),
        "q9": lambda: Rational(4 * 3**2, 2 * 10),
        "q10.a": lambda: terminal_velocity(g, beta),
        "q10.b": lambda: eta * terminal_velocity(g, Rational("0.9")) / (eta * g),
        "q11.a": characteristic_polynomial,
        "q11.b": lambda: complex_root_modulus(Rational(81, 100)),
        "q12": lambda: best_momentum(100),
        "q13": lambda: heavy_ball(w, 0, eta, HALF, steps=3)[1],
        "q14": lambda: closed_form(lambda moment: beta1 * moment + (1 - beta1) * g, 0),
        "q15": lambda: first_adamw_step(w, -3, Rational(1, 100), decay=0) - w,
        "q16": lambda: first_adamw_step(1, 4, TENTH, decay=TENTH),
    },
    "stability": {
        "q1": lambda: (w**2).diff(w).subs(w, 3),
        "q2": lambda: descend(6 * w, 5, TENTH),
        "q3.a": lambda: descend(w**2, 1, Rational("0.3"), steps=3),
        "q3.b": lambda: iterates(w**2, 1, Rational("0.3")),
        "q4.a": lambda: descend(w**2, 1, Rational("1.5"), steps=3),
        "q4.b": lambda: abs(iterates(w**2, 1, Rational("1.5"))),
        "q5.a": lambda: descend(FIT, 0, TENTH),
        "q5.b": lambda: descend(FIT, 0, TENTH, steps=2),
        "q5.c": lambda: (descend(FIT, w, TENTH) - 2) / (w - 2),
        "q6.a": lambda: where(abs(factor(w**2)) <= 1),
        "q6.b": lambda: convergent_steps(w**2),
        "q6.c": lambda: landing_step(w**2),
        "q7.a": lambda: convergent_steps(STEEPEST_SMOOTH).sup,
        "q7.b": lambda: where(factor(STEEPEST_SMOOTH) >= 0).sup,
        "q8.a": lambda: convergent_steps(VALLEY),
        "q8.b": lambda: condition_number(VALLEY),
        "q8.c": lambda: factor(VALLEY, convergent_steps(VALLEY).sup, x),
        "q8.d": lambda: best_step(VALLEY),
        "q9.a": observed_coefficient,
        "q9.b": lambda: convergent_steps(observed_coefficient() * w**2).sup,
        "q10.a": lambda: factor(VALLEY, Rational("0.04"), y),
        "q10.b": lambda: landing_step(VALLEY, y),
        "q10.c": lambda: landing_step(VALLEY.subs(y, 0), x),
        "q10.d": lambda: least_steps(factor(VALLEY, landing_step(VALLEY, y), x), Rational("0.01")),
        "q11.a": guaranteed_decrease,
        "q11.b": lambda: only(sp.solve(guaranteed_decrease().diff(eta), eta)),
        "q11.c": lambda: sp.maximum(guaranteed_decrease(), eta),
        "q11.d": lambda: where(guaranteed_decrease() > 0),
        "q12.a": lambda: (w**4).diff(w, 2),
        "q12.b": lambda: descend(w**4, 2, TENTH),
        "q12.c": lambda: descend(w**4, 2, Rational("0.2")),
        "q12.d": lambda: where(abs(descend(w**4, 2, eta)) < 2),
        "q12.e": lambda: where(descend(w**4, 2, eta) < 0),
        "q12.f": lambda: shrinks_by_a_fixed_factor(w**4),
        "q13.a": lambda: heavy_ball(3 * w, 0, eta, Rational("0.8"), steps=3)[1],
        "q13.b": lambda: terminal_velocity(3, Rational("0.8")),
        "q13.c": lambda: heavy_ball(w**2, 1, TENTH, HALF, steps=2)[0],
    },
}


# The keys


def questions_in(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, dict[str, Any]]]:
    for name, entry in table.items():
        if not isinstance(entry, dict):
            continue
        if "type" in entry:
            yield prefix + name, entry
        else:
            yield from questions_in(entry, f"{prefix}{name}.")


@cache
def typed_questions(set_id: str) -> dict[str, dict[str, Any]]:
    key = tomllib.loads((SETS / set_id / "key.toml").read_text(encoding="utf-8"))
    return {qid: question for qid, question in questions_in(key) if question["type"] != "proof"}


def read_expression(text: str) -> sp.Expr:
    return sp.sympify(text, locals=SYMBOLS, rational=True)


def agrees(kind: str, text: str, derived: Any) -> bool:
    if kind == "bool":
        return derived is {"true": True, "false": False}[text]
    if kind == "interval":
        low, high = map(read_expression, text[1:-1].split(","))
        return derived == sp.Interval(low, high, text[0] == "(", text[-1] == ")")
    return sp.simplify(read_expression(text) - derived) == 0


@pytest.mark.parametrize("set_id", sorted(key.parent.name for key in SETS.glob("*/key.toml")))
def test_every_typed_question_has_a_derivation(set_id: str) -> None:
    assert DERIVATIONS.get(set_id, {}).keys() == typed_questions(set_id).keys()


@pytest.mark.parametrize(
    ("set_id", "qid"), [(set_id, qid) for set_id in DERIVATIONS for qid in DERIVATIONS[set_id]]
)
def test_derivation_gives_the_expected_answer_and_no_canary(set_id: str, qid: str) -> None:
    question = typed_questions(set_id)[qid]
    derived = DERIVATIONS[set_id][qid]()
    assert agrees(question["type"], question["expect"], derived), f"derived {derived}"
    for canary in question["reject"]:
        assert not agrees(question["type"], canary["answer"], derived), canary["answer"]
