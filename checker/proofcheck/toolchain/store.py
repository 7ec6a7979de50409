"""Folders of trusted build products, each made once and then sealed.

A seal lists the folder's files and is written last, so an interrupted build is simply not sealed.
Sealed files all carry one old modification time, which any later write gives away.
"""

import fcntl
import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_SEAL = "seal.json"
_SEALED_AT = 1_000_000_000

# A build inherits these, so that one which outlives a killed run still keeps the next run out.
held_locks: ContextVar[tuple[int, ...]] = ContextVar("held_locks", default=())


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keeps other threads and processes from building `folder`."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    with folder.with_name(f"{folder.name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        outer = held_locks.set((*held_locks.get(), lock.fileno()))
        try:
            yield
        finally:
            held_locks.reset(outer)


def is_sealed(folder: Path) -> bool:
    try:
        sizes = json.loads((folder / _SEAL).read_bytes())
        stats = {name: (folder / name).stat() for name in sizes}
        return bool(sizes) and all(
            (stat.st_size, stat.st_mtime) == (sizes[name], _SEALED_AT)
            for name, stat in stats.items()
        )
    except (OSError, ValueError, TypeError):
        return False


def backdate(folder: Path) -> dict[str, int]:
    """Gives the files their sealed time, and returns their sizes."""
    files = [path for path in folder.rglob("*") if path.is_file()]
    for path in files:
        os.utime(path, (_SEALED_AT, _SEALED_AT))
    return {str(path.relative_to(folder)): path.stat().st_size for path in files}


def ensure(folder: Path, build: Callable[[Path], None]) -> Path:
    """`folder`, built afresh unless it is sealed and intact."""
    if not is_sealed(folder):
        with locked(folder):
            if not is_sealed(folder):
                remove(folder)
                folder.mkdir()
                build(folder)
                (folder / _SEAL).write_text(json.dumps(backdate(folder)))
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


def mark_used(folder: Path) -> None:
    with suppress(OSError):
        os.utime(folder)


def keep_recent(parent: Path, count: int) -> None:
    """Removes all but the `count` most recently used folders of `parent`."""
    with suppress(FileNotFoundError):  # Another run is tidying too.
        sealed = [seal.parent for seal in parent.glob(f"*/{_SEAL}")]
        for folder in sorted(sealed, key=lambda folder: -folder.stat().st_mtime)[count:]:
            remove(folder)
