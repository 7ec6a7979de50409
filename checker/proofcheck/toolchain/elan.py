"""Installing the pinned toolchain with elan."""

import os
import shutil

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import lean, store, trusted

# Not a distribution's package: that of Ubuntu 22.04 is too old to download Lean.
HOW_TO_GET = "Install elan as https://lean-lang.org/install describes."
_STALL_SECONDS = 15


def executable() -> str | None:
    return shutil.which("elan") or shutil.which("elan", path=lean.elan_home() / "bin")


def install(progress: Progress) -> None:
    """elan works in a home of its own, and the toolchain is moved out once elan has finished. So
    wherever its version unpacks, we see it grow, and half a toolchain is never left to be found."""
    elan, name = executable(), lean.pinned_name()
    if elan is None:
        raise ToolError("elan is not installed")
    target = lean.elan_home() / "toolchains" / name.replace("/", "--").replace(":", "---")
    target.parent.mkdir(parents=True, exist_ok=True)
    # Beside the toolchains, to be on their disk, but not among them, where elan would list it.
    staging = target.parent.resolve().with_name("proofcheck-download")
    with store.locked(staging):
        if target.is_symlink() or lean.toolchain_at(target):
            return
        store.remove(staging)
        staging.mkdir()
        try:
            with progress.step(f"Installing {name} with elan (about 3 GB on disk)"):
                trusted.run(
                    f"install {name}",
                    [elan, "toolchain", "install", name],
                    env=os.environ | {"ELAN_HOME": str(staging)},
                    stalled=trusted.unless_growing(lambda: [staging], _STALL_SECONDS),
                )
            if not lean.toolchain_at(unpacked := staging / "toolchains" / target.name):
                raise ToolError(f"could not install {name}: what elan unpacked is incomplete")
            store.remove(target)
            unpacked.rename(target)
        finally:
            store.remove(staging)
