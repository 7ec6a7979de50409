"""A confined Lean process, watched against the limits whenever it is waited for."""

import json
import os
import selectors
import signal
import subprocess
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Event

from proofcheck.basics.errors import Cancelled
from proofcheck.sandbox import limits, mechanisms
from proofcheck.sandbox.limits import LimitExceeded, Limits
from proofcheck.sandbox.mechanisms import Sandbox

_REPLY = b"\nreply "
_TICK_SECONDS = 0.03
# Most checks are over by the first look, and so never pay for one.
_FIRST_LOOK_SECONDS, _LOOK_EVERY_SECONDS = 0.6, 0.1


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


def make_scratch() -> Path:
    name = f"proofcheck-{os.urandom(8).hex()}"
    scratch = Path(os.environ.get("TMPDIR") or "/tmp").resolve() / name
    scratch.mkdir(mode=0o700)
    return scratch


def remove_scratch(scratch: Path) -> None:
    try:
        scratch.rmdir()
    except OSError:
        # Unlike shutil, these cope with folders of any depth and any mode.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, scratch], capture_output=True, check=False)


class Process:
    def __init__(self, command: Command, scratch: Path | None = None) -> None:
        """Without `scratch` it gets a folder of its own, which goes when it is closed."""
        self.command = command
        self._owns_scratch = scratch is None
        self._scratch = scratch or make_scratch()
        try:
            self._popen = mechanisms.spawn(
                command.sandbox,
                command.arguments,
                dict(command.env),
                command.readable,
                self._scratch,
            )
        except OSError:
            self._drop_scratch()
            raise

    def is_running(self) -> bool:
        return self._popen.poll() is None

    def ask(self, request: object, cancel: Event, *, last: bool = False) -> bytes:
        """Sends one line of JSON and returns the text of the reply. `last` ends the input."""
        line = json.dumps(request, ensure_ascii=False).encode() + b"\n"
        return self._converse(line, cancel, last=last, wants_reply=True)

    def finish(self, cancel: Event) -> tuple[int, str]:
        """Waits for the end, and returns the exit code and the output."""
        output = self._converse(b"", cancel, last=True, wants_reply=False)
        return self._exit_code(), output.decode(errors="replace")

    def _exit_code(self) -> int:
        code = self._popen.wait()
        return code if code >= 0 else 128 - code

    def _converse(self, request: bytes, cancel: Event, *, last: bool, wants_reply: bool) -> bytes:
        assert self._popen.stdin and self._popen.stdout
        stdin, stdout = self._popen.stdin.fileno(), self._popen.stdout.fileno()
        os.set_blocking(stdin, False)
        unsent, received, reply_at = memoryview(request), bytearray(), -1
        started = time.monotonic()
        next_look = started + _FIRST_LOOK_SECONDS
        with selectors.DefaultSelector() as selector:
            selector.register(stdout, selectors.EVENT_READ)
            selector.register(stdin, selectors.EVENT_WRITE)
            while True:
                ended = not self.is_running()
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
                        limits.check_scratch(self._scratch)
                        return bytes(received[reply_at + len(_REPLY) : end])
                elif ended:
                    break
                if cancel.is_set():
                    raise Cancelled
                if (now := time.monotonic()) - started > self.command.limits.seconds:
                    raise LimitExceeded(f"the time limit of {self.command.limits.seconds} s")
                if now > next_look:
                    self.command.limits.check_processes(self._popen.pid, self._scratch)
                    next_look = time.monotonic() + _LOOK_EVERY_SECONDS
        limits.check_scratch(self._scratch)
        if wants_reply:
            raise Died(self._exit_code(), received.decode(errors="replace"))
        return bytes(received)

    def close(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._popen.pid, signal.SIGKILL)
        self._popen.__exit__(None, None, None)
        self._drop_scratch()

    def _drop_scratch(self) -> None:
        if self._owns_scratch:
            remove_scratch(self._scratch)


def _check_size(received: int, reply_at: int) -> None:
    if (received if reply_at < 0 else reply_at) > limits.OUTPUT_BYTES:
        raise limits.output_exceeded()
    if received > 2 * limits.OUTPUT_BYTES + limits.EXPORT_BYTES:
        raise limits.export_exceeded()
