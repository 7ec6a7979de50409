"""Installing the pinned toolchain with elan."""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from proofcheck.errors import ToolError
from proofcheck.lean import toolchain, trusted
from proofcheck.progress import Progress

_STALL_SECONDS = 15


def executable() -> str | None:
    return shutil.which("elan") or shutil.which("elan", path=toolchain.elan_home() / "bin")


def _bytes_arrived() -> int:
    """The size of what elan is downloading or unpacking."""
    home = toolchain.elan_home()
    version = toolchain.pinned_name().rpartition(":")[2]
    total = 0
    for top in (home / "tmp", home / "downloads", *home.glob(f"toolchains/*{version}*")):
        for folder, _, names in os.walk(top):
            with suppress(FileNotFoundError):
                total += sum(Path(folder, name).lstat().st_size for name in names)
    return total


def install(progress: Progress) -> None:
    """Gives up once nothing has arrived for a while, as elan can wait for ever when offline."""
    elan = executable()
    if elan is None:
        raise ToolError("elan is not installed")
    size, changed = _bytes_arrived(), time.monotonic()

    def stalled() -> bool:
        nonlocal size, changed
        if (now := _bytes_arrived()) != size:
            size, changed = now, time.monotonic()
        return time.monotonic() - changed > _STALL_SECONDS

    name = toolchain.pinned_name()
    with progress.step(f"Installing {name} with elan (about 3 GB on disk)"):
        trusted.run(f"install {name}", [elan, "toolchain", "install", name], stalled=stalled)
