"""The screen of `watch`, in a real terminal of 80×24 that pyte reads."""

import os
import pty
import select
import signal
import subprocess
import termios
import time
from contextlib import suppress

import pyte
import pytest

from proofcheck.engine.result import Note, Outcome, Result, Status
from proofcheck.render import focus
from support import COMMAND, SET, answer, processes_in, q4, run, wait_until

DOWN, RIGHT, TAB, ENTER = "\x1b[B", "\x1b[C", "\t", "\r"


class Terminal:
    def __init__(self, words, cwd):
        self.line, self.end = pty.openpty()
        termios.tcsetwinsize(self.line, (24, 80))
        self.screen, self.written = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        env = {k: v for k, v in os.environ.items() if k not in ("LINES", "COLUMNS")}
        self.process = subprocess.Popen(
            [*COMMAND, "watch", *words],
            cwd=cwd,
            env=env | {"TERM": "xterm-256color"},
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.end),
        )

    def read(self):
        while select.select([self.line], [], [], 0.05)[0]:
            self.written += (data := os.read(self.line, 1 << 16))
            self.stream.feed(data)
        return "\n".join(self.screen.display)

    def shows(self, *phrases, press=""):
        os.write(self.line, press.encode())
        deadline = time.monotonic() + 60
        while not all(map((shown := self.read()).__contains__, phrases)):
            assert time.monotonic() < deadline and self.process.poll() is None, shown
        return shown

    def ends_cleanly(self):
        wait_until(lambda: self.read() and self.process.poll() is not None, 30)
        self.read()
        assert self.process.returncode == 0
        assert termios.tcgetattr(self.end)[3] & termios.ECHO
        assert self.written.rfind(b"\x1b[?1049l") > self.written.rfind(b"\x1b[?1049h") >= 0
        assert b"Traceback" not in self.written


@pytest.fixture
def watch(home, scratch):
    opened = []

    def watch(folder, *words):
        opened.append(Terminal(words, folder))
        return opened[-1]

    yield watch
    for terminal in opened:
        terminal.process.kill()
        terminal.process.wait()
        for descriptor in (terminal.line, terminal.end):
            with suppress(OSError):
                os.close(descriptor)


def test_it_shows_one_problem_follows_saves_and_obeys_its_keys(work, watch):
    terminal = watch(work / "solve", "q1", "q6", "q7")
    shown = terminal.shows("── q1.a", "f(x) = x^4", "to do", "0 of 5 done", "h hint", "q quit")
    assert "log x" not in shown
    terminal.shows("Hint 1 of 2", SET.question("q1.a").hints[0][:30], press="h")
    terminal.shows("No worked solution", press="e")
    assert "Hint" not in terminal.shows("── q1.b", "log x", press="n")

    answer(work, q6="131")
    terminal.shows("── q6", "FAIL  read as 131", "rounded down")
    answer(work, q6="132")
    terminal.shows("pass  read as 132", "Press n to go on.", "1 of 5 done")
    terminal.shows("Worked solution", press="e")
    terminal.shows("pass      q6", "to do     q7", press="l")
    terminal.shows("── q7", press=DOWN + ENTER)
    terminal.shows("── q1.a", press=RIGHT)

    termios.tcsetwinsize(terminal.line, (12, 40))
    terminal.screen.resize(12, 40)
    terminal.process.send_signal(signal.SIGWINCH)
    terminal.shows("convex  \non the whole of its domain", "h hint")
    os.write(terminal.line, b"q")
    terminal.ends_cleanly()


def test_a_failure_is_in_view_and_a_signal_ends_a_running_check(work, watch, scratch):
    proof = work / "solve/S-M10a/q4.lean"
    facts = "".join(f"  have fact{n} : {n} = {n} := rfl\n" for n in range(30))
    proof.write_text(q4(proof=f"  intro x y t h0 h1\n{facts}  sorry\n"))
    terminal = watch(work, "q4", "--fresh")
    assert "hf : IsConvex f" not in terminal.shows("FAIL", "Let f and g be convex", "q4.lean:", "⊢")
    terminal.shows("hf : IsConvex f", press=TAB)
    proof.write_text(q4('#eval IO.FS.writeFile "running" "" *> IO.sleep 600000'))
    terminal.shows("checking…")
    wait_until(lambda: terminal.read() and list(scratch.glob("*/running")))
    terminal.process.terminate()
    terminal.ends_cleanly()
    wait_until(lambda: not processes_in(scratch), 10)


def test_a_lesson_has_its_worked_example(home, tmp_path, watch):
    run("start", "first-steps", "--dir", tmp_path / "work")
    terminal = watch(tmp_path / "work", "q1")
    terminal.shows("Your first proof", "example (w : K)", "↓ more")
    terminal.shows("↑", press=DOWN)
    os.write(terminal.line, b"\x03")
    terminal.ends_cleanly()


def test_text_stays_text(home, tmp_path, watch):
    (key := tmp_path / "course/solve/hw/key.toml").parent.mkdir(parents=True)
    text = f"[red]x[/red] [/] \\u001b]0;title\\u0007 {'数' * 60}!"
    key.write_text(f'[q1]\ntype = "number"\nexpect = "5"\ntext = "{text}"\nhints = ["[b]hint"]\n')
    run("start", "hw", "--course", tmp_path / "course", "--dir", tmp_path / "work")
    (tmp_path / "work/solve/hw.toml").write_text('[q1]\n"[/b]\\u001b[2J" = "1"\n')
    terminal = watch(tmp_path / "work")
    shown = terminal.shows("[red]x[/red] [/] \\x1b]0;title\\x07", "[/b]\\x1b[2J", "!")
    assert shown.count("数") == 60
    assert b"\x1b]0;title" not in terminal.written
    terminal.shows("[b]hint", press="h")
    terminal.shows("q1     [red]x[/red]", press="l")


def test_advice_stays_in_view_above_any_number_of_goals():
    note = Note(3, "unsolved goals", "  simp", goal="h : p\n" + "⊢ q\n" * 40, advice="Use h.")
    result = Result("hw", (Outcome("q1", Status.FAIL, file="q1.lean", notes=(note,)),))
    assert "advice: Use h." in focus.verdict(result, "q1", 80, 17, is_part=False)[:17]


def test_it_moves_to_the_question_of_a_shared_file_that_was_worked_on():
    def result(text, second, line):
        first = Outcome("q1", Status.FAIL, text=text, notes=(Note(line, "an error", ""),))
        return Result("hw", (first, Outcome("q2", second, text=text)))

    before = result("old", Status.MISSING, 1)
    assert focus.follow(None, before, "q2") == "q1"
    assert focus.follow(before, result("new", Status.PASS, 5), "q1") == "q2"
    assert focus.follow(before, result("new", Status.MISSING, 5), "q2") == "q2"
