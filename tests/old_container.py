"""`python old_container.py COMMAND...` runs it as root runs in Docker on Linux 4.14.

It has Docker's default capabilities, no namespaces, and none of the later system calls.
"""

import ctypes
import errno
import os
import struct
import sys

DOCKER_CAPABILITIES = {0, 1, 3, 4, 5, 6, 7, 8, 10, 13, 18, 27, 29, 31}
# The first number after Linux 4.14, and those of unshare and clone.
FIRST_LATER, UNSHARE, CLONE = {"x86_64": (333, 272, 56), "aarch64": (292, 97, 220)}[
    os.uname().machine
]
NEW_USER_NAMESPACE = 0x10000000
LOAD, IF_EQUAL, IF_AT_LEAST, IF_SET, RETURN = 0x20, 0x15, 0x35, 0x45, 0x06
ALLOW, FAIL_WITH = 0x7FFF0000, 0x50000
SET_SECCOMP, DROP_CAPABILITY = 22, 24

steps = [
    (LOAD, 0, 0, 0),
    (IF_AT_LEAST, 0, 1, FIRST_LATER),
    (RETURN, 0, 0, FAIL_WITH | errno.ENOSYS),
    (IF_EQUAL, 3, 0, UNSHARE),
    (IF_EQUAL, 0, 3, CLONE),
    (LOAD, 0, 0, 16),
    (IF_SET, 0, 1, NEW_USER_NAMESPACE),
    (RETURN, 0, 0, FAIL_WITH | errno.EPERM),
    (RETURN, 0, 0, ALLOW),
]
program = ctypes.create_string_buffer(b"".join(struct.pack("HBBI", *step) for step in steps))
prctl = ctypes.CDLL(None).prctl
assert prctl(SET_SECCOMP, 2, struct.pack("HP", len(steps), ctypes.addressof(program))) == 0
for capability in set(range(64)) - DOCKER_CAPABILITIES:
    prctl(DROP_CAPABILITY, capability)
os.execv(sys.argv[1], sys.argv[1:])
