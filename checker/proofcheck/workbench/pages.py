"""The tabs that are open, and the way to tell them something."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

Json = dict[str, Any]


class Pages:
    def __init__(self) -> None:
        self._outboxes: dict[asyncio.Queue[str], asyncio.AbstractEventLoop] = {}

    def __bool__(self) -> bool:
        return bool(self._outboxes)

    @contextmanager
    def outbox(self) -> Iterator[asyncio.Queue[str]]:
        queue: asyncio.Queue[str] = asyncio.Queue()
        self._outboxes[queue] = asyncio.get_running_loop()
        try:
            yield queue
        finally:
            del self._outboxes[queue]

    def tell(self, event: str, details: Json) -> None:
        """From any thread. Each page hears events in the order in which they were told."""
        message = json.dumps({"event": event, **details})
        for queue, loop in self._outboxes.copy().items():
            with suppress(RuntimeError):  # The server has just stopped.
                loop.call_soon_threadsafe(queue.put_nowait, message)
