"""Where the tool's own files are."""

import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
BUNDLED_SETS = PACKAGE / "sets"
# The Lake project: inside the package in a wheel, at the top of the repository in a checkout.
PROJECT = PACKAGE / "project" if (PACKAGE / "project").is_dir() else PACKAGE.parents[1]


def home() -> Path:
    """The folder of the toolchain, the caches and the self-grades."""
    if chosen := os.environ.get("PROOFCHECK_HOME"):
        return Path(chosen).expanduser().resolve()
    data = os.environ.get("XDG_DATA_HOME") or "~/.local/share"
    return Path(data).expanduser().resolve() / "proofcheck"


def cache() -> Path:
    """The part of the home folder that is made again when it is missing."""
    return (home() / "cache").resolve()
