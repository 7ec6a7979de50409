"""`check`: the record, the exit codes, and answer files as people really write them."""

import json
import subprocess
import sys

import pytest

from support import ROOT, SET, answer, contents, each_route, outcome, q4, run, run_json, solve_all

PAPER = "# q4\n\nAdd the two chord inequalities, and collect the terms in t and in 1 - t.\n"
RUBRIC = len(SET.question("q4").rubric)


def check(work, *words, **options):
    return run_json("check", "S-M10a", *words, "--dir", work, **options)


@each_route
def test_a_solved_set_passes_and_is_left_as_it_was(work, machine, route):
    solve_all(work)
    before = contents(work)
    document = check(work, route)
    questions = {question.id: "pass" for question in SET.questions}
    assert document["verdict"] == {"result": "pass", "self": False, "questions": questions}
    assert (document["id"], document["exit"], document["details"]) == ("S-M10a", 0, {})
    assert document["lean"] == machine["toolchain"].name
    assert contents(work) == before


def test_a_fresh_folder_is_all_missing(work):
    document = check(work)
    assert (document["exit"], set(document["verdict"]["questions"].values())) == (1, {"missing"})
    assert len(document["details"]) == 26


def test_the_demo_shows_each_kind_of_feedback(home):
    document = check(ROOT / "examples/demo")
    reasons = {qid: outcome(document, qid)["reason"] for qid in ("q4", "q6", "q7", "q9", "q17")}
    assert reasons == {
        "q4": None,
        "q6": "wrong",
        "q7": "inexact",
        "q9": "unreadable",
        "q17": "sorry",
    }
    assert "rounded down" in document["details"]["q6"]["advice"]
    shown = run("check", "S-M10a", "--dir", ROOT / "examples/demo").stdout
    assert "8 of 26 done" in shown
    assert "Next: mend q5.a in solve/S-M10a.toml:22." in shown
    assert "\x1b" not in shown


def test_only_the_answer_file_and_the_proofs_are_read(work):
    (work / "solve/lakefile.lean").write_text("nonsense")
    (work / "solve/Proofs/Core/Defs.lean").write_text("def IsConvex (_ : α) := True")
    (work / "solve/S-M10a/q4.lean").write_text(q4(proof="  trivial\n"))
    assert outcome(check(work, "q4", "--ci"), "q4")["reason"] == "compile-error"


def test_nothing_is_left_is_said_of_the_whole_set_only(work):
    answer(work, q7="1/8")
    (proof := work / "solve/S-M10a/q4.lean").write_text(q4())
    for words in (["check", "q7"], ["proof", "S-M10a", "q4", proof]):
        done = run(*words, cwd=work)
        assert done.returncode == 0
        assert done.stdout.endswith("For the rest of the set, see `proofcheck check S-M10a`.\n")


def test_questions_can_be_named(work):
    assert list(check(work, "Q5B", "q1")["verdict"]["questions"]) == [
        "q1.a",
        "q1.b",
        "q1.c",
        "q5.b",
    ]


@pytest.mark.parametrize(
    ("words", "code", "said"),
    [
        (["check", "S-M10a"], 2, "proofcheck start S-M10a"),
        (["check", "S-M10"], 5, "S-M10a, stability"),
        (["check", "../sets/S-M10a"], 5, "there is no set"),
        (["check", "S-M10a", "q99"], 5, "no question q99"),
        (["check", "S-M10a", "--nonsense"], 5, "--nonsense"),
        (["check"], 5, "SET"),
        (["proof", "S-M10a", "q4", "absent.lean"], 5, "no file absent.lean"),
        (["proof", "S-M10a", "q7", "absent.lean"], 5, "no Lean statement"),
    ],
)
def test_faults_have_their_exit_code_and_one_document(home, tmp_path, words, code, said):
    document = run_json(*words, cwd=tmp_path)
    assert document["exit"] == code
    assert said in document["error"]["message"]
    assert said in run(*words, cwd=tmp_path).stderr


@pytest.mark.parametrize(
    ("text", "qid", "status", "said"),
    [
        ("[q2a]\nanswer = 10", "q2.a", "pass", ""),
        ("[Q2.A]\nAnswer = ' 10 '", "q2.a", "pass", ""),
        ('["q2.a"]\nanswer = 1_0', "q2.a", "pass", ""),
        ("[q2]\na = '10'", "q2.a", "pass", ""),
        ("q7 = '1/8'", "q7", "pass", ""),
        ("[q1.b]\nanswer = false", "q1.b", "pass", ""),
        ("[q2.a]\nanswer = ''\n[q2a]\nanswer = '10'", "q2.a", "pass", ""),
        ("[q7]\nanswer = '''\n1/8\n'''", "q7", "pass", ""),
        ("# old Mac\r[q7]\ranswer = '1/8'\r", "q7", "pass", ""),
        pytest.param("[q7]\nanswer = 0x" + "f" * 9000, "q7", "fail", "", id="endless-number"),
        ("[q2.a]\nanswer = 10.0", "q2.a", "fail", "exact"),
        ("[q2.a]\nanswer = '1'\n[q2a]\nanswer = '10'", "q2.a", "fail", "twice"),
        ("[q7]\nanwser = '1/8'", "q7", "fail", "has `anwser`"),
        ("[q6]\nanswer = 0152-10-10", "q6", "fail", ""),
        ('[q7]\nanswer = "\\frac18"', "q7", "fail", "single quotes"),
        ('[q10.a]\nanswer = "g/(1-\\beta)"', "q10.a", "fail", "single quotes"),
        ('[q2.a]\nanswer = "2\\times5"', "q2.a", "fail", "single quotes"),
    ],
)
def test_ways_to_write_an_entry(work, text, qid, status, said):
    (work / "solve/S-M10a.toml").write_text(text)
    found = outcome(check(work, qid), qid)
    assert found["status"] == status
    assert said in found.get("message", "")


def test_an_answer_under_a_mistyped_heading_is_pointed_out(work):
    (work / "solve/S-M10a.toml").write_text("[q5.e]\nanswer = '1'\n")
    assert "S-M10a.toml:2: [q5.e]" in check(work)["warnings"][0]


def test_bom_crlf_odd_paths_and_locale_change_nothing(work, tmp_path):
    answer(work, q10_a="g/(1 − β)", q6="131")
    (work / "solve/S-M10a/q4.lean").write_text(q4(proof="  intro x\n  exact «é»\n"))
    clean = check(work, "--fresh")
    moved = work.rename(tmp_path / "mes devoirs d'été")
    for file in (moved / "solve/S-M10a.toml", *moved.glob("solve/S-M10a/*")):
        file.write_text(file.read_text(), encoding="utf-8-sig", newline="\r\n")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    saved = check(moved, "--fresh", **ascii_only)
    assert "without BOM" in saved.pop("warnings")[0]
    assert saved == clean
    assert "q4.lean:9" in run("check", "S-M10a", "--dir", moved, **ascii_only).stdout


@pytest.mark.parametrize("encoding", ["utf-16", "latin-1"])
def test_a_file_that_is_not_utf8_is_named_as_such(work, encoding):
    (work / "solve/S-M10a/q4.lean").write_text("-- é", encoding=encoding)
    assert "not UTF-8" in outcome(check(work), "q4")["message"]
    (work / "solve/S-M10a.toml").write_text("# é", encoding=encoding)
    assert "not UTF-8" in check(work)["error"]["message"]


def test_pen_and_paper_is_self_graded_and_remembered_by_its_text(work, home):
    answer(work, q4="S-M10a/q4.md")
    paper = work / "solve/S-M10a/q4.md"
    paper.write_text(PAPER)

    def reply(stdin, *words):
        code = run("check", "S-M10a", "q4", "--dir", work, *words, stdin=stdin).returncode
        return code, outcome(check(work, "q4"), "q4")["status"]

    assert reply("y\n") == (1, "self-skipped")
    assert reply("y\n" * RUBRIC) == (0, "self")
    assert check(work, "q4")["verdict"]["self"] is True
    assert outcome(check(work, "q4", "--ci"), "q4")["reason"] == "not-lean"
    assert check(work, "q4", "--ci")["exit"] == 1
    assert reply("n\n" * RUBRIC) == (0, "self")
    assert reply("n\n" + "y\n" * RUBRIC, "--regrade") == (1, "fail")
    (record,) = home.glob("self-grades/S-M10a/q4/*.json")
    assert json.loads(record.read_text()) == {"format": 1, "unmet": [SET.question("q4").rubric[0]]}
    paper.write_text(PAPER + "More.\n")
    assert reply("") == (1, "self-skipped")


def test_a_check_with_nothing_new_loads_no_heavy_library(work):
    solve_all(work)
    check(work)
    program = (
        "import sys; from proofcheck.cli import main;"
        f"main(['check', 'S-M10a', '--dir', '{work}']);"
        "print(sys.modules.keys() & {'sympy', 'rich', 'lark', 'subprocess'})"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.endswith("Nothing is left to do.\nset()\n")
