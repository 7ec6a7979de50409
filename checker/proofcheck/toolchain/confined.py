"""Lean and the judge as confined commands, for a student's file or for a course's library."""

import os
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.sandbox import mechanisms
from proofcheck.sandbox.limits import LimitExceeded, Limits
from proofcheck.sandbox.process import Command, Died, Process
from proofcheck.sandbox.scratch import make_scratch, remove_scratch
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.lean import ALLOCATOR

# A student's limits are not the library's. These only end a build that has run away.
_FOR_A_BUILD = Limits(seconds=3600, megabytes=32 << 10, scratch_megabytes=8 << 10)


def command(
    installation: Installation,
    arguments: Sequence[str | Path],
    reads: Sequence[Path],
    limits: Limits,
    **env: str,
) -> Command:
    readable = [*installation.programs(), *reads]
    return Command(
        tuple(map(str, arguments)),
        (("GLIBC_TUNABLES", ALLOCATOR), ("LEAN_BACKTRACE", "0"), *env.items()),
        tuple(dict.fromkeys(readable)),
        mechanisms.choose(),
        limits,
    )


def search_path(folders: Sequence[Path]) -> str:
    return os.pathsep.join(map(str, folders))


def build(
    installation: Installation,
    arguments: Sequence[str | Path],
    request: object,
    library: Path,
    into: Path,
) -> None:
    """Runs a build that may read `library` and the installation's, and moves the files that it
    makes into the folder `into`. With a `request` it is the judge. Raises `Died` if it fails."""
    folders = [library / "lib", *installation.libraries]
    reads = [library, *installation.libraries, installation.toolchain.lean]
    confined = command(installation, arguments, reads, _FOR_A_BUILD, LEAN_PATH=search_path(folders))
    scratch = make_scratch(into.parent)
    try:
        with closing(Process(confined, scratch)) as process:
            if request is not None:
                process.ask(request, installation.stopped, last=True)
            elif (ended := process.finish(installation.stopped))[0]:
                raise Died(*ended)
        for made in scratch.iterdir():
            # A link would show a file that the build was not allowed to read.
            if made.is_file() and not made.is_symlink() and not (into / made.name).exists():
                made.rename(into / made.name)
    except LimitExceeded as limit:
        raise ToolError(f"building the library went past {limit}") from None
    finally:
        remove_scratch(scratch)
