"""`solve/` in an editor, through `lake serve` as VS Code's extension runs it by default."""

import json
import os
import shutil
import subprocess

import pytest

from proofcheck.work import editor_settings
from support import HOMEWORK, lean_string, run, run_json


def open_in_editor(solve, name):
    """The messages for the file, and the goals at its last `sorry`."""
    file, settings = solve / name, json.loads((solve / ".vscode/settings.json").read_text())
    env = {"PATH": os.pathsep.join([*settings["lean4.envPathExtensions"], os.defpath])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    text, document, messages = file.read_text(), {"uri": file.as_uri()}, set()

    def send(method, params, **number):
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params} | number).encode()
        server.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        server.stdin.flush()

    def ask(method, params):
        send(method, params, id=method)
        while True:
            length = int(server.stdout.readline().split()[1])
            server.stdout.readline()
            reply = json.loads(server.stdout.read(length))
            if reply.get("method") == "textDocument/publishDiagnostics":
                messages.update(one["message"] for one in reply["params"]["diagnostics"])
            if reply.get("id") == method:
                return reply.get("result")

    with subprocess.Popen(["lake", "serve", "--", solve], cwd=solve, env=env, **pipes) as server:
        ask("initialize", {"rootUri": solve.as_uri(), "capabilities": {}})
        send("initialized", {})
        opened = document | {"languageId": "lean4", "version": 1, "text": text}
        send("textDocument/didOpen", {"textDocument": opened, "dependencyBuildMode": "never"})
        ask("textDocument/waitForDiagnostics", document | {"version": 1})
        place = {"line": text.count("\n", 0, text.rindex("  sorry")), "character": 2}
        goals = ask("$/lean/plainGoal", {"textDocument": document, "position": place})
        ask("shutdown", None)
        send("exit", None)
    return messages, goals and goals["goals"]


def assert_shows_a_goal(solve, name):
    messages, goals = open_in_editor(solve, name)
    assert messages == {"declaration uses `sorry`"}
    assert "⊢" in goals[0]


def test_a_started_folder_has_goals_at_once_and_after_a_move(work, tmp_path):
    assert "Compiling" not in run("start", "S-M10a", "--dir", tmp_path / "second").stderr
    moved = (tmp_path / "second").rename(tmp_path / "mes devoirs d'été")
    assert_shows_a_goal(moved / "solve", "S-M10a/q17.lean")


def test_both_tracks_have_goals_in_one_folder(work, with_mathlib):
    with (work / "solve/S-M10a/q4.lean").open("a") as touched:
        touched.write("-- mine\n")
    run("start", "--track", "mathlib", cwd=work)
    assert "Proofs.Mathlib" in (work / "solve/S-M10a/q17.lean").read_text()
    assert_shows_a_goal(work / "solve", "S-M10a/q17.lean")
    assert_shows_a_goal(work / "solve", "S-M10a/q4.lean")


def test_a_courses_library_is_kept_current_and_built_confined(home, tmp_path):
    course, outside = shutil.copytree(HOMEWORK, tmp_path / "course"), tmp_path / "outside"
    library, words = course / "Course/Stack.lean", ("start", "queues", "--course", course)
    run(*words, cwd=tmp_path)
    library.write_text(f"{library.read_text()}def more := 2\n")
    run(*words, cwd=tmp_path)
    assert_shows_a_goal(tmp_path / "solve", "queues/Queues.lean")
    library.write_text(f'{library.read_text()}#eval IO.FS.writeFile {lean_string(outside)} ""\n')
    document = run_json(*words, cwd=tmp_path)
    assert (document["exit"], outside.exists()) == (0, False)
    assert "could not compile the library" in document["notes"][-1]


def test_doctor_calls_the_editor_ok_only_when_lean_opens_the_files(work, tmp_path):
    def editor(folder):
        document = run_json("doctor", cwd=folder)
        assert document["exit"] == 0
        return document["editor"]["ok"], document["editor"]["message"]

    assert editor(tmp_path)[0] is False
    assert editor(work / "solve")[0] is True
    shutil.rmtree(work / "solve/.lake/build")
    is_ok, message = editor(work)
    assert (is_ok, "proofcheck start" in message) == (False, True)
    run("start", cwd=work)
    assert editor(work)[0] is True
    (work / "solve/.vscode/settings.json").unlink()
    assert editor(work)[0] is False
    assert "not set up on this machine" in editor(work.rename(tmp_path / "someone else's"))[1]


@pytest.mark.parametrize(
    "before",
    [
        "",
        "// {nothing} yet",
        '\ufeff// {mine}\r\n{\r\n  "url": "http://a/*", /* why */\r\n}\r\n',
        '{"lean4.envPathExtensions": [/* none */], "lean4.showSetupWarnings": true}',
        '{\n// "lean4.envPathExtensions": [],\n"lean4.envPathExtensions": ["/old/bin",]}',
    ],
)
def test_a_students_settings_are_only_added_to(tmp_path, before):
    (file := tmp_path / editor_settings.FILE).parent.mkdir()
    file.write_bytes(before.encode())
    lean = tmp_path / 'a "Lean"'
    assert [editor_settings.write(tmp_path, lean, has_elan=False) for _ in "12"] == [True, False]
    assert editor_settings.lean_folders(tmp_path)[0] == lean
    after = iter(file.read_bytes().decode())
    assert all(character in after for character in before)


def test_start_installs_no_lean_but_names_the_one_that_is_to_come(home, tmp_path):
    no_lean = {"PATH": tmp_path, "ELAN_HOME": tmp_path}
    assert "proofcheck setup" in run("start", "S-M10a", cwd=tmp_path, **no_lean).stdout
    assert editor_settings.lean_folders(tmp_path / "solve") == [home / "lean/bin"]
    assert not (home / "lean").exists()


def test_settings_that_cannot_be_read_are_left_alone(work):
    (file := work / "solve" / editor_settings.FILE).write_text('{"a": ')
    assert "settings.json is not JSON" in run("start", cwd=work).stdout
    assert file.read_text() == '{"a": '
