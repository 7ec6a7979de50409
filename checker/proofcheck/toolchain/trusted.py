"""Running trusted programs: builds and downloads. No student's file ever reaches these."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path
from threading import Event

from proofcheck.basics.errors import Cancelled, ToolError
from proofcheck.toolchain import store

_UNDER_WAY_BYTES, _PATIENCE = 1 << 20, 8


class CommandFailed(ToolError):
    def __init__(self, purpose: str, output: str) -> None:
        lines = [line[:400] for line in output.strip().splitlines()]
        errors = [line for line in lines if "error" in line.lower()]
        cause = "\n".join(errors[:4] or lines[-8:]) or "(it said nothing)"
        super().__init__(f"could not {purpose}:\n{cause}")


def _kill(group: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)


def unless_growing(folders: Callable[[], Iterable[Path]], seconds: float) -> Callable[[], bool]:
    """For `stalled`: an offline download can wait for ever, so give up when nothing arrives.
    One that has got going is given longer, since a slow disk can pause for a while."""
    size, changed = -1, time.monotonic()

    def stalled() -> bool:
        nonlocal size, changed
        now = 0
        for folder, _, names in chain.from_iterable(map(os.walk, folders())):
            with suppress(FileNotFoundError):
                now += sum(Path(folder, name).lstat().st_size for name in names)
        if now != size:
            size, changed = now, time.monotonic()
        return time.monotonic() - changed > seconds * (_PATIENCE if size > _UNDER_WAY_BYTES else 1)

    return stalled


def run(
    purpose: str,
    command: Sequence[str | Path],
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stalled: Callable[[], bool] = lambda: False,
    cancel: Event | None = None,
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
    with process:
        try:
            while True:
                with suppress(subprocess.TimeoutExpired):
                    # Decoded as file names are, since the output may list some.
                    output = os.fsdecode(process.communicate(timeout=0.5)[0])
                    break
                if cancel and cancel.is_set():
                    raise Cancelled
                if stalled():
                    raise CommandFailed(purpose, "It made no progress.")
        finally:
            _kill(process.pid)
    if process.returncode:
        raise CommandFailed(purpose, output or f"{command[0]} ended with {process.returncode}")
    return output
