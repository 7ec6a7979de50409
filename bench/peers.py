"""The tools that keep Lean running. They verify nothing and confine nobody."""

import json
import re
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil


class _Peer:
    def __init__(self, command: Sequence[str | Path], folder: Path, env: Mapping[str, str]) -> None:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, cwd=folder, env=env, **pipes)

    def write(self, data: bytes) -> None:
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        top = psutil.Process(self.process.pid)
        for process in [*top.children(recursive=True), top]:
            with suppress(psutil.Error):
                process.kill()
        self.process.__exit__(None, None, None)


class LanguageServer(_Peer):
    """`lake serve`, with one file open."""

    def __init__(self, lake: Path, solve: Path, env: Mapping[str, str], file: Path) -> None:
        super().__init__([lake, "serve"], solve, env)
        self._uri, self._versions = file.as_uri(), count(1)
        self._diagnostics: list[dict[str, Any]] = []
        self._ask("initialize", {"rootUri": solve.as_uri(), "capabilities": {}})
        self._send("initialized", {})
        text = file.read_text("utf-8")
        opened = {"uri": self._uri, "languageId": "lean4", "version": 0, "text": text}
        self._send("textDocument/didOpen", {"textDocument": opened})
        self._ask("textDocument/waitForDiagnostics", {"uri": self._uri, "version": 0})

    def _send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def _ask(self, method: str, params: object) -> None:
        self._send(method, params, id=method)
        while True:
            length = int(self.process.stdout.readline().split()[1])
            reply = json.loads(self.process.stdout.read(length + 2))
            if reply.get("method") == "textDocument/publishDiagnostics":
                self._diagnostics = reply["params"]["diagnostics"]
            if reply.get("id") == method:
                return

    def compiles(self, text: str) -> bool:
        document = {"uri": self._uri, "version": next(self._versions)}
        change = {"textDocument": document, "contentChanges": [{"text": text}]}
        self._send("textDocument/didChange", change)
        self._ask("textDocument/waitForDiagnostics", document)
        return all(diagnostic["severity"] > 1 for diagnostic in self._diagnostics)


class Repl(_Peer):
    """leanprover-community/repl, which loads each list of imports once."""

    def __init__(self, lake: Path, solve: Path, env: Mapping[str, str], repl: Path) -> None:
        super().__init__([lake, "env", repl], solve, env)
        self._loaded: dict[str, int] = {}

    def _ask(self, **request: object) -> dict[str, Any]:
        self.write(json.dumps(request, ensure_ascii=False).encode() + b"\n\n")
        return json.loads(b"".join(iter(self.process.stdout.readline, b"\n")))

    def compiles(self, text: str) -> bool:
        imports = re.compile(r"^import .*\n", re.MULTILINE)
        if (header := "".join(imports.findall(text))) not in self._loaded:
            self._loaded[header] = self._ask(cmd=header)["env"]
        reply = self._ask(cmd=imports.sub("", text), env=self._loaded[header])
        return all(message["severity"] != "error" for message in reply.get("messages", ()))
