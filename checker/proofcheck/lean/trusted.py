"""Running trusted programs: builds and downloads. No student's file ever reaches these."""

import os
import signal
import subprocess
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from proofcheck.errors import Cancelled, ToolError
from proofcheck.lean import store

_running: set[int] = set()
_stopped: set[int] = set()


class CommandFailed(ToolError):
    def __init__(self, purpose: str, output: str) -> None:
        tail = "\n".join(output.strip().splitlines()[-12:]) or "(it said nothing)"
        super().__init__(f"could not {purpose}:\n{tail}")


def _kill(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def stop_all() -> None:
    """Ends the builds that other threads are waiting for."""
    for group in list(_running):
        _stopped.add(group)
        _kill(group)


def run(
    purpose: str,
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stalled: Callable[[], bool] = lambda: False,
) -> str:
    """The command's output. `stalled` is asked twice a second whether to give up."""
    try:
        process = subprocess.Popen(
            command,
            cwd=cwd,
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=store.held_locks.get(),
            start_new_session=True,
        )
    except OSError as error:
        raise CommandFailed(purpose, f"{command[0]}: {error.strerror}") from None
    _running.add(process.pid)
    with process:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    # Decoded as file names are, since the output may list some.
                    output = os.fsdecode(process.communicate(timeout=0.5)[0])
                    break
                if stalled():
                    raise CommandFailed(purpose, "it made no progress")
        finally:
            _running.discard(process.pid)
            _kill(process.pid)
    if process.pid in _stopped:
        raise Cancelled
    if process.returncode:
        raise CommandFailed(purpose, output or f"{command[0]} ended with {process.returncode}")
    return output
