"""The root folder and the uid of a process that is confined by chroot.

Commands that read the same paths share a jail, which is kept for the next run. Each process has a
uid of its own, and its scratch folder is moved into the jail, closed to all others, while it runs.
"""

import errno
import fcntl
import os
import pwd
import stat
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest
from proofcheck.sandbox.mirror import Mirror
from proofcheck.sandbox.scratch import entries, remove_scratch

# Neither Debian nor systemd hands these out, and they fit a container with 65,536 uids.
UIDS = range(60578, 61184)
_KEPT_JAILS = 12


@contextmanager
def occupied(program: str, readable: Sequence[str], scratch: Path) -> Iterator[tuple[Path, int]]:
    """The root to change to, and the uid to take."""
    jails = paths.cache() / "jails"
    jails.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as held:
        with _locked(jails, fcntl.LOCK_EX):
            folder = _find_or_build(jails, program, readable)
            held.enter_context(_locked(folder, fcntl.LOCK_SH))
            os.utime(folder)
            uid = _claim_uid(jails / "uids", held)
            mirror = _mirror(folder)
            inside = mirror.make_way(scratch)
        held.enter_context(_lent(scratch, inside, uid))
        yield mirror.root, uid


@contextmanager
def _locked(folder: Path, how: int) -> Iterator[None]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, how)
        yield
    finally:
        os.close(descriptor)


def _claim_uid(claims: Path, held: ExitStack) -> int:
    for uid in UIDS:
        with suppress(KeyError):
            pwd.getpwuid(uid)
            continue
        (claim := claims / str(uid)).mkdir(parents=True, exist_ok=True)
        with suppress(BlockingIOError):
            held.enter_context(_locked(claim, fcntl.LOCK_EX | fcntl.LOCK_NB))
            return uid
    raise ToolError("too many proofs are being checked at once: no uid is free for another")


def _mirror(folder: Path) -> Mirror:
    return Mirror(folder, folder.parent / "copies")


def _is_usable(folder: Path) -> bool:
    """Devices that were made when an image was built need not work where it is run."""
    mirror = _mirror(folder)
    try:
        mirror.inside("/dev/urandom").open("rb").close()
    except OSError:
        return False
    return mirror.is_current()


def _find_or_build(jails: Path, program: str, readable: Sequence[str]) -> Path:
    name = f"jail-{digest(program, sorted(readable))}"
    for folder in jails.glob(f"{name}-*"):
        if _is_usable(folder):
            return folder
    (jails / "copies").mkdir(exist_ok=True)
    (folder := jails / f"{name}-{os.urandom(4).hex()}").mkdir()
    mirror = _mirror(folder)
    # By this the loader finds Lean's libraries, and Lake finds the `lean` that lies beside it.
    for name in ("/proc/self/exe", "/proc/0/exe"):
        mirror.make_way(name).symlink_to(program)
    _add_device(mirror.make_way("/dev/null"), Path("/dev/null"))
    _add_device(mirror.make_way("/dev/urandom"), Path("/dev/urandom"))
    mirror.build(readable)
    _tidy(jails, folder)
    return folder


def _add_device(path: Path, real: Path) -> None:
    try:
        os.mknod(path, stat.S_IFCHR, real.stat().st_rdev)
        path.open("rb").close()
        path.chmod(0o666)
    except OSError:  # Where devices are forbidden: Lean only reads these two, and reads little.
        path.unlink(missing_ok=True)
        with real.open("rb") as device:
            path.write_bytes(device.read(1 << 16))
        path.chmod(0o444)


def _tidy(jails: Path, new: Path) -> None:
    """A jail keeps deleted files on the disk, so those that are out of date go at once."""
    others = sorted(set(jails.glob("jail-*")) - {new}, key=lambda jail: -jail.stat().st_mtime)
    for rank, folder in enumerate(others, 1):
        with suppress(BlockingIOError), _locked(folder, fcntl.LOCK_EX | fcntl.LOCK_NB):
            if rank >= _KEPT_JAILS or not _is_usable(folder):
                _mirror(folder).remove()
    for copy in (jails / "copies").iterdir():
        if copy.stat().st_nlink == 1:
            copy.unlink()


@contextmanager
def _lent(scratch: Path, inside: Path, uid: int) -> Iterator[None]:
    """Moves the scratch folder into the jail and back. Meanwhile a link stands in its place."""
    if inside.exists():  # A run was killed, and its caller uses the name again.
        remove_scratch(inside)
    _move(scratch, inside)
    try:
        scratch.symlink_to(inside)
        inside.chmod(0o700)
        os.chown(inside, uid, uid)
        for entry in entries(scratch):
            # A file with a second name may be one of the libraries.
            if entry.is_dir(follow_symlinks=False) or os.lstat(entry).st_nlink == 1:
                os.lchown(entry, uid, uid)
        yield
    finally:
        os.chown(inside, os.getuid(), os.getgid())
        scratch.unlink(missing_ok=True)
        _move(inside, scratch)


def _move(source: Path, target: Path) -> None:
    try:
        source.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        # Unlike shutil, it copes with any depth, with pipes and with sparse files.
        done = subprocess.run(["/bin/mv", "-T", source, target], capture_output=True, check=False)
        if done.returncode:
            raise ToolError(os.fsdecode(done.stderr[:400]).strip()) from None
