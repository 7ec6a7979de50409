"""Compare sets of real numbers by cutting the line at all of their ends."""

from functools import cmp_to_key, partial
from itertools import groupby

from proofcheck.answers.echo import echo
from proofcheck.answers.maths.constants import sign_of
from proofcheck.answers.maths.core import minus
from proofcheck.answers.maths.definedness import is_shown
from proofcheck.answers.maths.equality import Comparer
from proofcheck.answers.maths.evaluate import real_bounds
from proofcheck.answers.maths.facts import is_real, positive
from proofcheck.answers.tree import (
    INFINITY,
    MINUS_INFINITY,
    Node,
    call,
    free_names,
    interval,
    is_infinite,
)
from proofcheck.answers.verdict import Undecided, Unreadable, Wrong

_SIDES = ("left", "right")


def require_same_numbers(answer: Node, expected: Node, comparer: Comparer) -> None:
    if answer == expected:
        return
    # Two single intervals are compared end by end, so ends with variables need no order.
    plain = answer.op == expected.op == "interval" and free_names(call("set", answer, expected))
    given, wanted = ([t] if plain else pieces_of(t, comparer) for t in (answer, expected))
    if not given and wanted:
        raise Wrong("That set has no numbers in it.")
    if len(given) != len(wanted):
        raise Wrong(f"That is {len(given)} separate piece(s), which is not the right number.")
    for place, (piece, model) in enumerate(zip(given, wanted, strict=True), start=1):
        fault = _fault(piece, model, comparer)
        if fault:
            raise Wrong((f"Piece {place} from the left: " if len(given) > 1 else "") + fault)


def require_within(
    answer: Node, expected: Node, limits: Node, name: str, comparer: Comparer
) -> None:
    """`eta < 1/5` has the right ends, but for forgetting that the problem said eta > 0."""
    with_ends = interval(limits.args[0], limits.args[1], low_closed=True, high_closed=True)
    if not pieces_of(call("without", answer, with_ends), comparer):
        return
    reminder = f"The problem keeps {name} in {echo(limits)}, so leave out the values beyond that."
    try:
        require_same_numbers(call("intersection", answer, limits), expected, comparer)
    except Wrong as fault:
        raise Wrong(f"{reminder} Within that range: {fault}") from None
    raise Wrong(f"{reminder} Within that range, the answer is right.")


def _fault(piece: Node, model: Node, comparer: Comparer) -> str:
    off = [
        name for i, name in enumerate(_SIDES) if not comparer.equal(piece.args[i], model.args[i])
    ]
    if off:
        return "Both ends are off." if len(off) == 2 else f"The {off[0]} end is off."
    brackets = [name for i, name in enumerate(_SIDES) if piece.label[i] != model.label[i]]
    if brackets:
        which = "both brackets" if len(brackets) == 2 else f"the {brackets[0]} bracket"
        return f"The ends are right, but check {which}: does the end itself belong?"
    return ""


def pieces_of(region: Node, comparer: Comparer) -> list[Node]:
    """The same set as separate intervals, from left to right. A point is [a, a]."""
    ends = [end for end in dict.fromkeys(ends_of(region)) if not is_infinite(end)]
    if not all(_is_real(end, comparer) for end in ends):
        raise Unreadable("The ends of an interval must be real numbers.")
    order = cmp_to_key(partial(_compare, comparer=comparer))
    alike = [list(group) for _, group in groupby(sorted(ends, key=order), key=order)]
    cuts = [MINUS_INFINITY, *(group[0] for group in alike), INFINITY]
    # Cell 2k is the k-th cut itself, and cell 2k + 1 is the gap after it.
    cells = {end: 2 * k for k, group in enumerate(alike, start=1) for end in group}
    cells |= {MINUS_INFINITY: 0, INFINITY: 2 * len(cuts) - 2}
    covered = sorted(_covered(region, cells))
    pieces = []
    for _, numbered in groupby(enumerate(covered), key=lambda pair: pair[1] - pair[0]):
        run = [cell for _, cell in numbered]
        first, last = run[0], run[-1]
        pieces.append(interval(cuts[first // 2], cuts[-(-last // 2)], not first % 2, not last % 2))
    return pieces


def _is_real(end: Node, comparer: Comparer) -> bool:
    return is_shown(is_real(end), comparer.scope) if free_names(end) else bool(real_bounds(end))


def ends_of(region: Node) -> list[Node]:
    if region.op in ("interval", "set"):
        return list(region.args)
    return [end for part in region.args for end in ends_of(part)]


def _compare(left: Node, right: Node, comparer: Comparer) -> int:
    gap = minus(left, right)
    if not free_names(gap):
        return sign_of(gap)
    if is_shown(positive(gap), comparer.scope):
        return 1
    if is_shown(positive(minus(right, left)), comparer.scope):
        return -1
    if comparer.equal(left, right):
        return 0
    raise Undecided("The order of the ends depends on the variables")


def _covered(region: Node, cells: dict[Node, int]) -> set[int]:
    if region.op == "set":
        if any(map(is_infinite, region.args)):
            raise Unreadable("Infinity is not a real number; write an interval such as (3, oo).")
        return {cells[point] for point in region.args}
    if region.op == "interval":
        low, high = (cells[end] for end in region.args)
        if low > high:
            raise Wrong("The left end of an interval is greater than its right end.")
        return set(range(low + (region.label[0] == "("), high + (region.label[1] == "]")))
    first, *rest = (_covered(part, cells) for part in region.args)
    if region.op == "without":
        return first.difference(*rest)
    common = first.intersection(*rest)
    # A comma means `and` in `x > 0, x < 1`, and `or` where `and` would leave nothing.
    is_union = region.op == "union" or (region.op == "conditions" and not common)
    return first.union(*rest) if is_union else common
