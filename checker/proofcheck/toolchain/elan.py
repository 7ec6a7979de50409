"""Installing the pinned toolchain with elan."""

import shutil

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import lean, trusted

_STALL_SECONDS = 15


def executable() -> str | None:
    return shutil.which("elan") or shutil.which("elan", path=lean.elan_home() / "bin")


def install(progress: Progress) -> None:
    elan, home, name = executable(), lean.elan_home(), lean.pinned_name()
    if elan is None:
        raise ToolError("elan is not installed")
    unpacked = f"toolchains/*{name.rpartition(':')[2]}*"
    stalled = trusted.unless_growing(
        lambda: (home / "tmp", home / "downloads", *home.glob(unpacked)), _STALL_SECONDS
    )
    with progress.step(f"Installing {name} with elan (about 3 GB on disk)"):
        trusted.run(f"install {name}", [elan, "toolchain", "install", name], stalled=stalled)
