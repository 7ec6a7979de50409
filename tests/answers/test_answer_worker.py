"""The grader's process: its limits, its lifetime, and when it is not needed."""

import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from answer_keys import key_for

from proofcheck.answers.grader import AnswerGrader
from proofcheck.basics.errors import ToolError

TWO = key_for("2", type="number", exact=True)
SLOW = "Sum(1/(3^20000 + k) + factorial(9000 + k)/7^k, (k, 1, 9000))"
PRELUDE = """
import sys
from proofcheck.answers.grader import AnswerGrader
from proofcheck.course.answer_key import read_answer_key
key = read_answer_key({"type": "number", "expect": "2", "exact": True})
"""


def run_python(code):
    done = subprocess.run([sys.executable, "-c", PRELUDE + code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def workers():
    return {p for p in psutil.Process().children() if "proofcheck.answers.worker" in p.cmdline()}


def test_slow_answer_does_not_cost_the_next():
    with AnswerGrader(cpu_seconds=0.3) as grader:
        slow = grader.grade(TWO, SLOW)
        assert (slow.reason, slow.timed_out) == ("undecided", True)
        assert slow.read_as.startswith("Sum(")
        assert grader.grade(TWO, "sqrt(4)").reason is None


def test_worker_starts_late_is_replaced_and_is_closed():
    others = workers()
    with AnswerGrader() as grader:
        assert grader.grade(TWO, "2^3/4").reason is None
        assert workers() == others
        grader.grade(TWO, "sqrt(4)")
        (first,) = workers() - others
        first.kill()
        while first.status() != psutil.STATUS_ZOMBIE or first.num_threads() > 1:
            time.sleep(0.01)
        assert grader.grade(TWO, "sqrt(4)").reason is None
    assert workers() == others


def test_threads_get_their_own_verdicts(grader):
    with ThreadPoolExecutor(4) as pool:
        verdicts = list(pool.map(lambda n: grader.grade(TWO, f"sqrt({n % 5})"), range(60)))
    assert [v.reason is None for v in verdicts] == [n % 5 == 4 for n in range(60)]


def test_busy_worker_dies_with_its_parent():
    (pid,) = run_python(f"""
import os, psutil, threading
grader = AnswerGrader(cpu_seconds=30)
grader.grade(key, "sqrt(4)")
print(psutil.Process().children()[0].pid, flush=True)
threading.Timer(0.2, os._exit, [0]).start()
grader.grade(key, {SLOW!r})
""")
    deadline = time.monotonic() + 10
    with pytest.raises(psutil.NoSuchProcess):
        while time.monotonic() < deadline:
            if psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE:
                raise psutil.ZombieProcess(int(pid))
            time.sleep(0.05)


def test_nothing_is_imported_from_the_students_folder(tmp_path, monkeypatch):
    (tmp_path / "fractions.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    with AnswerGrader() as grader:
        assert grader.grade(TWO, "sqrt(4)").reason is None


@pytest.mark.parametrize("python", ["/nonexistent/python", "false"])
def test_worker_that_cannot_start_is_the_tools_fault(monkeypatch, python):
    monkeypatch.setattr(sys, "executable", python)
    with AnswerGrader() as grader, pytest.raises(ToolError, match="answer checker"):
        grader.grade(TWO, "sqrt(4)")


def test_tower_is_refused_under_a_memory_cap():
    assert run_python("""
import resource
resource.setrlimit(resource.RLIMIT_AS, (10**9, 10**9))
with AnswerGrader() as grader:
    print(grader.grade(key, "9^9^9^9").reason)
""") == ["unreadable"]


def test_usual_rewritings_are_judged_without_sympy():
    assert run_python("""
from proofcheck.answers.judging.judge import judge
from proofcheck.answers.key_reading import read_question
from proofcheck.answers.reading.reader import read_answer
key = read_answer_key({"expect": "g/(1 - b) + log(4)", "vars": {"g": "real", "b": "negative"}})
for text in ("g + g*b/(1 - b) + 2 ln 2", "|g|/(1 - b) + log(4)"):
    print(judge(read_question(key)[0], read_answer(key, text)).reason)
print("sympy" in sys.modules)
""") == ["None", "wrong", "False"]


def test_wrong_polynomial_loads_no_library():
    assert run_python("""
from proofcheck.answers.judging.judge import judge
from proofcheck.answers.key_reading import read_question
from proofcheck.answers.reading.reader import read_answer
key = read_answer_key({"expect": "x^2 - 1", "vars": {"x": "real"}})
print(judge(read_question(key)[0], read_answer(key, "(x - 1)^2")).reason)
print(*{"sympy", "flint", "z3"} & sys.modules.keys())
""") == ["wrong"]
