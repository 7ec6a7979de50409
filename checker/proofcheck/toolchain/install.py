"""Getting a toolchain: one that is there, else elan's, else conda-forge's."""

import time

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import lean, store
from proofcheck.toolchain.lean import Toolchain

_UPGRADE_EVERY_SECONDS = 7 * 24 * 3600


def _upgrade_is_due() -> bool:
    try:
        tried = (paths.home() / "upgrade-tried").stat().st_mtime
    except OSError:
        return True
    return time.time() - tried > _UPGRADE_EVERY_SECONDS


def newest_toolchain(progress: Progress, *, mend: bool = False) -> Toolchain:
    """Installs one if need be. With a release older than the pin, which has known kernel bugs, it
    asks elan for the pin once a week. `mend` asks now, and replaces a damaged installation."""
    found = lean.installed()
    if found and not mend and (_is_current(found) or not _upgrade_is_due()):
        return found[0]

    from proofcheck.toolchain import conda, elan

    with store.locked(lean.conda_prefix()):
        if mend and conda.is_damaged():
            lean.conda_marker().unlink(missing_ok=True)
        found = lean.installed()
        if not _is_current(found) and (mend or not found or _upgrade_is_due()):
            try:
                if elan.executable():
                    elan.install(progress)
            except ToolError:
                command = f"elan toolchain install {lean.pinned_name()}"
                progress.say(f"That failed (`{command}` shows why), so another Lean is used.")
            (paths.home() / "upgrade-tried").touch()
        if not lean.installed():
            conda.install(progress)
        return lean.installed()[0]


def _is_current(found: list[Toolchain]) -> bool:
    return bool(found) and found[0].version >= lean.pinned_version()
