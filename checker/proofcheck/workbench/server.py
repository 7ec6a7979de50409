"""The routes: the page, its files, and one socket that carries all the work."""

import asyncio
import inspect
import json
import os
import traceback
from importlib.util import find_spec
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import HTMLResponse
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from proofcheck.basics.errors import ToolError, as_fault
from proofcheck.workbench.calls import Calls
from proofcheck.workbench.door import Door
from proofcheck.workbench.pages import Json
from proofcheck.workbench.shelf import Shelf

_STATIC = Path(__file__).with_name("static")
_LOOK_EVERY_SECONDS = 0.2


def _codemirror() -> Path:
    """NiceGUI ships it built. Finding the folder imports nothing."""
    package = find_spec("nicegui")
    if not (package and package.origin):
        raise ToolError("the editor comes with the package nicegui. Install proofcheck again.")
    return Path(package.origin).parent / "elements/codemirror/dist"


async def _reply(calls: Calls, request: Json) -> Json:
    try:
        if request["call"].startswith("_"):
            raise ToolError(f"there is no call {request['call']}")
        call, arguments = getattr(calls, request["call"]), request["with"]
        if inspect.iscoroutinefunction(call):
            return {"result": await call(**arguments)}
        return {"result": await asyncio.to_thread(call, **arguments)}
    except Exception as error:
        if os.environ.get("PROOFCHECK_DEBUG"):
            traceback.print_exc()
        return {"error": as_fault(error).message}


def _application(door: Door, shelf: Shelf) -> Starlette:
    calls = Calls(shelf)
    page = (_STATIC / "index.html").read_text(encoding="utf-8").replace("TOKEN", door.token)

    async def converse(socket: WebSocket) -> None:
        async def answer(request: Json) -> None:
            outbox.put_nowait(json.dumps({"id": request["id"], **await _reply(calls, request)}))

        async def deliver() -> None:
            while True:
                await socket.send_text(await outbox.get())

        await socket.accept()
        with shelf.pages.outbox() as outbox:
            async with asyncio.TaskGroup() as tasks:
                delivery = tasks.create_task(deliver())
                async for request in socket.iter_json():
                    tasks.create_task(answer(request))
                delivery.cancel()

    inside = [
        WebSocketRoute("/socket", converse),
        Mount("/codemirror", StaticFiles(directory=_codemirror())),
        Mount("/", StaticFiles(directory=_STATIC)),
    ]
    return Starlette(
        routes=[Route("/", lambda _: HTMLResponse(page)), Mount(f"/{door.token}", routes=inside)]
    )


async def _follow_files(shelf: Shelf) -> None:
    while True:
        await asyncio.sleep(_LOOK_EVERY_SECONDS)
        if shelf.pages:
            await asyncio.to_thread(shelf.look)


async def serve(door: Door, shelf: Shelf) -> None:
    """Until a signal ends it."""
    config = uvicorn.Config(
        door.guarding(_application(door, shelf)),
        ws="websockets-sansio",
        ws_per_message_deflate=False,
        lifespan="off",
        proxy_headers=False,
        log_level="error" if os.environ.get("PROOFCHECK_DEBUG") else "critical",
        timeout_graceful_shutdown=1,
    )
    following = asyncio.create_task(_follow_files(shelf))
    try:
        await uvicorn.Server(config).serve([door.listener])
    finally:
        following.cancel()
        shelf.close()
