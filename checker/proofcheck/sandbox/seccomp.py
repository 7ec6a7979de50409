"""The system calls that a confined process is refused, as a classic BPF program."""

import errno
import os
import signal
import struct

# How bubblewrap, Lake and the supervisor report a child that was ended from outside.
KILLED_CODES = tuple(
    128 + number for number in (signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGBUS)
)

# AUDIT_ARCH_* values, in the order of the numbers below.
_ARCHITECTURES = {"x86_64": 0xC000003E, "aarch64": 0xC00000B7}

# fmt: off
_REFUSED = {
    # The network, local sockets, and io_uring, which could open them unseen.
    "socket": (41, 198), "socketpair": (53, 199), "io_uring_setup": (425, 425),
    # Other processes.
    "kill": (62, 129), "tkill": (200, 130), "tgkill": (234, 131), "rt_sigqueueinfo": (129, 138),
    "rt_tgsigqueueinfo": (297, 240), "pidfd_open": (434, 434), "pidfd_send_signal": (424, 424),
    "ptrace": (101, 117), "process_vm_readv": (310, 270), "process_vm_writev": (311, 271),
    "setpriority": (141, 140), "sched_setaffinity": (203, 122), "sched_setscheduler": (144, 119),
    "sched_setparam": (142, 118), "sched_setattr": (314, 274), "ioprio_set": (251, 30),
    # Leaving the process group, by which every process is ended.
    "setsid": (112, 157), "setpgid": (109, 154), "unshare": (272, 97), "setns": (308, 268),
    # File metadata, which Landlock does not guard.
    "chmod": (90, None), "fchmod": (91, 52), "fchmodat": (268, 53), "chown": (92, None),
    "fchown": (93, 55), "lchown": (94, None), "fchownat": (260, 54), "utime": (132, None),
    "utimes": (235, None), "futimesat": (261, None), "utimensat": (280, 88), "setxattr": (188, 5),
    "lsetxattr": (189, 6), "fsetxattr": (190, 7), "removexattr": (197, 14),
    "lremovexattr": (198, 15), "fremovexattr": (199, 16), "inotify_add_watch": (254, 27),
    # Hard links, which in a chroot could be made to the libraries.
    "link": (86, None), "linkat": (265, 37),
    # Storage that the limits would not see in time, or that outlives the process.
    "fallocate": (285, 47), "memfd_create": (319, 279), "shmget": (29, 194), "shmat": (30, 196),
    "shmctl": (31, 195), "msgget": (68, 186), "msgsnd": (69, 189), "msgrcv": (70, 188),
    "msgctl": (71, 187), "semget": (64, 190), "semop": (65, 193), "semctl": (66, 191),
    "semtimedop": (220, 192), "mq_open": (240, 180), "add_key": (248, 217),
    "request_key": (249, 218), "keyctl": (250, 219), "bpf": (321, 280),
    "perf_event_open": (298, 241),
}
# fmt: on
# Allowed for the process itself only, since libc reads the stack limit with it.
_PRLIMIT = (302, 261)
# Refused for PR_SET_DUMPABLE only, which would hide the process's open files from the limits.
_PRCTL, _SET_DUMPABLE = (157, 167), 4
_EXIT, _EXIT_GROUP, _GETPID = (60, 93), (231, 94), (39, 172)
# From fchmodat2 on, and all of x32. Told that these do not exist, libc uses the older calls.
_FIRST_UNKNOWN = 452

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _FIRST_ARGUMENT_AT = 0, 4, 16
_ALLOW, _FAIL_WITH, _RAISE_SIGSYS = 0x7FFF0000, 0x00050000, 0x00030000

# An operation, the steps to skip if true, the steps to skip if false, and an operand.
_Step = tuple[int, int, int, int]
_ALLOWED: _Step = (_RETURN, 0, 0, _ALLOW)
_DENIED: _Step = (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM)


def is_supported() -> bool:
    return os.uname().sysname == "Linux" and os.uname().machine in _ARCHITECTURES


def _if_equal(value: int, *steps: _Step) -> list[_Step]:
    return [(_IF_EQUAL, 0, len(steps), value), *steps]


def _honest_exits(column: int) -> list[_Step]:
    """An exit that would read as a kill from outside ends the process with SIGSYS instead."""
    steps = [(_LOAD, 0, 0, _FIRST_ARGUMENT_AT), (_AND, 0, 0, 0xFF)]
    for code in KILLED_CODES:
        steps += _if_equal(code, (_RETURN, 0, 0, _RAISE_SIGSYS))
    steps.append(_ALLOWED)
    return [*_if_equal(_EXIT[column], *steps), *_if_equal(_EXIT_GROUP[column], *steps)]


def _refusals(column: int) -> list[_Step]:
    steps = [(_IF_AT_LEAST, 0, 1, _FIRST_UNKNOWN), (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)]
    for numbers in _REFUSED.values():
        if (number := numbers[column]) is not None:
            steps += _if_equal(number, _DENIED)
    argument = (_LOAD, 0, 0, _FIRST_ARGUMENT_AT)
    steps += _if_equal(_PRLIMIT[column], argument, *_if_equal(0, _ALLOWED), _DENIED)
    steps += _if_equal(_PRCTL[column], argument, *_if_equal(_SET_DUMPABLE, _DENIED), _ALLOWED)
    return steps


def program(*, confining: bool, in_chroot: bool = False) -> bytes:
    """Unless it is `confining`, it only keeps exits apart from kills. Lean finds itself through
    /proc/PID/exe and a chroot has only /proc/0/exe, so there every process is told that it is 0."""
    machine = os.uname().machine
    column = list(_ARCHITECTURES).index(machine)
    steps = [
        (_LOAD, 0, 0, _ARCHITECTURE_AT),
        (_IF_EQUAL, 1, 0, _ARCHITECTURES[machine]),
        _DENIED if confining else _ALLOWED,
        (_LOAD, 0, 0, _NUMBER_AT),
        *_honest_exits(column),
        *(_if_equal(_GETPID[column], (_RETURN, 0, 0, _FAIL_WITH | 0)) if in_chroot else []),
        *(_refusals(column) if confining else []),
        _ALLOWED,
    ]
    return b"".join(struct.pack("HBBI", *step) for step in steps)
