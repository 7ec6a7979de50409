"""The protocol of `lean --worker`, the part of Lean's language server that serves one file.

The rest of that server only starts workers and indexes every library, which would cost seconds.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count
from typing import Any

from proofcheck.sandbox import limits
from proofcheck.sandbox.meter import Meter
from proofcheck.sandbox.process import Died, Process
from proofcheck.workbench.pages import Json

# For a file with no path, Lean does not look for a Lake project.
DOCUMENT = {"uri": "untitled:Submission"}


class LanguageServer(Process):
    """It can be made in any thread, and is then used on the event loop."""

    version = 0
    _pipes: tuple[asyncio.ReadTransport, asyncio.WriteTransport] | None = None

    async def open(self, text: str) -> None:
        loop = asyncio.get_running_loop()
        self._ids = count(1)
        self._replies: dict[int, asyncio.Future[Any]] = {}
        self._output = asyncio.StreamReader(limit=limits.OUTPUT_BYTES)
        listening = asyncio.StreamReaderProtocol(self._output)
        reading, _ = await loop.connect_read_pipe(lambda: listening, self._popen.stdout)
        writing, _ = await loop.connect_write_pipe(asyncio.Protocol, self._popen.stdin)
        self._pipes = reading, writing
        self._send("initialize", {"capabilities": {}}, id=0)
        document = {**DOCUMENT, "languageId": "lean4", "version": self.version, "text": text}
        self._send("textDocument/didOpen", {"textDocument": document})

    def _send(self, method: str, params: Json, **more: int) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        if self._pipes and not self._pipes[1].is_closing():
            self._pipes[1].write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))

    def change(self, text: str) -> None:
        self.version += 1
        document = {**DOCUMENT, "version": self.version}
        changes = {"textDocument": document, "contentChanges": [{"text": text}]}
        self._send("textDocument/didChange", changes)

    async def request(self, method: str, params: Json) -> Any:
        """None if Lean has no answer, as when an edit has overtaken the request."""
        number = next(self._ids)
        self._replies[number] = reply = asyncio.get_running_loop().create_future()
        self._send(method, params, id=number)
        try:
            return await reply
        finally:
            del self._replies[number]

    async def notifications(self) -> AsyncIterator[tuple[str, Json]]:
        """Replies are delivered while this is read. It ends by raising Died or LimitExceeded."""
        try:
            while True:
                # Lean's standard error comes down the same pipe, between the messages.
                header = await self._output.readuntil(b"\r\n\r\n")
                if not (length := re.search(rb"Content-Length: (\d{1,9})\s*$", header)):
                    continue
                if int(length[1]) > limits.EXPORT_BYTES:
                    raise limits.output_exceeded()
                with suppress(ValueError):
                    message = json.loads(await self._output.readexactly(int(length[1])))
                    if "method" in message:
                        yield message["method"], message.get("params") or {}
                    elif (reply := self._replies.get(message["id"])) and not reply.done():
                        reply.set_result(message.get("result"))
        except asyncio.LimitOverrunError:
            raise limits.output_exceeded() from None
        except asyncio.IncompleteReadError as end:
            code = await asyncio.to_thread(self._exit_code)
            raise Died(code, end.partial.decode(errors="replace")) from None

    def meter(self) -> Meter:
        return Meter(self.command.limits, self._popen.pid, self._scratch, reused=True)

    def close(self) -> None:
        if self._pipes:
            reading, writing = self._pipes
            reading.close()
            if not writing.is_closing():
                writing.abort()
            for reply in self._replies.values():
                if not reply.done():
                    reply.set_result(None)
        super().close()
