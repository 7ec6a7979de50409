"""A language server for each of the files that were last looked at, kept within the limits."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import closing
from typing import Any

from proofcheck.basics.errors import as_fault
from proofcheck.engine.engine import Engine
from proofcheck.proofs.advice import shorten
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.process import Died
from proofcheck.workbench.lean.language_server import DOCUMENT, LanguageServer
from proofcheck.workbench.lean.launching import Source, lean_for
from proofcheck.workbench.pages import Json, Pages

_MOST_SESSIONS = 2
_MOST_MESSAGES = 100
_UNUSED_SECONDS = 15 * 60
# A meter takes its first look after 0.6 s.
_LOOK_EVERY_SECONDS = 0.7
# How a worker asks to be started again, once the top of its file has changed.
_RESTART_CODE = 2
_STILL_WORKING = 1


class Session:
    def __init__(self, engine: Engine, pages: Pages, source: Source) -> None:
        self.source = source
        self._engine, self._pages = engine, pages
        self._server: LanguageServer | None = None
        self._is_busy, self._fault = True, ""
        self._messages: list[Json] = []
        self._used = time.monotonic()
        self._task = asyncio.create_task(self._live())

    def close(self) -> None:
        self._task.cancel()

    def serves(self, source: Source) -> bool:
        """One that has failed is not tried again on the same text."""
        if self._task.done():
            return bool(self._fault) and source.text == self.source.text
        return source.sheets is self.source.sheets and source.imports == self.source.imports

    def follow(self, source: Source) -> None:
        self._used = time.monotonic()
        if source.text != self.source.text:
            self.source, self._is_busy, self._messages = source, True, []
            if self._server:
                self._server.change(source.text)

    async def ask(self, method: str, params: Json) -> Any:
        return await self._server.request(method, params) if self._server else None

    async def ask_at(self, method: str, position: Json) -> Any:
        return await self.ask(method, {"textDocument": DOCUMENT, "position": position})

    def publish(self) -> None:
        state = {"isBusy": self._is_busy, "fault": self._fault, "messages": self._messages}
        self._pages.tell("lean", {"file": self.source.file, "text": self.source.text, **state})

    async def _live(self) -> None:
        try:
            while await self._run_once():
                pass
            return
        except LimitExceeded as limit:
            self._fault = f"Lean went past {limit}. It starts again at your next edit."
        except Died as death:
            self._fault = f"{death}\nIt starts again at your next edit."
        except Exception as error:
            self._fault = as_fault(error).message
        self._is_busy = False
        self.publish()

    async def _run_once(self) -> bool:
        """Whether Lean is to be started again."""
        self.publish()
        _, command = await asyncio.to_thread(lean_for, self._engine, self.source, "--worker")
        with closing(LanguageServer(command)) as server:
            await server.open(text := self.source.text)
            if text != self.source.text:
                server.change(self.source.text)
            self._server = server
            tasks = [asyncio.create_task(job(server)) for job in (self._listen, self._hold)]
            try:
                await next(asyncio.as_completed(tasks))
                return False
            except Died as death:
                if death.code == _RESTART_CODE and server.version:
                    return True
                raise
            finally:
                self._server = None
                for task in tasks:
                    task.cancel()

    async def _listen(self, server: LanguageServer) -> None:
        async for method, params in server.notifications():
            if params.get("textDocument", params).get("version") != server.version:
                continue
            if method == "textDocument/publishDiagnostics":
                self._messages = _messages(params["diagnostics"])
                self.publish()
            elif method == "$/lean/fileProgress":
                is_busy = any(part["kind"] == _STILL_WORKING for part in params["processing"])
                if is_busy != self._is_busy:
                    self._is_busy = is_busy
                    self.publish()

    async def _hold(self, server: LanguageServer) -> None:
        """Each edit has the time limit to itself. It returns once the file is out of use."""
        meter, version = server.meter(), server.version
        while time.monotonic() - self._used < _UNUSED_SECONDS:
            await asyncio.sleep(_LOOK_EVERY_SECONDS)
            await asyncio.to_thread(meter.check)
            if not self._is_busy or version != server.version:
                meter, version = server.meter(), server.version


def _last_line(diagnostic: Json) -> int:
    """`unsolved goals` is shown at `by`, but is about the end of the proof."""
    return int(diagnostic["fullRange"]["end"]["line"])


def _messages(diagnostics: Sequence[Json]) -> list[Json]:
    return [
        {
            "range": one["range"],
            "severity": {1: "error", 2: "warning"}.get(one.get("severity", 1), "info"),
            "text": shorten(one["message"]),
        }
        for one in sorted(diagnostics[:_MOST_MESSAGES], key=_last_line)
    ]


class Sessions:
    def __init__(self, engine: Engine, pages: Pages) -> None:
        self._engine, self._pages = engine, pages
        # The one that was last used comes last.
        self._open: dict[str, Session] = {}

    def close(self) -> None:
        for session in self._open.values():
            session.close()

    def following(self, source: Source) -> Session:
        session = self._open.pop(source.file, None)
        if session and not session.serves(source):
            session.close()
            session = None
        self._open[source.file] = session = session or Session(self._engine, self._pages, source)
        session.follow(source)
        if len(self._open) > _MOST_SESSIONS:
            self._open.pop(next(iter(self._open))).close()
        return session
