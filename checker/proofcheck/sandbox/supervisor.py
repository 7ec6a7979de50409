"""Runs a command under a seccomp filter, and under Landlock or in a chroot.

    python -I -S supervisor.py PARENT_PID FILTER_FD SCRATCH HOW -- COMMAND...

HOW is `landlock READABLE...`, `chroot ROOT UID` or `none`. It is a script of its own because the
restrictions cannot be undone, and it imports little because it starts once for every Lean process.
"""

import ctypes
import os
import signal
import stat
import struct
import sys

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_ALL_FILE_RIGHTS = (1 << 15) - 1
_SCOPE_SOCKETS_AND_SIGNALS = 3
_SET_PDEATHSIG, _SET_SECCOMP, _SET_CHILD_SUBREAPER, _SET_NO_NEW_PRIVS = 1, 22, 36, 38
# Earlier versions cannot stop a file from being truncated.
MINIMUM_LANDLOCK = 3

_libc = ctypes.CDLL(None, use_errno=True)


def _call(function: str, *arguments: int | bytes | None) -> int:
    words = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result = int(getattr(_libc, function)(*words))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"{function}: {os.strerror(ctypes.get_errno())}")
    return result


def landlock_version() -> int:
    try:
        return _call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def _enter_landlock(scratch: str, *readable: str) -> None:
    scoped = _SCOPE_SOCKETS_AND_SIGNALS if landlock_version() >= 6 else 0
    handled = struct.pack("QQQ", _ALL_FILE_RIGHTS, 0, scoped)
    ruleset = _call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    rights = dict.fromkeys(readable, _EXECUTE | _READ_FILE | _READ_DIR)
    rights |= {"/dev/null": _READ_FILE | _WRITE_FILE | _TRUNCATE, "/dev/urandom": _READ_FILE}
    rights[scratch] = _ALL_FILE_RIGHTS & ~_EXECUTE
    for path, allowed in rights.items():
        descriptor = os.open(path, os.O_PATH)
        if not stat.S_ISDIR(os.fstat(descriptor).st_mode):
            allowed &= ~_READ_DIR
        _call("syscall", _ADD_RULE, ruleset, 1, struct.pack("=Qi", allowed, descriptor), 0)
    _drop_capabilities()
    _call("syscall", _RESTRICT_SELF, ruleset, 0)


def _enter_chroot(scratch: str, root: str, uid: str) -> None:
    os.chroot(root)
    os.chdir(scratch)
    os.setgroups([])
    os.setgid(int(uid))
    os.setuid(int(uid))
    _drop_capabilities()


def _drop_capabilities() -> None:
    _call("capset", struct.pack("Ii", 0x20080522, 0), bytes(24))


def _confine(filter_program: bytes, scratch: str, how: str, *details: str) -> None:
    # From here on no program, not even one of root's, can gain a capability.
    _call("prctl", _SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    if how == "landlock":
        _enter_landlock(scratch, *details)
    elif how != "none":
        _enter_chroot(scratch, *details)
    instructions = ctypes.create_string_buffer(filter_program)
    header = struct.pack("HP", len(filter_program) // 8, ctypes.addressof(instructions))
    try:
        _call("prctl", _SET_SECCOMP, 2, header, 0, 0)
    except OSError:
        if how != "none":
            raise


def _end_group(*_: object) -> None:
    os.killpg(0, signal.SIGKILL)


def _main() -> None:
    parent, filter_descriptor, *rest = sys.argv[1:]
    confinement, command = rest[: rest.index("--")], rest[rest.index("--") + 1 :]
    with os.fdopen(int(filter_descriptor), "rb") as file:
        filter_program = file.read()

    # This process stays outside the sandbox. Orphans become its children, so the limits count
    # them, and it ends the whole group if proofcheck is killed.
    signal.signal(signal.SIGTERM, _end_group)
    _call("prctl", _SET_PDEATHSIG, signal.SIGTERM, 0, 0, 0)
    if os.getppid() != int(parent):
        _end_group()
    _call("prctl", _SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    if (child := os.fork()) == 0:
        _confine(filter_program, *confinement)
        os.execv(command[0], command)
    while (ended := os.wait())[0] != child:
        pass
    code = os.waitstatus_to_exitcode(ended[1])
    os._exit(code if code >= 0 else 128 - code)


if __name__ == "__main__":
    _main()
