"""Points at which a wrong answer is likely to give itself away."""

import math
import random
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice, product

from proofcheck.answers.maths.evaluate import QUICK, Point, evaluate, real_bounds, real_ends
from proofcheck.answers.maths.exact import bits
from proofcheck.answers.maths.facts import holds_at
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.maths.scope import Scope, Span, is_whole
from proofcheck.answers.tree import Node, add, free_names, multiply, number, walk

# The plainest come first, since a student is shown the first point that tells.
_PLAIN = tuple(map(Fraction, ["2", "3", "1/3", "5", "3/4", "-2", "7/5", "-1/3", "1/2", "4"]))
_SPECIAL = tuple(map(Fraction, (0, 1, -1)))
_FAR = tuple(Fraction(sign * 10**k) + Fraction(1, 7) for k in (1, 2, 4, 9, 30) for sign in (1, -1))
_NEAR = tuple(Fraction(1, 10**k) for k in (2, 6, 30))
_PLAIN_BITS = 6
_SECANT_STEPS = 4
_MOST_PARTS_SOLVED = 40


def _facts_about(names: set[str], scope: Scope) -> tuple[list[Node], set[str]]:
    """The facts that bear on some variables, and those variables with all that are tied to them."""
    facts = [fact for fact in scope.facts if free_names(fact) & names]
    tied = names.union(*map(free_names, facts))
    return (facts, names) if tied == names else _facts_about(tied, scope)


class Sampler:
    def __init__(self, names: set[str], scope: Scope, samples: int, seed: int) -> None:
        self.facts, names = _facts_about(names, scope)
        self.names, self.scope, self.samples = sorted(names), scope, samples
        self.random = random.Random(seed)
        self.values = {name: self._telling_values(name) for name in self.names}

    def typical(self, turn: int) -> Point:
        """A plain point with, as far as possible, a different value for each variable."""
        return {
            name: self._placed(name, values[(turn + place) % len(values)])
            for place, (name, values) in enumerate(self.values.items())
        }

    def points(self, tree: Node) -> Iterator[Point]:
        """Each is in the ranges, and meets all that the key assumes."""
        candidates = map(self._on_equalities, self._candidates(add(tree, *self._boundaries())))
        return filter(self.meets_facts, candidates)

    def meets_facts(self, point: Point) -> bool:
        return all(holds_at(fact, point) for fact in self.facts)

    def _boundaries(self) -> list[Node]:
        return [fact.args[0] for fact in self.facts]

    def _on_equalities(self, point: Point) -> Point:
        """Chance never meets p + q = 1, so solve it for one of its variables."""
        solved: set[str] = set()
        for gap in (fact.args[0] for fact in self.facts if fact.op == "zero"):
            for name in sorted(free_names(gap) - solved)[-1:]:
                root = self._root(gap, name, point)
                if root is not None and self.allows(name, number(root)):
                    point = {**point, name: number(root)}
            solved |= free_names(gap)
        return point

    def _candidates(self, tree: Node) -> Iterator[Point]:
        yield from map(self.typical, range(4))
        base = self.typical(0)
        for name, values in self.values.items():
            yield from ({**base, name: number(value)} for value in values)
        for _ in range(self.samples):
            yield {name: self._placed(name, self._random_value(name)) for name in self.names}
            yield {name: number(self.random.choice(self.values[name])) for name in self.names}
        yield from self._near_roots(tree, base)
        yield from self._near_literals(tree, base)

    def allows(self, name: str, value: Node) -> bool:
        bounds = real_bounds(value)
        if bounds is None or (name in self.scope.whole and not is_whole(value, self.scope)):
            return False
        return all(map(self._span(name).holds, bounds))

    def _span(self, name: str) -> Span:
        return self.scope.spans[name] or Span()

    def _placed(self, name: str, value: Fraction) -> Node:
        if self.scope.spans[name] is not None:
            return number(value)
        return add(number(value), multiply(number(self.random.choice(_PLAIN)), Node("I")))

    def _allowed(self, name: str, values: list[Fraction]) -> list[Fraction]:
        if name in self.scope.whole:
            values = [Fraction(n) for v in values for n in (math.floor(v), math.ceil(v))]
        return list(filter(self._span(name).holds, dict.fromkeys(values)))

    def _telling_values(self, name: str) -> list[Fraction]:
        ends = [end.at for end in self._span(name) if isinstance(end.at, Fraction)]
        inside = [ends[0] + (ends[1] - ends[0]) * k / 7 for k in range(1, 7) if len(ends) == 2]
        steps = [*_SPECIAL, *_NEAR, *(-step for step in _NEAR)]
        edges = [edge + step for edge in (*ends, Fraction(0)) for step in steps]
        return self._allowed(name, [*_PLAIN, *inside, *_SPECIAL, *edges, *_FAR])

    def _random_value(self, name: str) -> Fraction:
        low, high = (end.at for end in self._span(name))
        reach = self.random.choice((3, 3, 30))
        low = min(high, 0) - reach if low == -math.inf else low
        high = max(low, 0) + reach if high == math.inf else high
        value = Fraction(low + (high - low) * Fraction(self.random.randrange(1, 1009), 1009))
        return (self._allowed(name, [value]) or self.values[name])[0]

    def _near_literals(self, tree: Node, base: Point) -> Iterator[Point]:
        """floor(x/10^60) is zero until x is of that size."""
        literals = dict.fromkeys(part.value for part in walk(tree) if part.value)
        odd = [value for value in literals if _PLAIN_BITS < bits(value) < QUICK.exact_bits]
        sizes = [k * size for v in odd[:_MOST_PARTS_SOLVED] for size in (v, 1 / v) for k in (2, -2)]
        for name in self.names:
            yield from ({**base, name: number(x)} for x in self._allowed(name, sizes))

    def _near_roots(self, tree: Node, base: Point) -> Iterator[Point]:
        """Holes, kinks and spikes sit where some sum inside the expression is zero."""
        parts = dict.fromkeys(part for part in walk(tree) if part.op == "add")
        own_roots: dict[str, list[Fraction]] = {}
        for part in list(parts)[:_MOST_PARTS_SOLVED]:
            names = free_names(part)
            for name in sorted(names) if names <= base.keys() else ():
                root = self._root(part, name, base)
                if root is None:
                    continue
                yield from ({**base, name: number(x)} for x in self._around(name, root))
                if len(names) == 1 and (inside := self._allowed(name, [root])):
                    own_roots.setdefault(name, []).extend(inside)
        for roots in islice(product(*own_roots.values()), _MOST_PARTS_SOLVED):
            yield {**base, **dict(zip(own_roots, map(number, roots), strict=True))}

    def _around(self, name: str, root: Fraction) -> list[Fraction]:
        halfway = [(root + end.at) / 2 for end in self._span(name) if isinstance(end.at, Fraction)]
        beside = [root + _NEAR[-1], root - _NEAR[-1], 2 * root + 1, 2 * root - 1]
        return self._allowed(name, [root, *beside, *halfway])

    def _root(self, part: Node, name: str, base: Point) -> Fraction | None:
        """The secant method, which is exact after one step on a linear part."""

        def height(x: Fraction) -> Fraction:
            bounds = real_ends(evaluate(part, QUICK, {**base, name: number(x)}))
            return bounds[0] if bounds else Fraction(0)

        old, new = self.values[name][0], self.values[name][-1]
        try:
            for _ in range(_SECANT_STEPS):
                rise = height(new) - height(old)
                if not rise or not height(new) or bits(new) > QUICK.exact_bits:
                    break
                old, new = new, new - height(new) * (new - old) / rise
        except NO_VALUE:
            return None
        return new if bits(new) <= QUICK.exact_bits else None
