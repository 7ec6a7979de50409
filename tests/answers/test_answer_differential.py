"""The grader against mpmath at 80 digits, on seeded pairs of expressions."""

from answer_keys import key_for
from equal_pairs import KINDS, equal_pair, opinion, slipped_pair

MOST_UNDECIDED = 0.03


def reasons_for(grader, pairs, wanted):
    return {
        (expected, answer): grader.grade(key_for(expected, vars=KINDS), answer).reason
        for expected, answer in pairs
        if opinion(expected, answer) == wanted
    }


def test_equal_pairs_pass_or_are_seldom_undecided(grader):
    reasons = reasons_for(grader, map(equal_pair, range(120)), "equal")
    failed = {pair: reason for pair, reason in reasons.items() if reason}
    assert len(reasons) > 100
    assert set(failed.values()) <= {"undecided"}, failed
    assert len(failed) < MOST_UNDECIDED * len(reasons), failed


def test_different_pairs_never_pass(grader):
    reasons = reasons_for(grader, map(slipped_pair, range(120, 320)), "different")
    assert len(reasons) > 100
    assert [pair for pair, reason in reasons.items() if reason is None] == []
    assert list(reasons.values()).count("undecided") < MOST_UNDECIDED * len(reasons)
