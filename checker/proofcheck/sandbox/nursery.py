"""A confined process that makes a copy of itself for each request, and so starts only once.

The copies share one sandbox, so each is put under a further filter before it reads its request. It
can compute, start threads, read files and write its reply. Any other system call ends it. So it can
start no process, and can change nothing that the parent or a later copy sees. The next request is
sent only when the parent has said, through a pipe that no copy can write to, that the last copy is
gone. `Judge/Untrusted/Nursery.lean` is the other side.
"""

import os
import selectors
import struct
from contextlib import suppress
from threading import Event

from proofcheck.sandbox import mechanisms, seccomp
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.process import Command, Died, Process, line_of, reply_in

_COPY_ENDED = b"."


def is_possible() -> bool:
    return mechanisms.choose() is not Sandbox.NONE


def arguments() -> tuple[str, str]:
    """What the parent needs to confine its copies."""
    steps = struct.iter_unpack("Q", seccomp.computing_only())
    return str(seccomp.prctl_number()), ",".join(str(step) for (step,) in steps)


class Nursery(Process):
    def __init__(self, command: Command) -> None:
        super().__init__(command, errors_apart=True)
        assert self._popen.stderr
        self._news = self._popen.stderr.fileno()
        os.set_blocking(self._news, False)
        self._heard: bytes | None = None

    def ask(self, request: object, cancel: Event, *, last: bool = False) -> bytes:
        """Raises `Died` if the copy gave no reply, as when it went against its filter."""
        self._heard = None
        output = self._converse(line_of(request), cancel, last=False, wants_reply=False)
        if self._heard != _COPY_ENDED or (reply := reply_in(output)) is None:
            raise Died(0, output.decode(errors="replace"))
        return reply

    def _watch(self, selector: selectors.BaseSelector) -> None:
        selector.register(self._news, selectors.EVENT_READ)

    def _has_ended(self) -> bool:
        if self._heard is None:
            with suppress(BlockingIOError):
                self._heard = os.read(self._news, 1024)
        return self._heard is not None
