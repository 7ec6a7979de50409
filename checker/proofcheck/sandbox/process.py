"""A confined Lean process, watched against the limits whenever it is waited for."""

import json
import os
import selectors
import signal
import subprocess
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from proofcheck.basics.errors import Cancelled
from proofcheck.sandbox import limits, mechanisms, seccomp
from proofcheck.sandbox.limits import Limits
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.meter import Meter
from proofcheck.sandbox.scratch import make_scratch, remove_scratch

_REPLY = b"\nreply "
_TICK_SECONDS = 0.03


@dataclass(frozen=True)
class Command:
    arguments: tuple[str, ...]
    env: tuple[tuple[str, str], ...]
    readable: tuple[Path, ...]
    sandbox: Sandbox
    limits: Limits


class Died(Exception):
    """The process ended without a reply. `code` is 128 + N for signal N, as in a shell."""

    def __init__(self, code: int, output: str) -> None:
        super().__init__(f"Lean ended with code {code}\n{output[-1500:]}".strip())
        self.code = code
        self.output = output

    @property
    def from_outside(self) -> bool:
        """Whether a real SIGKILL, SIGTERM, SIGINT or SIGBUS ended it. A process that exits with
        the code of one of these is reported as ended by SIGSYS."""
        return self.code in seccomp.KILLED_CODES


class Process:
    def __init__(
        self, command: Command, scratch: Path | None = None, *, errors_apart: bool = False
    ) -> None:
        """Without `scratch` it gets a folder of its own, which goes when it is closed."""
        self.command = command
        self._scratch = scratch or make_scratch()
        self._has_served = False
        with ExitStack() as afterwards:
            if scratch is None:
                afterwards.callback(remove_scratch, self._scratch)
            self._popen = mechanisms.spawn(
                command.sandbox,
                command.arguments,
                dict(command.env),
                command.readable,
                self._scratch,
                afterwards,
                errors_apart=errors_apart,
            )
            self._afterwards = afterwards.pop_all()

    def is_running(self) -> bool:
        return self._popen.poll() is None

    def ask(self, request: object, cancel: Event, *, last: bool = False) -> bytes:
        """Sends one line of JSON and returns the text of the reply. `last` ends the input."""
        return self._converse(line_of(request), cancel, last=last, wants_reply=True)

    def pause(self) -> None:
        """Not the first process, which must be able to end the others if proofcheck is killed."""
        self._signal(signal.SIGSTOP)
        self._popen.send_signal(signal.SIGCONT)

    def resume(self) -> None:
        self._signal(signal.SIGCONT)

    def _signal(self, number: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._popen.pid, number)

    def _watch(self, selector: selectors.BaseSelector) -> None:
        """Adds whatever else can tell that a request has ended."""

    def _has_ended(self) -> bool:
        return not self.is_running()

    def finish(self, cancel: Event) -> tuple[int, str]:
        """Waits for the end, and returns the exit code and the output."""
        output = self._converse(b"", cancel, last=True, wants_reply=False)
        return self._exit_code(), output.decode(errors="replace")

    def _exit_code(self) -> int:
        code = self._popen.wait()
        if code in seccomp.KILLED_CODES and not seccomp.is_supported():
            return 128 + signal.SIGSYS  # The process is our own child, so this was an exit.
        return code if code >= 0 else 128 - code

    def _converse(self, request: bytes, cancel: Event, *, last: bool, wants_reply: bool) -> bytes:
        assert self._popen.stdin and self._popen.stdout
        stdin, stdout = self._popen.stdin.fileno(), self._popen.stdout.fileno()
        os.set_blocking(stdin, False)
        unsent, received, reply_at = memoryview(request), bytearray(), -1
        meter = Meter(self.command.limits, self._popen.pid, self._scratch, reused=self._has_served)
        self._has_served = True
        with selectors.DefaultSelector() as selector:
            selector.register(stdout, selectors.EVENT_READ)
            selector.register(stdin, selectors.EVENT_WRITE)
            self._watch(selector)
            while True:
                ended = self._has_ended()
                ready = {key.fd for key, _ in selector.select(0 if ended else _TICK_SECONDS)}
                if stdin in ready:
                    try:
                        unsent = unsent[os.write(stdin, unsent) :]
                    except BrokenPipeError:
                        unsent = unsent[:0]
                    if not unsent:
                        selector.unregister(stdin)
                        if last:
                            self._popen.stdin.close()
                if stdout in ready:
                    searched = max(0, len(received) - len(_REPLY))
                    if chunk := os.read(stdout, limits.MB):
                        received += chunk
                    else:
                        selector.unregister(stdout)
                        with suppress(subprocess.TimeoutExpired):
                            self._popen.wait(_TICK_SECONDS)
                    if wants_reply and reply_at < 0:
                        reply_at = received.find(_REPLY, searched)
                    _check_size(len(received), reply_at)
                    end = received.find(b"\n", max(searched, reply_at + 1))
                    if reply_at >= 0 and end >= 0:
                        self.command.limits.check_scratch(self._scratch)
                        return bytes(received[reply_at + len(_REPLY) : end])
                elif ended:
                    break
                if cancel.is_set():
                    raise Cancelled
                meter.check()
        if not self.is_running() and _reports_a_kill(self._exit_code(), received):
            meter.check_kill()
        self.command.limits.check_scratch(self._scratch)
        if wants_reply:
            raise Died(self._exit_code(), received.decode(errors="replace"))
        return bytes(received)

    def close(self) -> None:
        self._signal(signal.SIGKILL)
        self._popen.__exit__(None, None, None)
        self._afterwards.close()


def line_of(request: object) -> bytes:
    return json.dumps(request, ensure_ascii=False).encode() + b"\n"


def reply_in(output: bytes) -> bytes | None:
    reply, line_end, _ = output.partition(_REPLY)[2].partition(b"\n")
    return reply if line_end else None


def _reports_a_kill(code: int, output: bytearray) -> bool:
    """Of the process itself or, in Lake's words, of its child."""
    killed = 128 + signal.SIGKILL
    return code == killed or (code != 0 and b"exited with code %d" % killed in output)


def _check_size(received: int, reply_at: int) -> None:
    if (received if reply_at < 0 else reply_at) > limits.OUTPUT_BYTES:
        raise limits.output_exceeded()
    if received > 2 * limits.OUTPUT_BYTES + limits.EXPORT_BYTES:
        raise limits.export_exceeded()
