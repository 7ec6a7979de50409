"""Every format says the same, and a student's text stays text in each."""

import csv
import json
import os
import pty
import re
import shutil
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from proofcheck.basics.errors import ToolError
from proofcheck.engine.result import Outcome, Result, Status
from proofcheck.render import github, junit
from support import COMMAND, ROOT, answer, q4, run, run_json, solve_all, wait_until

NASTY = "\x1b[2J\x07\u202e[bold]<script>&]]>%0A\n::error::x\n\n# heading"


@pytest.fixture
def nasty(work):
    answer(work, q7="1/8", q8=NASTY)
    message = json.dumps(NASTY)
    (work / "solve/S-M10a/q4.lean").write_text(q4(proof=f"  fail {message}\n"))
    return work


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = [], set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_terminal_gets_no_control_code(nasty):
    shown = run("check", "S-M10a", "--dir", nasty).stdout
    assert "\\x1b[2J\\x07\\u202e[bold]<script>" in shown
    assert shown.replace("\n", "").isprintable()


@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_only_on_a_terminal_that_wants_it(work, env, coloured):
    screen, terminal = pty.openpty()
    env = os.environ | {"TERM": "xterm", "NO_COLOR": ""} | env
    subprocess.run([*COMMAND, "check", "S-M10a", "--dir", work], stdout=terminal, env=env)
    assert (b"\x1b[" in os.read(screen, 4096)) == coloured
    os.close(screen)
    os.close(terminal)


def test_junit_and_gradescope(nasty, tmp_path):
    junit, gradescope = tmp_path / "junit.xml", tmp_path / "results/results.json"
    run("check", "S-M10a", "--dir", nasty, "--junit", junit, "--gradescope", gradescope)
    suite = ElementTree.parse(junit).find("testsuite")
    assert [suite.get(count) for count in ("tests", "failures", "errors")] == ["26", "25", "0"]
    failure = suite.find("testcase[@name='q4']/failure")
    assert (failure.get("type"), "<script>&]]>" in failure.text) == ("compile-error", True)
    results = json.loads(gradescope.read_text())
    tests = {test["name"]: test for test in results["tests"]}
    assert results["score"] == sum(test["score"] for test in tests.values()) == 1
    assert (tests["q7"]["status"], tests["q4"]["status"]) == ("passed", "failed")
    assert tests["q4"]["max_score"] == 3


def test_a_fault_of_the_tool_gives_no_mark(work, tmp_path):
    junit, gradescope = tmp_path / "junit.xml", tmp_path / "results.json"
    run("check", "nonsense", "--dir", work, "--junit", junit, "--gradescope", gradescope)
    assert ElementTree.parse(junit).getroot().get("errors") == "1"
    assert not json.loads(gradescope.read_text()).keys() & {"score", "tests"}


def test_github(nasty, tmp_path):
    folder, summary = nasty.rename(tmp_path / "a,b:c"), tmp_path / "summary.md"
    env = {"GITHUB_STEP_SUMMARY": summary, "GITHUB_WORKSPACE": tmp_path}
    lines = run("check", "S-M10a", "q4", "--github", "--dir", folder, **env).stdout.splitlines()
    token = lines[0].removeprefix("::stop-commands::")
    (annotation,) = lines[lines.index(f"::{token}::") + 1 :]
    assert annotation.startswith("::error file=a%2Cb%3Ac/solve/S-M10a/q4.lean,line=8,title=")
    assert "%250A%0A" in annotation
    assert "script" not in Page(summary.read_text()).tags
    assert not re.search(r"^\s*# heading", summary.read_text(), re.M)


def test_junit_has_times():
    outcomes = (Outcome("q1", Status.PASS, seconds=1.25), Outcome("q2", Status.FAIL, seconds=0.5))
    root = ElementTree.fromstring(junit.render(Result("set", outcomes, ToolError("broken"))))
    times = [element.get("time") for element in root.iter() if element.tag.startswith("test")]
    assert times == ["1.750", "1.750", "1.250", "0.500", "0.000"]


@pytest.mark.parametrize("failures", [1, 7, 8, 20])
def test_github_has_room_for_the_fault_and_every_failure(tmp_path, failures):
    blanks = [Outcome(f"b{n}", Status.MISSING) for n in range(12)]
    failed = [Outcome(f"f{n}", Status.FAIL, "wrong") for n in range(failures)]
    result = Result("set", (*blanks, *failed), ToolError("broken"))
    fault, *middle, last = github.annotations(result, tmp_path).splitlines()
    assert (fault, len(middle)) == ("::error title=set::broken", min(failures, 7))
    assert re.findall(r"\bf\d+", " ".join(middle)) == [outcome.qid for outcome in failed]
    assert re.findall(r"\bb\d+", last) == [outcome.qid for outcome in blanks]


def test_the_report_is_self_contained_and_draws_the_students_answer(nasty):
    answer(nasty, q5_a="(0, 3/10)", q5_b="1/7", q10_a="g", q14="g*beta1^t")
    assert run("report", "S-M10a", "--dir", nasty).returncode == 0
    page = Page((nasty / "S-M10a-report.html").read_text())
    assert (page.tags.count("section"), page.tags.count("figure")) == (26, 4)
    assert "mfrac" in page.tags
    assert not {"script", "link", "img"} & set(page.tags)
    assert "src" not in page.attributes
    assert "upper end, η = 0.3" in page.text
    assert "[bold]<script>" in page.text


def test_grading_a_class(work, tmp_path):
    solve_all(work)
    students = tmp_path / "class"
    for name in ("=1+1", "Zoë", "broken", "endless", "slip", "slip too", "thief"):
        shutil.copytree(work, students / name)
    (students / "absent").mkdir()
    (students / "broken/solve/S-M10a.toml").write_text("[q7\n")
    (students / "endless/solve/S-M10a/q4.lean").write_text(q4("#eval IO.sleep 600000"))
    answer(students / "slip", q6="131")
    answer(students / "slip too", q6="130 + 1")
    shutil.rmtree(students / "thief/solve")
    (students / "thief/solve").symlink_to(students / "Zoë/solve")

    document = run_json("grade", "S-M10a", students, "--out", tmp_path, PROOFCHECK_TIME_LIMIT=10)
    exits = {name: result["exit"] for name, result in document["students"].items()}
    assert exits == dict.fromkeys(exits, 1) | {"=1+1": 0, "Zoë": 0, "absent": 2}
    assert document["students"]["endless"]["details"]["q4"]["reason"] == "limit"
    (pitfall,) = document["summary"]["q6"]["pitfalls"]
    assert (pitfall["students"], "rounded down" in pitfall["pitfall"]) == (2, True)
    assert json.loads((tmp_path / "S-M10a-grades.json").read_text()) == document
    with (tmp_path / "S-M10a-grades.csv").open(encoding="utf-8-sig", newline="") as file:
        points = {row["student"]: row["points"] for row in csv.DictReader(file)}
    assert points == {
        "'=1+1": "32", "Zoë": "32", "absent": "", "broken": "8", "endless": "29", "slip": "31",
        "slip too": "31", "thief": "",
    }  # fmt: skip


def test_grading_resumes_where_it_was_interrupted(home, tmp_path, scratch):
    students, out = tmp_path / "class", tmp_path / "out"
    slow = f"-- {os.urandom(8).hex()}\n#eval IO.sleep 2000"
    for name, code in (("ann", slow), ("bob", '#eval IO.FS.writeFile "bob" "" *> IO.sleep 600000')):
        shutil.copytree(ROOT / "examples/demo", students / name)
        (students / name / "solve/S-M10a/q17.lean").unlink()
        (students / name / "solve/S-M10a/q4.lean").write_text(q4(code))
    (bob := students / "bob").rename(tmp_path / "bob")
    words = ("grade", "S-M10a", students, "--out", out)
    run(*words)
    before = (out / "S-M10a-grades.csv").read_bytes()
    (tmp_path / "bob").rename(bob)
    with subprocess.Popen([*COMMAND, *words]) as grader:
        wait_until(lambda: list(scratch.glob("*/bob")))
        grader.terminate()
    assert grader.returncode == 143
    assert (out / "S-M10a-grades.csv").read_bytes() == before
    # Ann's proof cannot be checked within this limit, so her pass was kept.
    results = run_json(*words, PROOFCHECK_TIME_LIMIT=1)["students"]
    assert [results[name]["verdict"]["questions"]["q4"] for name in results] == ["pass", "fail"]
