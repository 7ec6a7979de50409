"""Which process compiles a file: a new one, a copy of one that has started, or the file's own.

A new process is the standard. Whatever goes wrong in either of the others is put to a new one.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from threading import Event, Lock

from proofcheck.proofs.launch import Launcher
from proofcheck.sandbox import nursery
from proofcheck.sandbox.limits import LimitExceeded, OutOfTime, cores
from proofcheck.sandbox.nursery import Nursery
from proofcheck.sandbox.pool import Pool
from proofcheck.sandbox.process import Command, Died, Process

Request = Mapping[str, object]

# A check of a file or two would gain nothing from copies.
_FILES_BEFORE_COPIES = 2
# If copies fail this much more often than they reply, this machine's libraries do not suit them.
_MOST_FAILED_COPIES = 8
_MOST_KEPT_FILES = 3


class Compilers:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._lock = Lock()
        self._files_compiled = 0
        self._failed_copies = 0
        self._copies_at_work = 0
        self._kept: dict[tuple[Command, str], Process] = {}

    def close(self) -> None:
        with self._lock:
            kept, self._kept = self._kept, {}
        for process in kept.values():
            process.close()

    def _has_copies(self) -> bool:
        return (
            self._files_compiled >= _FILES_BEFORE_COPIES
            and self._failed_copies < _MOST_FAILED_COPIES
            and nursery.is_possible()
        )

    @contextmanager
    def _share(self) -> Iterator[int]:
        """Of the cores. More threads than that only get in each other's way."""
        with self._lock:
            self._copies_at_work += 1
            share = max(1, cores() // self._copies_at_work)
        try:
            yield share
        finally:
            with self._lock:
                self._copies_at_work -= 1

    def warm(self, launcher: Launcher, *, keep: bool) -> None:
        if not keep and self._has_copies():
            self._pool.warm(launcher.elaborator("fork", *nursery.arguments()), Nursery)
        else:
            self._pool.warm(launcher.elaborator("keep" if keep else "compile"))

    def anew(self, launcher: Launcher, request: Request, cancel: Event) -> bytes:
        with self._pool.use_up(launcher.elaborator("compile")) as compiler:
            return compiler.ask(request, cancel, last=True)

    def once(self, launcher: Launcher, request: Request, cancel: Event) -> bytes:
        """In a process that has seen no other file, and will see none."""
        if self._has_copies() and not self._pool.has(launcher.elaborator("compile")):
            forking = launcher.elaborator("fork", *nursery.arguments())
            try:
                with self._pool.borrow(forking, Nursery) as parent, self._share() as threads:
                    reply = parent.ask({**request, "threads": threads}, cancel)
                self._failed_copies -= 1
                return reply
            except OutOfTime:
                raise
            except (Died, LimitExceeded):
                self._failed_copies += 1
        self._files_compiled += 1
        return self.anew(launcher, request, cancel)

    def again(self, launcher: Launcher, file: str, request: Request, cancel: Event) -> bytes:
        """In the process that compiled the last version of `file`, which is one person's."""
        command = launcher.elaborator("keep")
        with self._lock:
            process = self._kept.pop((command, file), None)
        is_new = process is None
        process = process or self._pool.take(command)
        try:
            process.resume()
            reply = process.ask(request, cancel)
            # Nothing holds it to the limits until it is asked again.
            process.pause()
        except BaseException as trouble:
            process.close()
            if isinstance(trouble, Died | LimitExceeded) and not (
                is_new and isinstance(trouble, OutOfTime)
            ):
                return self.anew(launcher, request, cancel)
            raise
        with self._lock:
            surplus = [self._kept.pop((command, file))] if (command, file) in self._kept else []
            self._kept[command, file] = process
            surplus += [self._kept.pop(key) for key in list(self._kept)[:-_MOST_KEPT_FILES]]
        for oldest in surplus:
            oldest.close()
        return reply
