"""Mathlib by the usual route: elan's toolchain, the pinned commit, and `lake exe cache get`."""

import shutil

from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest, stamps, write_whole
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import elan, lean, mathlib, store, trusted
from proofcheck.toolchain.lean import Toolchain

# With these, git gives up on a dead connection and never asks for a password.
_IMPATIENT_GIT = {
    "GIT_HTTP_LOW_SPEED_LIMIT": "1000",
    "GIT_HTTP_LOW_SPEED_TIME": "15",
    "GIT_TERMINAL_PROMPT": "0",
}
_STALL_SECONDS = 30
_RETRY = "Then run `proofcheck setup --mathlib` again. The core track works without Mathlib."


def _official_toolchain(progress: Progress) -> Toolchain:
    """Mathlib's prebuilt files are made by, and for, the build of Lean that elan installs."""

    def find() -> Toolchain | None:
        folders = {path.resolve() for path in lean.elan_home().glob("toolchains/*")}
        pinned = [t for t in lean.installed() if t.version == lean.pinned_version()]
        return next((t for t in pinned if t.prefix in folders), None)

    if elan.executable() is None:
        raise ToolError(f"Mathlib's prebuilt files need elan's Lean. {elan.HOW_TO_GET} {_RETRY}")
    if missing := " and ".join(name for name in ("git", "curl") if not shutil.which(name)):
        raise ToolError(f"Mathlib is downloaded with git and curl. Install {missing}. {_RETRY}")
    if find() is None:
        elan.install(progress)
    if (found := find()) is None:
        raise ToolError(f"elan's {lean.pinned_name()} is incomplete. Uninstall it. {_RETRY}")
    return found


def _state(revision: str) -> str:
    """Changes with the pin, and with any built file."""
    libraries = mathlib.Mathlib(mathlib.own_checkout()).libraries
    built = sorted(file for library in libraries for file in library.rglob("*.olean*"))
    return digest(revision, stamps(file for file in built if file.suffix != ".hash"))


def download(progress: Progress) -> None:
    """Every step can be run again, so an interrupted download goes on where it stopped."""
    root, marker = mathlib.own_checkout(), mathlib.download_marker()
    pin = next(package for package in mathlib.pinned_packages() if package["name"] == "mathlib")
    progress.say(f"Mathlib {pin['inputRev']} and its Lean take about 10 GB on disk.")

    def git(*words: str) -> None:
        stalled = trusted.unless_growing(lambda: [root / ".git"], _STALL_SECONDS)
        trusted.run("download Mathlib", ["git", *words], cwd=root, env=env, stalled=stalled)

    try:
        official = _official_toolchain(progress)
        env = official.environment() | _IMPATIENT_GIT
        checkout = ("checkout", "--quiet", "--force", "--detach", pin["rev"])
        with store.locked(root):
            # `cache get` would fetch every archive that it no longer has, although it is unpacked.
            if marker.exists() and marker.read_text() == _state(pin["rev"]):
                git(*checkout)
                return
            with progress.step(f"Downloading Mathlib into {root}"):
                root.mkdir(exist_ok=True)
                git("init", "--quiet")
                # The cache tool picks its server by this remote.
                git("config", "remote.origin.url", pin["url"])
                git("fetch", "--quiet", "--depth=1", "origin", pin["rev"])
                git(*checkout)
                command = [str(official.lake), "exe", "cache", "get"]
                trusted.run("download Mathlib", command, cwd=root, env=env)
            # `cache get` can exit with 0 although files were not on the server.
            mathlib.Mathlib(root).require("Mathlib")
            write_whole(marker, _state(pin["rev"]))
    except trusted.CommandFailed as error:
        raise ToolError(f"{error}\nCheck the network and the free disk space. {_RETRY}") from None
