"""The Lean toolchains that are on this machine."""

import os
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import digest, stamps
from proofcheck.basics.memory import Memory

_ESSENTIALS = ("bin/lean", "bin/lake", "lib/lean/Init.olean", "lib/lean/Lean.olean")
# After "olean", two format bytes and the version. conda-forge's Lean does not compare it itself.
_COMMIT_IN_OLEAN = slice(40, 80)
# conda-forge's Lean allocates with glibc, whose defaults give memory back far too eagerly for it.
ALLOCATOR = (
    "glibc.malloc.tcache_count=4000:glibc.malloc.mxfast=0:glibc.malloc.top_pad=16777216"
    ":glibc.malloc.trim_threshold=268435456"
)


def pinned_name() -> str:
    """Such as leanprover/lean4:v4.33.1."""
    return (paths.PROJECT / "lean-toolchain").read_text(encoding="utf-8").strip()


def pinned_version() -> tuple[int, ...]:
    return tuple(map(int, pinned_name().rpartition(":v")[2].split(".")))


def elan_home() -> Path:
    return Path(os.environ.get("ELAN_HOME") or "~/.elan").expanduser()


def conda_prefix() -> Path:
    return paths.home() / "lean"


def conda_marker() -> Path:
    """Written when the installation from conda-forge is complete."""
    return conda_prefix() / "installed"


@dataclass(frozen=True)
class Toolchain:
    prefix: Path
    version: tuple[int, ...]

    @property
    def name(self) -> str:
        return ".".join(map(str, self.version))

    @property
    def lean(self) -> Path:
        return self.prefix / "bin/lean"

    @property
    def lake(self) -> Path:
        return self.prefix / "bin/lake"

    @property
    def library(self) -> Path:
        return self.prefix / "lib/lean"

    @property
    def identity(self) -> str:
        return digest(self.version, stamps(self.prefix / name for name in _ESSENTIALS))

    @cached_property
    def _commit(self) -> str:
        """Lean's own library does not tell: an earlier stage of its build wrote that."""
        memory = Memory()
        if (commit := memory.recall(self.identity)) is None:
            from proofcheck.toolchain import trusted

            commit = trusted.run(f"run {self.lean}", [self.lean, "--githash"]).strip()
            memory.remember(self.identity, commit)
        return str(commit)

    def built(self, olean: Path) -> bool:
        with olean.open("rb") as file:
            return file.read(_COMMIT_IN_OLEAN.stop)[_COMMIT_IN_OLEAN] == self._commit.encode()

    def environment(self) -> dict[str, str]:
        """For trusted builds: the caller's, with this toolchain and its compiler first."""
        kept = {k: v for k, v in os.environ.items() if not re.match("LEAN|LAKE|CC$", k)}
        return kept | {"PATH": f"{self.prefix / 'bin'}{os.pathsep}{kept.get('PATH', os.defpath)}"}


def toolchain_at(prefix: Path) -> Toolchain | None:
    if prefix.suffix == ".tmp":  # elan is unpacking into it, or was when it stopped.
        return None
    try:
        header = (prefix / "include/lean/version.h").read_bytes()
    except OSError:
        return None
    # A release candidate has a suffix, and does not match.
    found = re.search(rb'LEAN_VERSION_STRING "(\d+)\.(\d+)\.(\d+)"', header)
    if not found or not all((prefix / name).is_file() for name in _ESSENTIALS):
        return None
    if prefix == conda_prefix().resolve() and not conda_marker().exists():
        return None
    version = tuple(map(int, found.groups()))
    return Toolchain(prefix, version) if version[:2] == pinned_version()[:2] else None


def installed() -> list[Toolchain]:
    """Those of the pinned series, the newest first."""
    on_path = [Path(folder, "lean") for folder in os.get_exec_path() if Path(folder).is_absolute()]
    prefixes = [
        *sorted(elan_home().glob("toolchains/*")),
        conda_prefix(),
        *(lean.resolve().parent.parent for lean in on_path if os.access(lean, os.X_OK)),
    ]
    found = filter(None, map(toolchain_at, dict.fromkeys(path.resolve() for path in prefixes)))
    return sorted(found, key=lambda toolchain: toolchain.version, reverse=True)
