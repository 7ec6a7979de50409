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
# All that a process needs to compute, besides the calls that are allowed for some arguments only.
_COMPUTING = {
    "read": (0, 63), "pread64": (17, 67), "lseek": (8, 62), "close": (3, 57), "stat": (4, None),
    "fstat": (5, 80), "lstat": (6, None), "newfstatat": (262, 79), "statx": (332, 291),
    "access": (21, None), "faccessat": (269, 48), "readlink": (89, None), "readlinkat": (267, 78),
    "getdents64": (217, 61), "getcwd": (79, 17),
    "mmap": (9, 222), "mprotect": (10, 226), "munmap": (11, 215), "mremap": (25, 216),
    "madvise": (28, 233), "brk": (12, 214),
    "rt_sigaction": (13, 134), "rt_sigprocmask": (14, 135), "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132), "restart_syscall": (219, 128),
    "futex": (202, 98), "set_robust_list": (273, 99), "rseq": (334, 293), "sched_yield": (24, 124),
    "sched_getaffinity": (204, 123), "getcpu": (309, 168), "getpid": (39, 172),
    "gettid": (186, 178), "getrusage": (98, 165), "getrandom": (318, 278),
    "nanosleep": (35, 101), "clock_nanosleep": (230, 115), "clock_gettime": (228, 113),
    "gettimeofday": (96, 169), "exit": (60, 93), "exit_group": (231, 94),
}
# fmt: on
_WRITE, _OPEN, _OPENAT, _CLONE, _CLONE3 = (1, 64), (2, None), (257, 56), (56, 220), 435
_CLONE_THREAD = 0x10000
# Allowed for the process itself only, since libc reads the stack limit with it.
_PRLIMIT = (302, 261)
# Refused for PR_SET_DUMPABLE only, which would hide the process's open files from the limits.
_PRCTL, _SET_DUMPABLE = (157, 167), 4
_EXIT, _EXIT_GROUP, _GETPID = (60, 93), (231, 94), (39, 172)
# From fchmodat2 on, and all of x32. Told that these do not exist, libc uses the older calls.
_FIRST_UNKNOWN = 452

_LOAD, _AND, _IF_EQUAL, _IF_AT_LEAST, _IF_ANY_BIT, _RETURN = 0x20, 0x54, 0x15, 0x35, 0x45, 0x06
_NUMBER_AT, _ARCHITECTURE_AT, _FIRST_ARGUMENT_AT = 0, 4, 16
_ALLOW, _FAIL_WITH, _RAISE_SIGSYS = 0x7FFF0000, 0x00050000, 0x00030000

# An operation, the steps to skip if true, the steps to skip if false, and an operand.
_Step = tuple[int, int, int, int]
_ALLOWED: _Step = (_RETURN, 0, 0, _ALLOW)
_DENIED: _Step = (_RETURN, 0, 0, _FAIL_WITH | errno.EPERM)
_ABSENT: _Step = (_RETURN, 0, 0, _FAIL_WITH | errno.ENOSYS)
_ENDED: _Step = (_RETURN, 0, 0, _RAISE_SIGSYS)


def is_supported() -> bool:
    return os.uname().sysname == "Linux" and os.uname().machine in _ARCHITECTURES


def _if_equal(value: int, *steps: _Step) -> list[_Step]:
    return [(_IF_EQUAL, 0, len(steps), value), *steps]


def _honest_exits(column: int) -> list[_Step]:
    """An exit that would read as a kill from outside ends the process with SIGSYS instead."""
    steps = [(_LOAD, 0, 0, _FIRST_ARGUMENT_AT), (_AND, 0, 0, 0xFF)]
    for code in KILLED_CODES:
        steps += _if_equal(code, _ENDED)
    steps.append(_ALLOWED)
    return [*_if_equal(_EXIT[column], *steps), *_if_equal(_EXIT_GROUP[column], *steps)]


def _refusals(column: int) -> list[_Step]:
    steps = [(_IF_AT_LEAST, 0, 1, _FIRST_UNKNOWN), _ABSENT]
    for numbers in _REFUSED.values():
        if (number := numbers[column]) is not None:
            steps += _if_equal(number, _DENIED)
    argument = (_LOAD, 0, 0, _FIRST_ARGUMENT_AT)
    steps += _if_equal(_PRLIMIT[column], argument, *_if_equal(0, _ALLOWED), _DENIED)
    steps += _if_equal(_PRCTL[column], argument, *_if_equal(_SET_DUMPABLE, _DENIED), _ALLOWED)
    return steps


def _column() -> int:
    return list(_ARCHITECTURES).index(os.uname().machine)


def prctl_number() -> int:
    return _PRCTL[_column()]


def _assemble(otherwise: _Step, *steps: _Step) -> bytes:
    """`otherwise` is for the calls of another architecture."""
    opening = [
        (_LOAD, 0, 0, _ARCHITECTURE_AT),
        (_IF_EQUAL, 1, 0, _ARCHITECTURES[os.uname().machine]),
        otherwise,
        (_LOAD, 0, 0, _NUMBER_AT),
    ]
    return b"".join(struct.pack("HBBI", *step) for step in (*opening, *steps))


def computing_only() -> bytes:
    """Ends a process that tries anything but to compute, read files and write its output."""
    column = _column()

    def by_bits(
        call: int | None, argument: int, bits: int, some: _Step, none: _Step
    ) -> list[_Step]:
        load = (_LOAD, 0, 0, _FIRST_ARGUMENT_AT + 8 * argument)
        return _if_equal(call, load, (_IF_ANY_BIT, 0, 1, bits), some, none) if call else []

    numbers = (numbers[column] for numbers in (*_COMPUTING.values(), _PRLIMIT))
    allowed = [step for one in numbers if one is not None for step in _if_equal(one, _ALLOWED)]
    changing = os.O_ACCMODE | os.O_CREAT | os.O_TRUNC
    output = [(_LOAD, 0, 0, _FIRST_ARGUMENT_AT), *_if_equal(1, _ALLOWED), *_if_equal(2, _ALLOWED)]
    return _assemble(
        _ENDED,
        *allowed,
        *_if_equal(_WRITE[column], *output, _ENDED),
        *by_bits(_OPEN[column], 1, changing, _ENDED, _ALLOWED),
        *by_bits(_OPENAT[column], 2, changing, _ENDED, _ALLOWED),
        *by_bits(_CLONE[column], 0, _CLONE_THREAD, _ALLOWED, _ENDED),
        # Its flags are out of a filter's sight. Without it, libc uses `clone`.
        *_if_equal(_CLONE3, _ABSENT),
        # An allocator may try to name its memory.
        *_if_equal(_PRCTL[column], _DENIED),
        _ENDED,
    )


def program(*, confining: bool, in_chroot: bool = False) -> bytes:
    """Unless it is `confining`, it only keeps exits apart from kills. Lean finds itself through
    /proc/PID/exe and a chroot has only /proc/0/exe, so there every process is told that it is 0."""
    column = _column()
    return _assemble(
        _DENIED if confining else _ALLOWED,
        *_honest_exits(column),
        *(_if_equal(_GETPID[column], (_RETURN, 0, 0, _FAIL_WITH | 0)) if in_chroot else []),
        *(_refusals(column) if confining else []),
        _ALLOWED,
    )
