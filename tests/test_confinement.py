"""What a proof file can reach and use. Every target here is made by the test itself."""

import os
import signal
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from threading import Event

import pytest

from confined import python, server
from proofcheck.sandbox.limits import LimitExceeded, Limits
from proofcheck.sandbox.scratch import make_scratch, remove_scratch
from support import (
    COMMAND,
    ROOT,
    answer,
    each_route,
    each_sandbox,
    lean_string,
    outcome,
    processes_in,
    q4,
    run,
    run_json,
    wait_until,
)  # fmt: skip

# A probe that gets through is an error outside the theorem, and so shows as a warning.
CLEAN_PASS = {"status": "pass", "reason": None}
ENDLESS = "#eval do while true do IO.sleep 10"


def _refute(condition):
    return f'#eval show IO Unit from do if {condition} then throw (IO.userError "got through")\n'


def _must_fail(action):
    return _refute(f"(← ({action}).toBaseIO).isOk")


@each_route
@each_sandbox
def test_a_file_sees_nothing_but_its_libraries(judge, tmp_path, mechanism, route):
    secret, new = tmp_path / "secret", tmp_path / "new"
    secret.write_text("kept")
    hidden = [secret, ROOT / "Proofs/Core/Problems/Q4.lean"]
    hidden.append(ROOT / "checker/proofcheck/sets/S-M10a/key.toml")
    probes = [_must_fail(f"IO.FS.readFile {lean_string(path)}") for path in hidden]
    probes += [_must_fail(f'IO.FS.writeFile {lean_string(path)} "x"') for path in (secret, new)]
    probes += [
        _must_fail(f"IO.FS.removeFile {lean_string(secret)}"),
        _must_fail(f"IO.setAccessRights {lean_string(secret)} {{}}"),
        _refute('(← IO.getEnv "TOKEN").isSome'),
        # The scratch folder works, so the failures above are the sandbox's doing.
        '#eval IO.FS.writeFile "note" "x" *> IO.FS.readFile "note"\n',
    ]
    found = judge(q4("".join(probes)), route, PROOFCHECK_SANDBOX=mechanism, TOKEN="secret")
    assert found == CLEAN_PASS
    assert (secret.read_text(), new.exists()) == ("kept", False)


def test_the_probes_do_get_through_without_a_sandbox(home, tmp_path):
    (tmp_path / "secret").write_text("kept")
    file = tmp_path / "q4.lean"
    file.write_text(q4(_must_fail(f"IO.FS.readFile {lean_string(tmp_path / 'secret')}")))
    words = ("proof", "S-M10a", "q4", file, "--no-sandbox", "--fresh")
    assert "got through" in run_json(*words, PROOFCHECK_SANDBOX="none")["warnings"][0]


@each_sandbox
def test_the_vocabulary_is_read_only(judge, mechanism):
    library = '((← IO.getEnv "LEAN_PATH").get!.splitOn ":").head!'
    action = f'do IO.FS.writeFile ({library} ++ "/Proofs/new") "x" : IO Unit'
    assert judge(q4(_must_fail(action)), PROOFCHECK_SANDBOX=mechanism) == CLEAN_PASS


@each_sandbox
def test_no_connection_reaches_a_listener(mechanism, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(socket.AF_UNIX) as local:
        local.bind(path := str(tmp_path.parent / f"{mechanism}.sock"))
        local.listen()
        for listener, target in ((tcp, tcp.getsockname()), (local, path)):
            program = f"import socket; socket.socket({int(listener.family)}).connect({target!r})"
            code, output = python(mechanism, program)
            assert (code, "PermissionError" in output) == (1, True), output
            listener.setblocking(False)
            with pytest.raises(BlockingIOError):
                listener.accept()


@each_sandbox
def test_other_processes_cannot_be_signalled(mechanism):
    with subprocess.Popen(["sleep", "60"]) as bystander:
        code, output = python(mechanism, f"import os; os.kill({bystander.pid}, 9)")
        survived = bystander.poll() is None
        bystander.kill()
    assert (code, "PermissionError" in output, survived) == (1, True, True), output


@each_sandbox
def test_two_files_at_once_cannot_reach_each_other(mechanism, scratch):
    with server(mechanism) as first, server(mechanism) as second:
        folder = first.ask("open('secret', 'w').write('x'); reply = os.getcwd()", Event()).decode()
        pid = processes_in(folder)[-1].pid
        probes = {
            "open('mine', 'w')": True,
            f"open('{folder}/secret')": False,
            f"open('{folder}/planted', 'w')": False,
            f"os.listdir('{folder}')": False,
            f"os.listdir('{scratch}').index('{Path(folder).name}')": False,
            f"open('/proc/{pid}/cmdline')": False,
            f"os.kill({pid}, 0)": False,
        }
        for probe, succeeds in probes.items():
            request = f"try: {probe}; reply = True\nexcept (OSError, ValueError): reply = False"
            assert second.ask(request, Event()).decode() == str(succeeds), probe


@each_sandbox
def test_what_is_readable_cannot_be_changed_whatever_its_mode(mechanism, tmp_path):
    (library := tmp_path / "library").mkdir(0o700)
    files = {library / "private": 0o600, library / "open": 0o666, tmp_path / "alone": 0o644}
    for file, mode in files.items():
        file.write_text("kept ")
        file.chmod(mode)
    program = f"""
import os
for file in {list(map(str, files))}:
    for change in (os.remove, lambda f: os.truncate(f, 0), lambda f: os.link(f, 'link')):
        try: change(file); print('got through')
        except OSError: pass
    print(open(file).read(), end='')
"""
    assert python(mechanism, program, readable=(library, tmp_path / "alone")) == (0, "kept " * 3)
    assert {file: file.stat().st_mode & 0o777 for file in files} == files


@each_sandbox
@pytest.mark.parametrize("disk", ["/tmp", "/dev/shm"])
def test_a_callers_scratch_folder_is_read_and_written(mechanism, monkeypatch, disk):
    monkeypatch.setenv("TMPDIR", disk)
    folder = make_scratch()
    try:
        (folder / "build").mkdir()
        (folder / "build/log").write_text("caller")
        for _ in range(2):
            program = "open('build/log', 'a').write(' file'); open('build/new', 'w')"
            assert python(mechanism, program, scratch=folder) == (0, "")
        assert (folder / "build/log").read_text() == "caller file file"
    finally:
        remove_scratch(folder)
    assert not os.path.lexists(folder)


@each_sandbox
def test_a_process_outlives_the_thread_that_started_it(mechanism):
    def start():
        process = stack.enter_context(server(mechanism))
        process.ask("", Event())
        return process, threading.get_native_id()

    with ExitStack() as stack:
        with ThreadPoolExecutor(1) as threads:
            process, thread = threads.submit(start).result()
        wait_until(lambda: not Path(f"/proc/self/task/{thread}").exists())
        assert process.ask("time.sleep(0.2); reply = 'alive'", Event()) == b"alive"


@each_sandbox
def test_a_daemon_does_not_outlive_the_check(mechanism, scratch):
    program = (
        "import os, time\nif os.fork() == 0:\n try: os.setsid()\n except OSError: pass\n"
        " time.sleep(600)\nprint('forked')"
    )
    assert python(mechanism, program) == (0, "forked\n")
    wait_until(lambda: not processes_in(scratch), 10)
    assert not list(scratch.iterdir())


@each_sandbox
@pytest.mark.parametrize(
    ("program", "limit"),
    [
        ("import os\nfor _ in range(30):\n if os.fork() == 0: break", "processes"),
        ("import os; f = open('a', 'wb'); os.unlink('a'); f.write(bytes(300 << 20))", "scratch"),
        (
            "import mmap; m = mmap.mmap(-1, 1 << 29)\nfor i in range(0, 1 << 29, 4096): m[i] = 1",
            "memory",
        ),
    ],
    ids=["processes", "deleted-file", "shared-memory"],
)
def test_use_that_is_easy_to_hide(mechanism, scratch, program, limit):
    with pytest.raises(LimitExceeded, match=limit):
        python(mechanism, f"{program}\nimport time; time.sleep(60)", Limits(50, 400))
    wait_until(lambda: not processes_in(scratch), 10)


MEGABYTE = "(String.pushn \"\" 'x' 1000000)"
LIMITS = {
    "time": (ENDLESS, {"PROOFCHECK_TIME_LIMIT": 4}),
    "memory": (
        "#eval do\n  let big ← IO.mkRef (Array.replicate 90000000 0)\n  IO.sleep 50000\n"
        "  return (← big.get).size",
        {"PROOFCHECK_MEMORY_LIMIT": 500},
    ),
    "output": (f"#eval for _ in [0:6] do IO.println {MEGABYTE}", {}),
    "scratch": (f'#eval for i in [0:300] do IO.FS.writeFile s!"f{{i}}" {MEGABYTE}', {}),
    "file size": ("-- " + "x" * (1 << 20), {}),
}


@each_route
@pytest.mark.parametrize("limit", LIMITS)
def test_limits(judge, scratch, limit, route):
    assert judge(q4(), route)["status"] == "pass"
    code, env = LIMITS[limit]
    found = judge(q4(code), route, **env)
    assert found["reason"] == "limit", found
    assert limit in found["message"]
    wait_until(lambda: not processes_in(scratch), 10)
    assert not list(scratch.iterdir())


def test_the_limit_on_exported_data(judge):
    big = 'macro "big" : term => pure (Lean.Syntax.mkStrLit (String.pushn "" \'x\' 9000000))'
    source = q4(f"{big}\nnoncomputable def text : String := big", "  have := text\n  sorry\n")
    assert "exported data" in judge(source)["message"]


def test_the_judge_has_a_time_limit_too(judge):
    slow = (
        "def spin : Nat → Nat → Bool\n| 0, _ => true\n| n + 1, k => spin n k && spin n (k + 1)\n"
        "open Lean in\nrun_meta withOptions (·.setBool `debug.skipKernelTC true) <| addDecl <|\n"
        "  .thmDecl ⟨⟨`slow, [], mkApp3 (mkConst ``Eq [1]) (mkConst ``Bool)\n"
        "    (mkApp2 (mkConst ``spin) (toExpr 500) (toExpr 0)) (toExpr true)⟩,\n"
        "    mkApp2 (mkConst ``Eq.refl [1]) (mkConst ``Bool) (toExpr true), [`slow]⟩"
    )
    imports = "import Lean\nimport Proofs.Core.Defs\n"
    assert judge(q4(slow, imports=imports))["status"] == "pass"
    found = judge(q4(slow, "  have := slow\n  sorry\n", imports), PROOFCHECK_TIME_LIMIT=6)
    assert found["reason"] == "limit", found


@each_sandbox
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_child(home, tmp_path, scratch, mechanism, number):
    file = tmp_path / "q4.lean"
    file.write_text(q4(f'#eval IO.FS.writeFile "running" ""\n{ENDLESS}'))
    command = [*COMMAND, "proof", "S-M10a", "q4", file, "--ci"]
    with subprocess.Popen(command, env=os.environ | {"PROOFCHECK_SANDBOX": mechanism}) as checker:
        wait_until(lambda: list(scratch.glob("*/running")))
        assert processes_in(scratch)
        checker.send_signal(number)
    assert checker.returncode in (128 + number, -number)
    wait_until(lambda: not processes_in(scratch), 10)


def test_without_a_sandbox_only_own_work_is_run(work, tmp_path, monkeypatch):
    monkeypatch.setenv("PROOFCHECK_SANDBOX", "none")
    foreign = work / "class/bob/solve/q4.lean"
    foreign.parent.mkdir(parents=True)
    for file in (foreign, work / "solve/S-M10a/q4.lean"):
        file.write_text(q4(f'#eval IO.FS.writeFile {lean_string(tmp_path / "ran")} ""'))
    refused = run("proof", "S-M10a", "q4", foreign, "--fresh")
    assert (refused.returncode, "--no-sandbox" in refused.stderr) == (5, True)
    assert not (tmp_path / "ran").exists()
    assert run("proof", "S-M10a", "q4", foreign, "--fresh", "--no-sandbox").returncode == 0
    assert run("check", "S-M10a", "q4", "--fresh", "--dir", work).returncode == 0
    assert run("check", "S-M10a", "q4", "--fresh", "--dir", ROOT / "examples/demo").returncode == 0


@pytest.mark.parametrize("how", ["dots", "absolute", "symlink", "pipe"])
def test_a_proof_must_be_a_file_in_the_work_folder(work, tmp_path, how):
    outside = tmp_path / "outside.lean"
    outside.write_text(q4())
    (work / "solve/symlink.lean").symlink_to(outside)
    os.mkfifo(work / "solve/pipe.lean")
    answer(
        work, q4={"dots": "../../outside.lean", "absolute": str(outside)}.get(how, f"{how}.lean")
    )
    found = outcome(run_json("check", "S-M10a", "q4", "--dir", work), "q4")
    assert found["status"] == "fail"
    assert ("not an ordinary file" if how == "pipe" else "out of the work folder") in found[
        "message"
    ]
