"""The one folder that a confined process may write to."""

import os
import re
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def make_scratch(parent: Path | None = None) -> Path:
    name = f"proofcheck-{os.urandom(8).hex()}"
    scratch = Path(parent or os.environ.get("TMPDIR") or "/tmp").resolve() / name
    scratch.mkdir(mode=0o700)
    return scratch


def remove_scratch(scratch: Path) -> None:
    try:
        scratch.rmdir()
    except OSError:
        # Unlike shutil, these cope with folders of any depth and any mode.
        for command in (["chmod", "-R", "u+rwx"], ["rm", "-rf"]):
            subprocess.run([*command, scratch], capture_output=True, check=False)


def is_scratch(name: str) -> bool:
    return re.fullmatch("proofcheck-[0-9a-f]{16}", name) is not None


def entries(scratch: Path) -> Iterator[os.DirEntry[str]]:
    """All that is in it, at any depth, without following a link."""
    folders = [str(scratch)]
    while folders:
        with suppress(FileNotFoundError), os.scandir(folders.pop()) as found:
            for entry in found:
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                yield entry
