"""A line of the answer file that is not TOML costs one answer at most, and nothing is guessed."""

import re

import pytest

from proofcheck.basics.errors import BadFile
from proofcheck.work.answer_file import read_entries
from support import SET, outcome, run, run_json, solve_all

TYPED = [question for question in SET.questions if question.key]
CLEAN = "".join(f"[{q.id}]  # a remark\nanswer = '{q.key.expect}'\n\n" for q in TYPED)


def read(text):
    entries, warnings = read_entries(text, "answers.toml", SET)
    texts = {qid: entry.text for qid, entry in entries.items() if not entry.fault}
    return texts, {qid: entry for qid, entry in entries.items() if entry.fault}, warnings


def test_any_one_quote_or_bracket_may_be_missing():
    right = read(CLEAN)[0]
    for place in (place for place, sign in enumerate(CLEAN) if sign in "'[]"):
        line = CLEAN.count("\n", 0, place)
        if CLEAN[place] == "'" or line % 3 == 0:
            texts, faults, _ = read(CLEAN[:place] + CLEAN[place + 1 :])
            lost = TYPED[line // 3].id
            assert texts == {qid: text for qid, text in right.items() if qid != lost}
            assert (list(faults), faults[lost].line) == ([lost], line + 1)


@pytest.mark.parametrize(
    ("middle", "q7", "said"),
    [
        ("[q7]\nanswer = 1/8", None, "answer = '1/8'"),
        ('[q7]\nanswer = "\\eta/8"', None, "answer = '\\eta/8'"),
        ("[q7]\nanswer = “1/8”", None, "answer = '1/8'"),
        ("[q7]\nanswer = '''1/8", None, "answer = '1/8'"),
        ("[q7]\nanswer = [1, 8)", None, "answer = '[1, 8)'"),
        ("[q7]\nanswer = ''1/8", None, "answer = '1/8'"),
        ("[q7]\nanswer = ''\n1/8", None, "answer = '1/2'"),
        ("[q7]\nanswer\u00a0= '1/8'", None, "U+00A0"),
        ("[q7] answer = '1/8'", None, "stands alone"),
        ("q7 = '1/8", None, "q7 = '1/8'"),
        ("[q7]\nanswer = '1'\nanswer = '1/8'", None, "twice"),
        ("[q7]\nanswer = '1/8'\n[q7]\nanswer = ''", "1/8", ""),
        ("[q7]\nanswer = '1/8'\nI am not sure", "1/8", "start a remark with #"),
        ("```toml\n[q7]\nanswer = '''\n1/8\n'''\n```", "1/8", "Remove the ```"),
        ("[q7]\nanswer = ''\n[question nine\nanswer = '1/8'", "", "stands alone"),
        ("[q7]\nanswer = 0,5", None, "answer = '0,5'"),
        pytest.param("[q7]\nx = {" + "a.'b'." * 100_000 + "c = 1}", None, "dotted", id="endless"),
    ],
)
def test_the_answers_round_a_broken_line_stand(middle, q7, said):
    texts, faults, warnings = read(f"[q6]\nanswer = 132\n{middle}\n[q8]\nanswer = '''1'''\n")
    assert (texts["q6"], texts.get("q7"), texts["q8"]) == ("132", q7, "1")
    assert said in (faults["q7"].fault if q7 is None else "".join(warnings))


@pytest.mark.parametrize("text", ["{\\rtf1 my answers}", "[q7]\n" + "words\n" * 100_000])
def test_another_kind_of_file_is_refused_whole(text):
    with pytest.raises(BadFile, match="is not valid TOML"):
        read(text)


def test_check_charges_one_point_for_a_quote_and_start_leaves_the_file(work):
    solve_all(work)
    file = work / "solve/S-M10a.toml"
    text = re.sub(r"""(\[q7\].*\n.*|q4\.lean)['"]""", r"\1", file.read_text())
    file.write_text(text)
    document = run_json("check", "S-M10a", "--dir", work)
    assert (document["score"]["points"], list(document["details"])) == (31, ["q7"])
    assert outcome(document, "q7")["reason"] == "unreadable"
    assert "proof = 'S-M10a/q4.lean'" in document["warnings"][0]
    assert "is not valid TOML" in run("start", "S-M10a", "--dir", work).stderr
    assert file.read_text() == text
