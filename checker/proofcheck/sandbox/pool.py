"""Processes that have loaded their snapshot and wait for a file."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock

from proofcheck.sandbox.process import Command, Process


class Pool:
    def __init__(self, size: int) -> None:
        self._size = size
        self._idle: list[Process] = []
        self._lock = Lock()

    def _park(self, process: Process) -> None:
        with self._lock:
            self._idle.append(process)
            surplus, self._idle = self._idle[: -self._size], self._idle[-self._size :]
        for oldest in surplus:
            oldest.close()

    def has(self, command: Command) -> bool:
        with self._lock:
            return any(process.command == command for process in self._idle)

    def take(self, command: Command, start: Callable[[Command], Process] = Process) -> Process:
        with self._lock:
            process = next((p for p in self._idle if p.command == command), None)
            if process:
                self._idle.remove(process)
        if process and process.is_running():
            return process
        if process:
            process.close()
        return start(command)

    def warm(self, command: Command, start: Callable[[Command], Process] = Process) -> None:
        self._park(self.take(command, start))

    @contextmanager
    def borrow(
        self, command: Command, start: Callable[[Command], Process] = Process
    ) -> Iterator[Process]:
        """A trusted process, which serves again unless something went wrong."""
        process = self.take(command, start)
        try:
            yield process
        except BaseException:
            process.close()
            raise
        self._park(process)

    @contextmanager
    def use_up(self, command: Command) -> Iterator[Process]:
        """A process for one student's file, and no other after it."""
        process = self.take(command)
        try:
            yield process
        finally:
            process.close()

    def close(self) -> None:
        with self._lock:
            idle, self._idle = self._idle, []
        for process in idle:
            process.close()
