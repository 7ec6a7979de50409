"""Files and folders shown again under another root, as hard links, for want of the right to mount.

A file that cannot be linked, or whose mode is wrong for a stranger, is copied once for all mirrors.
"""

import json
import os
import shutil
import stat
import subprocess
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from proofcheck.basics.files import digest
from proofcheck.sandbox.scratch import is_scratch

# A folder that changed this lately could change again and keep its time.
_SETTLED_SECONDS = 2


@dataclass
class _Sources:
    """What to look at to tell that a mirror is out of date."""

    # By the time of their last change, in the whole seconds that a container's image keeps.
    folders: dict[str, int | None] = field(default_factory=dict)
    lone_files: list[str] = field(default_factory=list)
    copied: dict[str, str] = field(default_factory=dict)


def _version(file: str) -> str:
    found = Path(file).stat()
    return digest(file, found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)


def _outermost(paths: Iterable[str]) -> list[Path]:
    """A path inside another is shown by that one, unless a link leads out of it."""
    given = {Path(os.path.normpath(path)) for path in paths}
    given |= {path.resolve() for path in given if not given.isdisjoint(path.parents)}
    return sorted(path for path in given if given.isdisjoint(path.parents))


class Mirror:
    def __init__(self, folder: Path, copies: Path) -> None:
        self.root = folder / "root"
        self._record = folder / "sources.json"
        self._copies = copies

    def inside(self, path: str | Path) -> Path:
        return Path(f"{self.root}{path}")

    def make_way(self, path: str | Path) -> Path:
        """The place of `path`, in folders that can be passed through but not listed."""
        for parent in map(self.inside, reversed(Path(path).parents)):
            with suppress(FileExistsError):
                parent.mkdir()
                parent.chmod(0o711)
        return self.inside(path)

    def build(self, paths: Iterable[str]) -> None:
        sources, folders = _Sources(), []
        for path in _outermost(paths):
            self.make_way(path)
            if path.is_dir():
                folders.append(str(path))
            elif path.is_file():
                sources.lone_files.append(str(path))
                self._add_file(str(path), os.path.realpath(path), sources)
        while folders:
            folder = folders.pop()
            changed = int(Path(folder).stat().st_mtime)
            sources.folders[folder] = changed if changed < time.time() - _SETTLED_SECONDS else None
            self.inside(folder).mkdir()
            self.inside(folder).chmod(0o755)
            for entry in self._listing(folder).values():
                if entry.is_symlink():
                    self.inside(entry.path).symlink_to(Path(entry).readlink())
                elif entry.is_dir():
                    folders.append(entry.path)
                else:
                    self._add_file(entry.path, entry.path, sources)
        self._record.write_text(json.dumps(asdict(sources)))

    def _listing(self, folder: str | Path) -> dict[str, os.DirEntry[str]]:
        mirrors = str(self._copies.parent)
        with os.scandir(folder) as found:
            return {
                entry.name: entry
                for entry in found
                if entry.is_symlink() or entry.is_dir() or entry.is_file()
                if entry.path != mirrors and not is_scratch(entry.name)
            }

    def _add_file(self, path: str, real: str, sources: _Sources) -> None:
        # Making Paths is the slow part, and Mathlib has a hundred thousand files.
        target, mode = f"{self.root}{path}", os.stat(real).st_mode  # noqa: PTH116
        wanted = stat.S_IROTH | (stat.S_IXOTH if mode & stat.S_IXUSR else 0)
        if mode & (wanted | stat.S_IWOTH) == wanted:
            with suppress(OSError):
                os.link(real, target)
                return
        sources.copied[path] = _version(path)
        if not (copy := self._copies / sources.copied[path]).exists():
            draft = Path(shutil.copy2(real, self._copies / "draft"))
            draft.chmod(0o555 if mode & stat.S_IXUSR else 0o444)
            draft.rename(copy)
        os.link(copy, target)

    def is_current(self) -> bool:
        try:
            sources = _Sources(**json.loads(self._record.read_bytes()))
            return (
                all(_version(file) == version for file, version in sources.copied.items())
                and all(self._shows(Path(file), sources) for file in sources.lone_files)
                and all(
                    int(os.stat(folder).st_mtime) == changed  # noqa: PTH116
                    or self._shows_all_in(folder, sources)
                    for folder, changed in sources.folders.items()
                )
            )
        except (OSError, ValueError, TypeError):
            return False

    def _shows(self, file: Path, sources: _Sources) -> bool:
        return str(file) in sources.copied or file.samefile(self.inside(file))

    def _shows_all_in(self, folder: str, sources: _Sources) -> bool:
        def is_shown(path: Path) -> bool:
            if path.is_symlink():
                return path.readlink() == self.inside(path).readlink()
            return str(path) in sources.folders if path.is_dir() else self._shows(path, sources)

        names = self._listing(folder).keys()
        return names == self._listing(self.inside(folder)).keys() and all(
            is_shown(Path(folder, name)) for name in names
        )

    def remove(self) -> None:
        self._record.unlink(missing_ok=True)
        # Not remove_scratch: its chmod would reach the linked files.
        subprocess.run(["/bin/rm", "-rf", self._record.parent], capture_output=True, check=False)
