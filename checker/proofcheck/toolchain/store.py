"""Folders of trusted build products, each made once and then sealed.

A seal lists the folder's files and is written last, so an interrupted build is simply not sealed.
Sealed files all carry one old modification time, which any later write gives away. What a failing
disk does shows only in their checksums, which take too long to compare at every use.
"""

import fcntl
import json
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from functools import lru_cache
from pathlib import Path
from threading import Event

from proofcheck.basics.errors import Cancelled

_SEAL = "seal.json"
_SEALED_AT = 1_000_000_000
_RETRY_SECONDS = 0.02

# A build inherits these, so that one which outlives a killed run still keeps the next run out.
held_locks: ContextVar[tuple[int, ...]] = ContextVar("held_locks", default=())


@contextmanager
def locked(folder: Path, cancel: Event | None = None) -> Iterator[None]:
    """Keeps other threads and processes from building `folder`. `cancel` ends the wait for them."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        while True:
            with suppress(BlockingIOError):
                fcntl.flock(lock, fcntl.LOCK_EX | (fcntl.LOCK_NB if cancel else 0))
                break
            if cancel and cancel.wait(_RETRY_SECONDS):
                raise Cancelled
        outer = held_locks.set((*held_locks.get(), lock.fileno()))
        try:
            yield
        finally:
            held_locks.reset(outer)


def _read_seal(folder: Path) -> dict[str, tuple[int, int]]:
    """The size and the checksum of each file, or nothing if there is no whole seal."""
    try:
        listed = json.loads((folder / _SEAL).read_bytes())
        return {name: (int(size), int(checksum)) for name, (size, checksum) in listed.items()}
    except (OSError, ValueError, TypeError, AttributeError):
        return {}


def _checksum(path: Path) -> int:
    """A run of failing checks reads a file again only after a write to it, or after a minute."""
    return _read_checksum(path, path.stat().st_ctime_ns, int(time.monotonic() / 60))


@lru_cache(maxsize=512)
def _read_checksum(path: Path, _changed: int, _minute: int) -> int:
    from zlib_ng import zlib_ng  # Its checksum is zlib's, and several times as fast.

    checksum, buffer = 0, memoryview(bytearray(1 << 18))
    with path.open("rb", buffering=0) as file:
        while count := file.readinto(buffer):
            checksum = zlib_ng.crc32(buffer[:count], checksum)
    return checksum


def is_sealed(folder: Path) -> bool:
    seal = _read_seal(folder)
    try:
        # Every check asks this several times, and making Paths is the slow part.
        stats = [os.stat(f"{folder}/{name}") for name in seal]  # noqa: PTH116
    except OSError:
        return False
    found = [(stat.st_size, stat.st_mtime) for stat in stats]
    return bool(seal) and found == [(size, _SEALED_AT) for size, _ in seal.values()]


def discard_if_damaged(folder: Path) -> bool:
    """Reads every byte. A damaged folder is made again at its next use."""
    with suppress(OSError):
        if all(_checksum(folder / name) == kept for name, (_, kept) in _read_seal(folder).items()):
            return False
    (folder / _SEAL).unlink(missing_ok=True)
    return True


def discard_all_damaged(cache: Path) -> None:
    for seal in [*cache.glob(f"*/*/{_SEAL}"), *cache.glob(f"*/*/*/{_SEAL}")]:
        discard_if_damaged(seal.parent)


def backdate(folder: Path) -> list[Path]:
    """Gives the files their sealed time, and returns them."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    for path in files:
        os.utime(path, (_SEALED_AT, _SEALED_AT))
    return files


def ensure(
    folder: Path,
    build: Callable[[Path], None],
    kept_bytes: int | None = None,
    cancel: Event | None = None,
) -> Path:
    """`folder`, built afresh unless it is sealed. It and its siblings stay within `kept_bytes`."""
    if not is_sealed(folder):
        with locked(folder, cancel):
            if not is_sealed(folder):
                remove(folder)
                folder.mkdir()
                build(folder)
                seal = {
                    str(file.relative_to(folder)): (file.stat().st_size, _checksum(file))
                    for file in backdate(folder)
                }
                (folder / _SEAL).write_text(json.dumps(seal))
        if kept_bytes:
            _keep_recent(folder.parent, kept_bytes)
    elif kept_bytes:
        with suppress(OSError):
            os.utime(folder)
    return folder


def unseal_if_older(folder: Path, moment: float) -> None:
    with suppress(FileNotFoundError):
        if (folder / _SEAL).stat().st_mtime < moment:
            (folder / _SEAL).unlink()


def remove(folder: Path) -> None:
    import shutil

    (folder / _SEAL).unlink(missing_ok=True)
    with suppress(FileNotFoundError):
        shutil.rmtree(folder)


def _keep_recent(parent: Path, most_bytes: int) -> None:
    """Removes the folders that were used longest ago, but not the two that one check may need."""
    with suppress(FileNotFoundError):  # Another run is tidying too.
        sealed = [seal.parent for seal in parent.glob(f"*/{_SEAL}")]
        total = 0
        for rank, folder in enumerate(sorted(sealed, key=lambda one: -one.stat().st_mtime_ns)):
            total += sum(file.stat().st_size for file in folder.rglob("*") if file.is_file())
            if total > most_bytes and rank >= 2:
                remove(folder)
