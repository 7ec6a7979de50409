"""Who may come in. The page runs Lean code and writes files, so every request is held to this."""

import json
import secrets
import socket
from collections.abc import MutableMapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest, write_whole

_LOOPBACK = "127.0.0.1"
_REFUSAL = "Open the whole address that `proofcheck serve` printed, with its token.\n"
_HEADERS = {
    # CodeMirror writes its styles into the page.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; "
        "connect-src 'self'; img-src 'self'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


def _listen(port: int) -> socket.socket:
    try:
        return socket.create_server((_LOOPBACK, port))
    except (OSError, OverflowError) as error:
        raise ToolError(f"cannot use port {port} ({error}). `--port 0` picks a free one.") from None


class Door:
    """A work folder keeps its port and its token, so that an open tab finds a restarted server.
    The token is never a cookie, which a browser would show to every other local port."""

    def __init__(self, folder: Path, port: int | None) -> None:
        record = paths.home() / "workbench" / digest(str(folder.resolve()))
        last_port, last_token = 0, ""
        with suppress(OSError, ValueError):
            last_port, last_token = json.loads(record.read_bytes())
        try:
            self.listener = _listen(last_port if port is None else port)
        except ToolError:
            if port is not None:
                raise
            self.listener = _listen(0)
        self.port: int = self.listener.getsockname()[1]
        self.token: str = last_token if self.port == last_port else secrets.token_urlsafe(24)
        self._ticket: str | None = secrets.token_urlsafe(24)
        record.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_whole(record, json.dumps([self.port, self.token]))

    @property
    def address(self) -> str:
        return f"http://{_LOOPBACK}:{self.port}/?token={self.token}"

    @property
    def address_for_once(self) -> str:
        """For a browser's command line, which other users of the machine can read."""
        return f"http://{_LOOPBACK}:{self.port}/?ticket={self._ticket}"

    def _is_local(self, request: HTTPConnection) -> bool:
        host, origin = request.headers.get("host"), request.headers.get("origin")
        may_omit_origin = request.scope["type"] == "http"
        return host in (f"{_LOOPBACK}:{self.port}", f"localhost:{self.port}") and (
            origin == f"http://{host}" or (origin is None and may_omit_origin)
        )

    def _has_token(self, request: HTTPConnection) -> bool:
        """The page has it in its query, and all that the page loads has it as its first folder."""
        folder = request.scope["path"].removeprefix("/").partition("/")[0]
        return _matches(folder or request.query_params.get("token", ""), self.token)

    def _takes_ticket(self, request: HTTPConnection) -> bool:
        if not (self._ticket and _matches(request.query_params.get("ticket", ""), self._ticket)):
            return False
        self._ticket = None
        return True

    def guarding(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: MutableMapping[str, Any]) -> None:
                if message["type"] == "http.response.start":
                    MutableHeaders(scope=message).update(_HEADERS)
                await send(message)

            request = HTTPConnection(scope)
            if self._is_local(request) and self._has_token(request):
                await app(scope, receive, send_with_headers)
            elif scope["type"] == "websocket":
                await send({"type": "websocket.close"})
            elif self._is_local(request) and self._takes_ticket(request):
                await RedirectResponse(self.address)(scope, receive, send_with_headers)
            else:
                await PlainTextResponse(_REFUSAL, 403)(scope, receive, send_with_headers)

        return guarded


def _matches(offered: str, secret: str) -> bool:
    return secrets.compare_digest(offered.encode(), secret.encode())
