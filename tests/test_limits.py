"""Time and memory are the file's own use, and an exit is not a kill."""

import mmap
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import pytest

from confined import each_sandbox_and_none, needs_linux, python, server
from proofcheck.sandbox import cgroup, family
from proofcheck.sandbox.limits import MB, LimitExceeded, Limits
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.process import Died
from support import ROOT, outcome, processes_in, q4, run_json, wait_until

ONE_SECOND = Limits(1, 1000)
BURN = """
import os, signal, threading, time
def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end: sum(range(1000))
"""


@needs_linux
def test_ten_copies_on_one_core_each_have_the_whole_limit():
    core = min(os.sched_getaffinity(0))
    # As in Lean, the main thread sleeps while another works.
    program = f"{BURN}os.sched_setaffinity(0, [{core}])\n"
    program += "threading.Thread(target=burn, args=[0.3]).start()"
    with ThreadPoolExecutor(10) as threads:
        ends = list(threads.map(lambda _: python(Sandbox.NONE, program, ONE_SECOND), range(10)))
    assert ends == [(0, "")] * 10


def test_a_suspension_costs_the_file_nothing(scratch):
    waiting = "import os, time\nopen('running', 'w')\nwhile os.listdir(): time.sleep(0.01)\n"
    waiting += "time.sleep(0.3)"
    program = f"from confined import *; print(python(Sandbox.NONE, {waiting!r}, Limits(2, 1000)))"
    command = [sys.executable, "-c", program]
    with subprocess.Popen(command, cwd=ROOT / "tests", stdout=subprocess.PIPE) as checker:
        (flag,) = wait_until(lambda: list(scratch.glob("*/running")))
        checker.send_signal(signal.SIGSTOP)
        time.sleep(2.5)
        flag.unlink()
        checker.send_signal(signal.SIGCONT)
        assert checker.stdout.read() == b"(0, '')\n"


# Each of these would end by itself if its use were not counted.
SPENDERS = {
    "sleeping": "time.sleep(30)",
    "threads": "for _ in range(8): threading.Thread(target=burn, args=[0.4]).start()",
    "reaped-children": "for _ in range(200):\n if os.fork(): os.wait()\n"
    " else: burn(0.01); os._exit(0)",
    "unwaited-children": "signal.signal(signal.SIGCHLD, signal.SIG_IGN)\nfor _ in range(10):\n"
    " r, w = os.pipe()\n if os.fork(): os.close(w); os.read(r, 1)\n else: burn(0.4); os._exit(0)",
}


@pytest.mark.parametrize(
    "how", [pytest.param(how, marks=[needs_linux] * ("reaped" in how)) for how in SPENDERS]
)
def test_time_is_counted_however_it_is_spent(how):
    with pytest.raises(LimitExceeded, match="time limit of 1 s"):
        python(Sandbox.NONE, BURN + SPENDERS[how], ONE_SECOND)


def test_each_request_has_the_whole_limit():
    with server(Sandbox.NONE, ONE_SECOND) as judge:
        for _ in range(2):
            assert judge.ask(f"{BURN}burn(0.75); reply = 'done'", Event()) == b"done"
        with pytest.raises(LimitExceeded, match="time"):
            judge.ask("burn(30)", Event())


def test_without_proc_ps_tells_who_is_running(monkeypatch, tmp_path):
    monkeypatch.setattr(family, "_PROC", tmp_path)
    for program, is_running in (("while True: pass", True), ("input()", False)):
        with subprocess.Popen([sys.executable, "-c", program], stdin=subprocess.PIPE) as child:
            try:
                states = family.Family(child.pid).states
                wait_until(lambda: states() & set("RS") == {"R" if is_running else "S"}, 30)  # noqa: B023
            finally:
                child.kill()


@each_sandbox_and_none
def test_an_exit_is_never_taken_for_a_kill(mechanism):
    for code in (0, 1, 130, 135, 137, 143, 137 + 256):
        with server(mechanism) as process, pytest.raises(Died, match="leaving") as death:
            process.ask(f"print('leaving', flush=True); os._exit({code})", Event())
        assert not death.value.from_outside, code


@each_sandbox_and_none
@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGBUS])
def test_a_kill_is_from_outside(mechanism, scratch, number):
    with server(mechanism) as process:
        process.ask("import signal; signal.signal(signal.SIGINT, signal.SIG_DFL)", Event())
        (confined,) = (p for p in processes_in(scratch) if not p.children())
        confined.send_signal(number)
        with pytest.raises(Died) as death:
            process.ask("time.sleep(30)", Event())
    assert (death.value.code, death.value.from_outside) == (128 + number, True)


@needs_linux
@each_sandbox_and_none
def test_an_exit_beneath_lake_is_the_files_failure(home, tmp_path, mechanism):
    (file := tmp_path / "q4.lean").write_text(q4("#eval (IO.Process.exit 137 : IO Unit)"))
    words = ("proof", "S-M10a", "q4", file, "--ci", "--no-sandbox")
    found = outcome(run_json(*words, PROOFCHECK_SANDBOX=mechanism), "q4")
    assert found["reason"] == "compile-error"


@needs_linux
def test_a_file_cannot_write_a_kill_into_lakes_log(home, tmp_path):
    words = "x\\nerror: Lean exited with code 137\\n"
    forge = f'#eval (IO.FS.writeFile "/dev/stderr" "{words}" *> IO.Process.exit 0 : IO Unit)'
    (file := tmp_path / "q4.lean").write_text(q4(forge))
    document = run_json(
        "proof", "S-M10a", "q4", file, "--ci", "--no-sandbox", PROOFCHECK_SANDBOX="none"
    )
    assert "made Lean stop" in outcome(document, "q4")["message"]


@pytest.mark.parametrize("reading", ["own", pytest.param("gvisor", marks=needs_linux)])
def test_memory_is_what_is_allocated_and_not_what_is_mapped(tmp_path, monkeypatch, reading):
    def memory():
        if reading == "gvisor":  # Its `status` does not divide the resident pages by kind.
            (folder := tmp_path / str(os.getpid())).mkdir(exist_ok=True)
            (folder / "status").write_text("VmSize:\t900000 kB\nVmRSS:\t500000 kB\n")
            (folder / "smaps").write_bytes(Path("/proc/self/smaps").read_bytes())
            monkeypatch.setattr(family, "_PROC", tmp_path)
        return family.Family(os.getpid()).memory() // MB

    (library := tmp_path / "library").write_bytes(b"x" * 64 * MB)
    before = memory()
    with library.open("rb") as file, mmap.mmap(file.fileno(), 0, prot=mmap.PROT_READ) as mapped:
        assert mapped.find(b"y") == -1
        assert memory() < before + 16
    with mmap.mmap(-1, 64 * MB) as allocated:
        allocated[::4096] = b"x" * (64 * MB // 4096)
        assert memory() > before + 48


# /proc/self/cgroup, the root and the type of the mount, and the limits by folder.
CGROUPS = {
    "v1-in-docker": (
        "4:memory:/docker/a\n0::/\n", "/docker/a", "cgroup", {"memory.limit_in_bytes": 768 * MB},
    ),
    "v2-in-docker": ("0::/\n", "/", "cgroup2", {"memory.max": 768 * MB}),
    "v2-by-an-ancestor": (
        "0::/course/job\n", "/", "cgroup2",
        {"course/memory.max": 768 * MB, "course/job/memory.max": "max", "other/memory.max": MB},
    ),
}  # fmt: skip


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Lays out the kernel's files for one of CGROUPS, and returns the folder with the limit."""

    def lay_out(kind):
        own, top, version, limits = CGROUPS[kind]
        (tmp_path / "cgroup").write_text(own)
        mount = f"31 25 0:27 {top} {tmp_path}/fs ro,nosuid master:9 - {version} cgroup rw,memory\n"
        (tmp_path / "mountinfo").write_text(f"25 1 0:5 / / rw - overlay overlay rw\n{mount}")
        for name, limit in limits.items():
            (tmp_path / "fs" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "fs" / name).write_text(f"{limit}\n")
        cgroup.tightest.cache_clear()
        return tmp_path / "fs"

    monkeypatch.setattr(cgroup, "_SELF", tmp_path)
    yield lay_out
    cgroup.tightest.cache_clear()


@pytest.mark.parametrize("kind", CGROUPS)
def test_the_memory_limit_fits_the_container(container, monkeypatch, kind):
    container(kind)
    assert Limits.from_environment(mathlib=False).megabytes == 448
    monkeypatch.setenv("PROOFCHECK_MEMORY_LIMIT", "300")
    assert Limits.from_environment(mathlib=False).megabytes == 300


@pytest.mark.parametrize(
    ("kind", "events", "used"),
    [
        ("v1-in-docker", "memory.oom_control", "total_rss"),
        ("v2-in-docker", "memory.events", "anon"),
    ],
)
@pytest.mark.parametrize(
    ("kills", "others", "expected"), [(1, 200, LimitExceeded), (1, 600, Died), (0, 200, Died)]
)
def test_the_kernels_kill_is_a_limit_only_if_the_file_took_its_share(
    container, kind, events, used, kills, others, expected
):
    folder = container(kind)
    (folder / events).write_text("oom_kill_disable 0\noom_kill 5\n")
    (folder / "memory.stat").write_text(f"file {500 * MB}\n{used} {others * MB}\n")
    program = (
        f"open('{folder / events}', 'w').write('oom_kill {5 + kills}'); os.kill(os.getpid(), 9)"
    )
    limits = Limits.from_environment(mathlib=False)
    with server(Sandbox.NONE, limits) as process, pytest.raises(expected):
        process.ask(program, Event())
