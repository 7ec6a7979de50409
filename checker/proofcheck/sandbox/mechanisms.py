"""Which sandbox works on this machine, and the command line that enters it."""

import os
import re
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from enum import StrEnum
from functools import cache
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.sandbox import parent_thread, seccomp

_ISOLATION = ("--unshare-all", "--die-with-parent", "--cap-drop", "ALL")
_KERNEL_FOLDERS = ("--proc", "/proc", "--dev", "/dev")
# CHOWN, DAC_OVERRIDE, FOWNER, KILL, SETGID, SETUID and SYS_CHROOT, all among Docker's defaults.
_CHROOT_CAPABILITIES = sum(1 << bit for bit in (0, 1, 3, 5, 6, 7, 18))


class Sandbox(StrEnum):
    BUBBLEWRAP = "bubblewrap"
    LANDLOCK = "landlock"
    CHROOT = "chroot"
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


@cache
def _can_chroot() -> bool:
    """Being root is not enough: a container may lack capabilities, spare uids or seccomp."""
    from proofcheck.sandbox import jail

    held = re.search(rb"CapEff:\s*(\w+)", Path("/proc/self/status").read_bytes())
    if not held or _CHROOT_CAPABILITIES & ~int(held[1], 16):
        return False
    trial = _supervisor(0, Path("/"), Sandbox.CHROOT, "/", str(jail.UIDS[-1]))
    done = subprocess.run(
        [*trial, "--", "/bin/sh", "-c", ""],
        input=_filter(Sandbox.CHROOT),
        capture_output=True,
        start_new_session=True,
        check=False,
    )
    return done.returncode == 0


def works(sandbox: Sandbox) -> bool:
    if sandbox is Sandbox.NONE or not seccomp.is_supported():
        return sandbox is Sandbox.NONE
    if sandbox is Sandbox.BUBBLEWRAP:
        return _bwrap() is not None
    if sandbox is Sandbox.CHROOT:
        return os.geteuid() == 0 and _can_chroot()
    from proofcheck.sandbox import supervisor

    return supervisor.landlock_version() >= supervisor.MINIMUM_LANDLOCK


def choose() -> Sandbox:
    wanted = os.environ.get("PROOFCHECK_SANDBOX")
    if not wanted:
        return next(filter(works, Sandbox))
    if wanted not in list(Sandbox):
        raise ToolError(f"PROOFCHECK_SANDBOX is {wanted!r}; it must be {' or '.join(Sandbox)}")
    if not works(Sandbox(wanted)):
        raise ToolError(f"PROOFCHECK_SANDBOX asks for {wanted}, which does not work here")
    return Sandbox(wanted)


def _filter(sandbox: Sandbox) -> bytes:
    return seccomp.program(
        confining=sandbox is not Sandbox.NONE, in_chroot=sandbox is Sandbox.CHROOT
    )


def _supervisor(filter_end: int, scratch: Path, *how: str) -> list[str]:
    script = Path(__file__).with_name("supervisor.py")
    return [sys.executable, "-I", "-S", *map(str, (script, os.getpid(), filter_end, scratch)), *how]


def _bubblewrap(filter_end: int, scratch: Path, shown: list[str]) -> list[str]:
    binds = [word for path in shown for word in ("--ro-bind", path, path)]
    entry = [str(_bwrap()), *_ISOLATION, *_KERNEL_FOLDERS, *binds]
    entry += ["--bind", str(scratch), str(scratch), "--chdir", str(scratch)]
    return [*entry, "--remount-ro", "/dev", "--remount-ro", "/", "--seccomp", str(filter_end)]


def spawn(
    sandbox: Sandbox,
    command: Sequence[str],
    env: dict[str, str],
    readable: Sequence[Path],
    scratch: Path,
    afterwards: ExitStack,
    *,
    errors_apart: bool = False,
) -> "subprocess.Popen[bytes]":
    """Starts `command` in a session of its own, so it has no terminal and one group to kill.
    The caller closes `afterwards` once that group has ended."""
    descriptors = []
    try:
        if sandbox is not Sandbox.NONE or seccomp.is_supported():
            filter_end, write_end = os.pipe()
            descriptors = [filter_end]
            with os.fdopen(write_end, "wb") as pipe:
                pipe.write(_filter(sandbox))
            shown = [str(path) for path in (*readable, Path("/etc/ld.so.cache")) if path.exists()]
            if sandbox is Sandbox.BUBBLEWRAP:
                entry = _bubblewrap(filter_end, scratch, shown)
            elif sandbox is Sandbox.CHROOT:
                from proofcheck.sandbox import jail

                root, uid = afterwards.enter_context(jail.occupied(command[0], shown, scratch))
                entry = _supervisor(filter_end, scratch, sandbox, str(root), str(uid))
            else:
                entry = _supervisor(filter_end, scratch, sandbox, *shown)
            command = [*entry, "--", *command]
        return parent_thread.call(
            lambda: subprocess.Popen(
                command,
                bufsize=0,
                cwd=scratch,
                env=env | {"HOME": str(scratch), "TMPDIR": str(scratch)},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE if errors_apart else subprocess.STDOUT,
                pass_fds=descriptors,
                start_new_session=True,
            )
        )
    finally:
        for descriptor in descriptors:
            os.close(descriptor)
