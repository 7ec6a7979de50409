"""Compare sets, matrices and bases, entry by entry or up to what the key allows."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import islice
from typing import TypeAlias, TypeVar

from proofcheck.answers.maths.constants import fold, is_zero
from proofcheck.answers.maths.core import minus, negated, over
from proofcheck.answers.maths.definedness import is_defined, is_shown
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.evaluate import QUICK, evaluate, is_nonzero
from proofcheck.answers.maths.facts import nonzero
from proofcheck.answers.maths.faults import NO_VALUE
from proofcheck.answers.tree import ZERO, Node, add, free_names, multiply, substitute
from proofcheck.answers.verdict import Undecided, Wrong

Vector: TypeAlias = Sequence[Node]
Item = TypeVar("Item")

_TRIES_FOR_A_RATIO = 12


def require_same_elements(answer: Node, expected: Node, comparer: Comparer) -> None:
    """A repeated element counts each time, as in `ol`, whose sets also list eigenvalues."""
    if len(answer.args) != len(expected.args):
        raise Wrong(f"That is {len(answer.args)} element(s), which is not the right number.")
    if not _pair_off(answer.args, expected.args, comparer.equal):
        raise Wrong("At least one element is wrong.")


def require_same_matrix(answer: Node, expected: Node, comparer: Comparer, up_to: str) -> None:
    given, wanted = _columns(answer), _columns(expected)
    if (len(given), len(answer.args)) != (len(wanted), len(expected.args)):
        raise Wrong(f"The shape {len(answer.args)} x {len(given)} is not the right one.")

    def same(left: Vector, right: Vector) -> bool:
        return _all_equal(left, right, comparer)

    def same_up_to_sign(left: Vector, right: Vector) -> bool:
        return same(left, right) or same(left, [_negated(entry, comparer) for entry in right])

    flat = [entry for column in given for entry in column]
    flat_wanted = [entry for column in wanted for entry in column]
    is_right: dict[str, Callable[[], bool]] = {
        "none": lambda: same(flat, flat_wanted),
        "sign": lambda: same_up_to_sign(flat, flat_wanted),
        "scalar": lambda: same(flat, flat_wanted) or _is_multiple(flat, flat_wanted, comparer),
        "column_sign": lambda: all(map(same_up_to_sign, given, wanted)),
        "permutation": lambda: _pair_off(given, wanted, same),
    }
    if not is_right[up_to]():
        raise Wrong("At least one entry is wrong.")


def require_same_span(answer: Node, expected: Node, comparer: Comparer) -> None:
    if answer == expected:
        return
    given, wanted = ([row.args for row in tree.args] for tree in (answer, expected))
    if not (given and wanted):
        raise Wrong("The vectors span a different space.")
    if len(given[0]) != len(wanted[0]):
        raise Wrong(f"The vectors have {len(given[0])} entries, which is not the right number.")
    model = add(*(entry for vector in wanted for entry in vector))
    if not all(is_defined(entry, comparer.scope, model) for vector in given for entry in vector):
        raise Undecided("An entry was not shown to have a value for all values of the variables")
    dimension = _rank(wanted, comparer, len(wanted))
    if len(given) < dimension or _rank(wanted + given, comparer, dimension) > dimension:
        raise Wrong("The vectors span a different space.")
    if _rank(given, comparer, dimension) < len(given):
        raise Wrong("The vectors are linearly dependent, so they are not a basis.")


def _columns(matrix: Node) -> list[Vector]:
    return list(zip(*(row.args for row in matrix.args), strict=True))


def _negated(entry: Node, comparer: Comparer) -> Node:
    return fold(negated(entry), comparer.scope)


def _all_equal(left: Vector, right: Vector, comparer: Comparer) -> bool:
    """One wrong entry settles it, even after an undecided one."""
    undecided = None
    for pair in zip(left, right, strict=True):
        try:
            if not comparer.equal(*pair):
                return False
        except Undecided as refusal:
            undecided = refusal
    if undecided:
        raise undecided
    return True


def _pair_off(
    given: Sequence[Item], wanted: Sequence[Item], same: Callable[[Item, Item], bool]
) -> bool:
    """Within a tolerance an item may fit several, so an earlier match may have to give way."""
    partners: dict[int, int] = {}

    @cache
    def fits(mine: int, theirs: int) -> bool:
        return given[mine] == wanted[theirs] or same(given[mine], wanted[theirs])

    def place(mine: int, tried: set[int]) -> bool:
        likeliest = sorted(
            range(len(wanted)), key=lambda i: (i in partners, wanted[i] != given[mine])
        )
        for theirs in likeliest:
            if theirs not in tried and fits(mine, theirs):
                tried.add(theirs)
                if theirs not in partners or place(partners[theirs], tried):
                    partners[theirs] = mine
                    return True
        return False

    return all(place(mine, set()) for mine in range(len(given)))


def _is_multiple(given: Vector, wanted: Vector, comparer: Comparer) -> bool:
    """The factor may hold variables, if it is never zero."""
    if is_constant_multiple(given, wanted, comparer):
        return True
    for mine, theirs in zip(given, wanted, strict=True):
        both = multiply(mine, theirs)
        if free_names(both) and is_shown(nonzero(both), comparer.scope):
            return _are_in_ratio(given, wanted, over(theirs, mine), comparer)
    if free_names(add(*given, *wanted)) and not _is_ever_askew(given, wanted, comparer):
        raise Undecided("It was not shown to be a multiple for all values of the variables")
    return False


def _is_ever_askew(given: Vector, wanted: Vector, comparer: Comparer) -> bool:
    """Whether at some point the one is certainly no nonzero multiple of the other."""
    for point in comparer.sampler(*given, *wanted).points(add(*given)):
        with suppress(*NO_VALUE):
            mine, theirs = (
                [fold(substitute(entry, point), comparer.scope) for entry in vector]
                for vector in (given, wanted)
            )
            if not is_constant_multiple(mine, theirs, comparer):
                return True
    return False


def is_constant_multiple(given: Vector, wanted: Vector, comparer: Comparer) -> bool:
    sample = _nonzero_sample(given, wanted, comparer)
    if sample is None:
        return _all_equal(given, wanted, comparer)
    mine, theirs = sample
    return not is_zero(mine) and _are_in_ratio(given, wanted, over(theirs, mine), comparer)


def _nonzero_sample(given: Vector, wanted: Vector, comparer: Comparer) -> tuple[Node, Node] | None:
    """Two matching entries, at a point where the expected one is not zero."""
    sampler = comparer.sampler(*given, *wanted)
    for point in islice(sampler.points(ZERO), _TRIES_FOR_A_RATIO):
        for pair in zip(given, wanted, strict=True):
            with suppress(*NO_VALUE):
                mine, theirs = (fold(substitute(entry, point), comparer.scope) for entry in pair)
                if is_nonzero(evaluate(theirs, QUICK)):
                    return mine, theirs
    return None


def _are_in_ratio(given: Vector, wanted: Vector, ratio: Node, comparer: Comparer) -> bool:
    scaled = [fold(multiply(ratio, entry), comparer.scope) for entry in given]
    return _all_equal(scaled, wanted, comparer)


def _rank(vectors: list[tuple[Node, ...]], comparer: Comparer, most: int) -> int:
    """Gaussian elimination on pivots that are never zero. Any rank above `most` is most + 1."""
    rows, rank = [list(vector) for vector in vectors], 0
    while True:
        live = [
            (row, place)
            for row in rows
            for place, entry in enumerate(row)
            if not comparer.equal(entry, ZERO)
        ]
        if not live or rank == most:
            return rank + bool(live)
        safe = (
            (row, place)
            for row, place in sorted(live, key=lambda at: len(free_names(at[0][at[1]])))
            if not free_names(row[place]) or is_shown(nonzero(row[place]), comparer.scope)
        )
        pivot, place = next(safe, (None, 0))
        if pivot is None:
            raise Undecided("Whether the vectors are independent depends on the variables")
        rows = [_eliminated(row, pivot, place, comparer) for row in rows if row is not pivot]
        rank += 1


def _eliminated(row: Vector, pivot: Vector, place: int, comparer: Comparer) -> list[Node]:
    from proofcheck.answers.maths.normal_form import expanded

    factor = over(row[place], pivot[place])
    reduced = (minus(a, multiply(factor, b)) for a, b in zip(row, pivot, strict=True))
    return [fold(expanded(entry), comparer.scope) for entry in reduced]
