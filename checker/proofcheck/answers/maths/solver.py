"""Ask z3 whether a fact follows from the ranges of the variables and from what is known.

A proof is sound. A counterexample is just a candidate, as z3 knows most functions only in part.
"""

import time

import z3

from proofcheck.answers.maths.evaluate import Point
from proofcheck.answers.maths.formulas import NotReal, Problem
from proofcheck.answers.maths.scope import Scope
from proofcheck.answers.tree import Node

# z3's own count of work. Unlike a time limit, it does not depend on how busy the machine is.
_MOST_WORK = 100_000
# That count misses work on long algebraic numbers, which would leave no time for other means.
_BACKSTOP_CPU_SECONDS = 1.5


def proves(claim: Node, scope: Scope) -> bool:
    return _refutation(claim, scope) is None


def counterexample(claim: Node, scope: Scope) -> Point | None:
    """A point at which the claim may be false. The caller must check it."""
    return _refutation(claim, scope) or None


def _check(solver: z3.Solver) -> z3.CheckSatResult:
    """z3 times itself by the clock, so a query that had to wait for a core is asked again."""
    seconds = 2
    while True:
        solver.set(rlimit=_MOST_WORK, timeout=1000 * seconds)
        started, cpu_before = time.monotonic(), time.process_time()
        outcome = solver.check()
        was_cut_short = outcome == z3.unknown and time.monotonic() - started >= seconds
        if not was_cut_short or time.process_time() - cpu_before >= _BACKSTOP_CPU_SECONDS:
            return outcome
        seconds *= 4


def _refutation(claim: Node, scope: Scope) -> Point | None:
    """None if the claim is proved; empty if there is no candidate either."""
    point: Point = {}
    # Real arithmetic is decidable, so it goes first, with what is whole left unsaid.
    for with_integers in (False, True):
        problem = Problem(scope, with_integers)
        solver = z3.SimpleSolver() if with_integers else z3.SolverFor("QF_NRA")
        try:
            solver.add(problem.denial(claim))
        except NotReal:
            return {}
        outcome = _check(solver)
        if outcome == z3.unsat:
            return None
        if outcome == z3.sat:
            point = problem.point(solver.model())
        if not problem.has_integers:
            break
    return point
