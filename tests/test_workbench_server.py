"""The workbench's door and its socket, with no browser."""

import json
import shutil
import stat
from http.client import HTTPConnection
from urllib.parse import urlsplit

import psutil
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from proofcheck.course.loading import load_set
from proofcheck.sandbox.mechanisms import Sandbox, choose
from proofcheck.workbench.door import Door
from serving import Client, Server
from support import contents, gap, lean_string, processes_in, q4, run, wait_until, write_course

Q4 = ["S-M10a", "q4"]


def get(server, path, **headers):
    connection = HTTPConnection("127.0.0.1", server.port)
    connection.request("GET", path, headers=headers)
    response = connection.getresponse()
    response.read()
    connection.close()
    return response


def test_every_route_needs_the_token_the_host_and_the_origin(work, home):
    with Server(work) as server:
        token, wrong = server.token, "x" * len(server.token)
        files = ("main.js", "styles/base.css", "codemirror/index.js")
        for path in (f"/?token={token}", *(f"/{token}/{file}" for file in files)):
            assert get(server, path).status == 200
            assert "default-src 'none'" in get(server, path).headers["Content-Security-Policy"]
            for other in (wrong, "", token[:-1], "%C3%A9"):
                assert get(server, path.replace(token, other)).status == 403
            for host in (f"example.invalid:{server.port}", "127.0.0.1:1", "127.0.0.1"):
                assert get(server, path, Host=host).status == 403
            for origin in ("http://example.invalid", "http://127.0.0.1:1", "null"):
                assert get(server, path, Origin=origin).status == 403
        assert get(server, "/anything").status == 403
        assert get(server, f"/{token}/../calls.py").status == 404

        for path, origin in ((wrong, server.origin), (token, "http://127.0.0.1:1"), (token, None)):
            address = f"ws://127.0.0.1:{server.port}/{path}/socket"
            with (
                pytest.raises(InvalidStatus, match="403"),
                connect(address, origin=origin, proxy=None),
            ):
                pass
        upgrade = {
            "Upgrade": "websocket",
            "Connection": "Upgrade",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
        }
        for name, status in (("localhost", 101), ("example.invalid", 403)):
            host = f"{name}:{server.port}"
            headers = upgrade | {"Host": host, "Origin": f"http://{host}"}
            assert get(server, f"/{token}/socket", **headers).status == status

        sockets = psutil.Process(server.process.pid).net_connections()
        assert [one.laddr.ip for one in sockets if one.status == "LISTEN"] == ["127.0.0.1"]
        assert stat.S_IMODE((home / "workbench").stat().st_mode) == 0o700
        busy = run("serve", "--port", server.port, "--no-browser", "--dir", work)
        assert (busy.returncode, f"cannot use port {server.port}" in busy.stderr) == (5, True)


def test_the_browser_is_given_a_ticket_that_works_once(work, tmp_path):
    opened, browser = tmp_path / "opened", tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {opened}.new && mv {opened}.new {opened}\n')
    browser.chmod(0o755)
    with Server(work, opens=True, BROWSER=browser) as server:
        wait_until(opened.exists)
        assert server.token not in opened.read_text()
        path = f"/?{urlsplit(opened.read_text().strip()).query}"
        assert get(server, path).headers["Location"] == server.address
        assert get(server, path).status == 403


def test_a_port_that_is_taken_gives_way_to_a_new_one_with_a_new_token(work):
    first = Door(work, None)
    second = Door(work, None)
    with first.listener, second.listener:
        assert first.port != second.port
        assert first.token != second.token


def test_nothing_unearned_is_sent_and_an_authors_text_stays_text(home, tmp_path):
    course = write_course(
        tmp_path / "course", f"theorem t : True := by\n{gap('exact ⟨⟩ -- PROOF')}"
    )
    with (course / "solve/hw/key.toml").open("a") as key:
        key.write(
            "[q2]\ntype = 'number'\nexpect = '8675309'\nhints = ['first', 'LATER']\n"
            "solution = 'WORKED'\nreject = [{ answer = '5551212', advice = 'CANARY' }]\n"
            "text = '<script>a</script> $\\text{<img src=x>}$'\n"
        )
    with Server(tmp_path / "new", "hw", "--course", course) as server, Client(server) as client:
        at = ["hw", "q2"]
        shown = client.call("question", at=at)["result"]["text"]["html"]
        assert "&lt;img" in shown
        shown += client.call("prose", text=r"$\href{javascript:a}{b}$")["result"]["html"]
        assert not any(live in shown for live in ("<script", "<img", "href="))
        client.call("hint", at=at)
        client.call("reading", at=at, text="7")
        client.call("save", at=at, file="", text="7", seen="")
        client.call("question", at=["hw", "q1"])
        client.call("starter", at=["hw", "q1"], text="")
        for qid in ("q1", "q2"):
            assert "not passed yet" in client.call("solution", at=["hw", qid])["error"]
        sent = json.dumps(client.heard)
        secrets = ("8675309", "5551212", "LATER", "WORKED", "CANARY", "PROOF")
        assert [secret for secret in secrets if secret in sent] == []

        before = contents(tmp_path / "new")
        for file in ("solve/lakefile.lean", "../outside.lean"):
            assert (
                "not written"
                in client.call("save", at=["hw", "q1"], file=file, text="", seen="")["error"]
            )
        assert contents(tmp_path / "new") == before
        client.call("save", at=at, file="", text="8675309", seen="7")
        assert "WORKED" in client.call("solution", at=at)["result"]["html"]


def test_the_search_leaves_out_what_is_banned_and_what_rests_on_it(home, tmp_path):
    library = "".join(
        f"theorem neat_{name} : 1 = 1 := {proof}\n"
        for name, proof in (
            ("banned", "rfl"),
            ("twin", "neat_banned"),
            ("free", "rfl"),
            ("gap", "sorry"),
        )
    )
    source = f"import Neat\ntheorem t : 1 = 1 := by\n{gap('rfl')}"
    fields = 'theorems = ["t"], ban = ["neat_banned"]'
    course = write_course(tmp_path / "course", source, fields, Neat=library)
    with Server(tmp_path / "new", "hw", "--course", course) as server, Client(server) as client:
        client.set_lean_up()
        text = load_set("hw", course).question("q1").lean["core"].starter
        for query in ("", "neat"):
            found = client.call("lemmas", at=["hw", "q1"], file="q1.lean", text=text, query=query)
            assert found["result"] == [{"name": "neat_free", "statement": ": 1 = 1", "comment": ""}]


def test_an_edit_cancels_the_check_of_the_text_before_it(work, scratch):
    def verdicts(message):
        pieces = (piece for piece in message.get("pieces", ()) if piece["qids"] == ["q4"])
        return {piece["text"]: piece["judged"] for piece in pieces if piece["judged"]}

    with Server(work, "--fresh", PROOFCHECK_TIME_LIMIT=3000) as server, Client(server) as client:
        client.set_lean_up()
        slow = q4('#eval do IO.FS.writeFile "begun" ""; IO.sleep 3000000')
        client.call("save", at=Q4, file="solve/S-M10a/q4.lean", text=slow, seen=None)
        wait_until(lambda: list(scratch.glob("*/begun")))
        client.call("save", at=Q4, file="solve/S-M10a/q4.lean", text=q4(), seen=slow)
        judged = verdicts(client.until(lambda message: q4() in verdicts(message)))
        assert judged[q4()]["outcomes"]["q4"]["status"] == "pass"
        assert not any(slow in verdicts(message) for message in client.heard)


@pytest.mark.skipif(choose() is Sandbox.NONE, reason="no sandbox")
def test_the_language_server_is_confined_limited_and_counted(work, tmp_path, scratch):
    (secret := tmp_path / "secret").write_text("private")
    with Server(work, PROOFCHECK_MEMORY_LIMIT=700) as server, Client(server) as client:
        client.set_lean_up()
        reading = f"#eval IO.FS.readFile {lean_string(secret)}"
        writing = f'#eval IO.FS.writeFile {lean_string(secret)} "changed"'
        said = client.lean_on(Q4, q4(f'{reading}\n{writing}\n#eval dbgTrace "noise" fun _ => 1'))
        assert [message["severity"] for message in said["messages"]][:3] == [
            "error",
            "error",
            "info",
        ]
        assert secret.read_text() == "private"

        greedy = "#eval do let r ← IO.mkRef (Array.replicate (10^8) 0); IO.sleep 50000; r.set #[]"
        assert "the memory limit of 700 MB" in client.lean_on(Q4, q4(greedy))["fault"]
        assert "There is no module" in client.lean_on(Q4, q4(imports="import Std.Nope\n"))["fault"]
        said = client.lean_on(Q4, q4())
        assert (said["fault"], said["messages"]) == ("", [])

        def workers():
            commands = (process.info["cmdline"] for process in processes_in(scratch))
            return sum(command[1:] == ["--worker"] for command in commands if command)

        client.call("start", name="first-steps")
        for qid in ("q1", "q2"):
            client.lean_on(["first-steps", qid], f"#eval {qid[1]}")
        wait_until(lambda: workers() == 2)
        server.process.kill()
        wait_until(lambda: not processes_in(scratch))


def test_with_no_sandbox_a_folder_that_came_from_elsewhere_is_not_run(work, tmp_path):
    copy = shutil.copytree(work, tmp_path / "copy")
    with Server(copy, PROOFCHECK_SANDBOX="none") as server, Client(server) as client:
        client.set_lean_up()
        reply = client.call("lean", at=Q4, file="solve/S-M10a/q4.lean", text=q4())
        assert "no sandbox" in reply["error"]
