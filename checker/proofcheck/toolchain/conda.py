"""Installing conda-forge's build of Lean, with its C compiler, through py-rattler."""

import asyncio
import json
import os
import sysconfig
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import elan, lean, store

_CHANNEL = "conda-forge"


def is_damaged() -> bool:
    """Whether a file that the packages list has gone."""
    prefix = lean.conda_prefix()
    try:
        return not all(
            (prefix / name).exists() or (prefix / name).is_symlink()
            for record in prefix.glob("conda-meta/*.json")
            for name in json.loads(record.read_bytes())["files"]
        )
    except ValueError:
        return True


async def _install(progress: Progress) -> None:
    import rattler

    downloads = paths.home() / "downloads"
    major, minor, _ = lean.pinned_version()
    records = await rattler.solve(
        [_CHANNEL],
        [f"lean4 {major}.{minor}.*"],
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
    )
    megabytes = sum(record.size or 0 for record in records) // 10**6
    progress.say(f"Downloading Lean from conda-forge ({megabytes} MB)")
    await rattler.install(
        records,
        lean.conda_prefix(),
        cache_dir=downloads / "packages",
        execute_link_scripts=False,
        show_progress=progress.has_terminal,
    )
    store.remove(downloads)


def install(progress: Progress) -> None:
    """In place, because a conda prefix cannot be moved. The caller holds the lock."""
    from rattler.exceptions import SolverError

    if set(",:") & set(str(lean.conda_prefix())):
        raise ToolError(
            "Lean cannot be installed under a path with , or : in it. Set PROOFCHECK_HOME."
        )
    lean.conda_marker().unlink(missing_ok=True)
    store.remove(lean.conda_prefix())
    try:
        asyncio.run(_install(progress))
    except SolverError:
        with_elan = f"Run `elan toolchain install {lean.pinned_name()}`."
        raise ToolError(
            f"conda-forge has no Lean for this machine ({sysconfig.get_platform()}), so it has to "
            f"come from elan. {with_elan if elan.executable() else elan.HOW_TO_GET} "
            "Then run `proofcheck setup`."
        ) from None
    except Exception as error:  # Rattler's errors have no common base.
        raise ToolError(
            f"could not install Lean from conda-forge: {error}\nLean is needed to check proofs. "
            "Check the network and the free disk space (5 GB), then run `proofcheck setup`."
        ) from None
    escape_compiler_specs(lean.conda_prefix())
    lean.conda_marker().touch()


def escape_compiler_specs(prefix: Path) -> None:
    """The folder is written into them unquoted, and may have a space in it."""
    plain = os.fsencode(prefix)
    for specs in prefix.glob("lib/gcc/*/*/*specs"):
        specs.write_bytes(specs.read_bytes().replace(plain, plain.replace(b" ", b"\\ ")))
