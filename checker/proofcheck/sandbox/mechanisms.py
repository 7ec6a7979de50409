"""Which sandbox works on this machine, and the command line that enters it."""

import os
import subprocess
import sys
from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.sandbox import seccomp

_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_KERNEL_FOLDERS = ("--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev")


class Sandbox(StrEnum):
    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    NONE = "none"


@cache
def _bwrap() -> str | None:
    """Being installed is not enough: Docker and Ubuntu 24.04 close user namespaces."""
    candidates = (Path(folder, "bwrap") for folder in os.get_exec_path())
    found = next((str(p) for p in candidates if p.is_absolute() and os.access(p, os.X_OK)), None)
    if found is None:
        return None
    trial = [found, *_ISOLATION, "--ro-bind", "/", "/", *_KERNEL_FOLDERS, "true"]
    return None if subprocess.run(trial, capture_output=True, check=False).returncode else found


def works(sandbox: Sandbox) -> bool:
    if sandbox is Sandbox.NONE or not seccomp.is_supported():
        return sandbox is Sandbox.NONE
    if sandbox is Sandbox.BUBBLEWRAP:
        return _bwrap() is not None
    from proofcheck.sandbox import landlock

    return landlock.version() >= landlock.MINIMUM_VERSION


def choose() -> Sandbox:
    wanted = os.environ.get("PROOFCHECK_SANDBOX")
    if not wanted:
        return next(filter(works, Sandbox))
    if wanted not in list(Sandbox):
        raise ToolError(f"PROOFCHECK_SANDBOX is {wanted!r}; it must be {' or '.join(Sandbox)}")
    if not works(Sandbox(wanted)):
        raise ToolError(f"PROOFCHECK_SANDBOX asks for {wanted}, which does not work here")
    return Sandbox(wanted)


def spawn(
    sandbox: Sandbox,
    command: Sequence[str],
    env: dict[str, str],
    readable: Sequence[Path],
    scratch: Path,
) -> "subprocess.Popen[bytes]":
    """Starts `command` in a session of its own, so it has no terminal and one group to kill."""
    descriptors = []
    if sandbox is not Sandbox.NONE:
        filter_end, write_end = os.pipe()
        os.write(write_end, seccomp.program())
        os.close(write_end)
        descriptors = [filter_end]
        shown = [str(path) for path in (*readable, Path("/etc/ld.so.cache")) if path.exists()]
        if sandbox is Sandbox.BUBBLEWRAP:
            binds = [word for path in shown for word in ("--ro-bind", path, path)]
            entry = [str(_bwrap()), *_ISOLATION, *_KERNEL_FOLDERS, *binds]
            entry += ["--bind", str(scratch), str(scratch), "--chdir", str(scratch)]
            entry += ["--remount-ro", "/", "--seccomp", str(filter_end)]
        else:
            script = Path(__file__).with_name("landlock.py")
            entry = [sys.executable, "-I", "-S", str(script), str(filter_end), str(scratch), *shown]
        command = [*entry, "--", *command]
    try:
        return subprocess.Popen(
            command,
            bufsize=0,
            cwd=scratch,
            env=env | {"HOME": str(scratch), "TMPDIR": str(scratch)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            pass_fds=descriptors,
            start_new_session=True,
        )
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
