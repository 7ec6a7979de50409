"""The tools that keep Lean running. They verify nothing and confine nobody."""

import json
import re
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any, Self

import psutil

from bench.timing import Job

_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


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

    def __init__(self, lake: Job, file: Path) -> None:
        super().__init__([lake.command[0], "serve"], lake.cwd, lake.env)
        self._uri, self._versions = file.as_uri(), count(1)
        self._diagnostics: list[dict[str, Any]] = []
        self._ask("initialize", {"rootUri": lake.cwd.as_uri(), "capabilities": {}})
        self._send("initialized", {})
        text = file.read_text("utf-8")
        opened = {"uri": self._uri, "languageId": "lean4", "version": 0, "text": text}
        self._send("textDocument/didOpen", {"textDocument": opened})
        self._ask("textDocument/waitForDiagnostics", {"uri": self._uri, "version": 0})
        # It now indexes the libraries, which would take a core from both sides.
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with suppress(psutil.Error):
                while process.cpu_percent(0.5) > 10:
                    pass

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
    """leanprover-community/repl. It has loaded once all that any of `texts` imports."""

    def __init__(self, lake: Job, program: Path, texts: Iterable[str]) -> None:
        super().__init__([lake.command[0], "env", program], lake.cwd, lake.env)
        imports = dict.fromkeys(line for text in texts for line in _IMPORT.findall(text))
        self._loaded = self._ask(cmd="".join(imports))["env"]

    def _ask(self, **request: object) -> dict[str, Any]:
        self.write(json.dumps(request, ensure_ascii=False).encode() + b"\n\n")
        return json.loads(b"".join(iter(self.process.stdout.readline, b"\n")))

    def compiles(self, text: str) -> bool:
        reply = self._ask(cmd=_IMPORT.sub("", text), env=self._loaded)
        return all(message["severity"] != "error" for message in reply.get("messages", ()))
