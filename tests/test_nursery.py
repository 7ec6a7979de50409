"""Copies of one Lean process, each for one student's file."""

import signal
import sys
from contextlib import closing
from threading import Event

import pytest

from confined import needs_linux, python
from proofcheck import api
from proofcheck.proofs.report import read_report
from proofcheck.sandbox import nursery, seccomp
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.nursery import Nursery
from proofcheck.sandbox.process import Died
from support import SET, compile_request, each_sandbox, grade_text, q4

pytestmark = needs_linux


@pytest.fixture
def parent(home, mechanism, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_SANDBOX", mechanism)
    with api.Engine() as engine:
        launcher = engine.prover.checker.statements(SET.question("q4").lean["core"]).launcher
        with closing(Nursery(launcher.elaborator("fork", *nursery.arguments()))) as process:
            yield process


def errors_of(parent, source):
    request = compile_request(source)
    return [error.text for error in read_report(parent.ask(request, Event())).errors]


@each_sandbox
def test_a_copy_has_nothing_of_the_one_before(parent):
    says = '#eval show IO Unit from do throw (.userError s!"{← IO.rand 0 (10 ^ 30)}")'
    first = errors_of(parent, q4(says))
    assert errors_of(parent, q4("#eval IO.setRandSeed 5")) == []
    assert errors_of(parent, q4(says)) == first != []


@each_sandbox
def test_a_copy_that_would_leave_a_trace_is_ended(parent):
    for action in (
        'IO.FS.writeFile "note" ""',
        'IO.FS.createDir "folder"',
        'discard <| IO.Process.spawn { cmd := "/proc/self/exe" }',
        "show IO Unit from IO.Process.forceExit 0",
    ):
        with pytest.raises(Died):
            errors_of(parent, q4(f"#eval {action}"))
    empty = '#eval do unless (← System.FilePath.readDir ".").isEmpty do throw (IO.userError "x")'
    assert errors_of(parent, q4(empty)) == []


_UNDER_THE_FILTER = f"""
import ctypes, os, struct, threading
libc, pipe = ctypes.CDLL(None), os.pipe()
steps = ctypes.create_string_buffer({seccomp.computing_only() if sys.platform == "linux" else 0!r})
program = struct.pack("HP", len(steps) // 8, ctypes.addressof(steps))
assert libc.prctl(22, 2, program, 0, 0) == 0
"""


@pytest.mark.parametrize(
    "action",
    [
        "os.fork()",
        "os.execv('/nothing', ['x'])",
        "os.write(pipe[1], b'x')",
        "os.dup2(pipe[1], 1)",
        "os.set_blocking(0, False)",
        "os.open('note', os.O_RDONLY | os.O_CREAT)",
        "os.open('/dev/null', os.O_RDWR)",
        "os.mkdir('folder')",
        "os.symlink('a', 'b')",
        "os.kill(os.getppid(), 0)",
    ],
)
def test_the_filter_ends_all_but_computing(action):
    program = f"{_UNDER_THE_FILTER}os.write(1, b'before')\n{action}\nos._exit(0)"
    assert python(Sandbox.NONE, program) == (128 + signal.SIGSYS, "before")


def test_a_file_that_a_copy_cannot_serve_loses_nothing(home, scratch):
    writes = q4('#eval IO.FS.writeFile "note" "x"')
    with api.Engine(api.Options(fresh=True, jobs=1)) as engine:
        texts = [q4(), q4(), q4(), q4(), writes, q4(proof="  sorry"), writes, q4()]
        results = [grade_text(engine, SET, text, "q4") for text in texts]
        assert engine.prover.checker.compilers._failed_copies == -2
    assert [result.outcomes[0].reason for result in results] == [*[None] * 5, "sorry", None, None]
    assert not any(result.warnings for result in results)
