"""Folders and archives as one tree. An archive is read where it is, and no name in it is ever used
as a path, so nothing can be unpacked outside a folder."""

import gzip
import io
import os
import re
import stat
import tarfile
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, cast

from proofcheck.basics.errors import BadFile, FileTooLarge

_ARCHIVE = re.compile(r"\.(zip|tar|tgz|tar\.gz|tar\.xz|tar\.bz2|rar|7z)$", re.I)
_CLUTTER = re.compile(
    r"\..*|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*|.*~|__pycache__|venv|node_modules|lake-packages"
)
CLUTTER = "made by a system or a tool"
_DAMAGE = (
    *(OSError, EOFError, ValueError, RuntimeError, OverflowError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
)
_MEGABYTE = 1 << 20
_MOST_ARCHIVES_DEEP = 4
_LONGEST_PATH = 1000
_TOO_MANY = "it lists too many files"


@dataclass(slots=True, eq=False)
class Node:
    """A file or a folder. An archive is a file, which an `Unpacker` can list."""

    name: str
    # From the top of the download, through any archives.
    shown: str
    is_folder: bool = False
    modified: float = 0
    # Why it cannot be read.
    fault: str = ""
    # On disk, where it is and the folder that links must stay in, if any.
    path: str = ""
    fence: str = ""
    # In an archive.
    opener: Callable[[], Any] | None = None
    members: "list[Node] | None" = None
    archives_deep: int = 0

    @property
    def is_archive(self) -> bool:
        return not self.is_folder and bool(_ARCHIVE.search(self.name))

    @property
    def may_hold_files(self) -> bool:
        return self.is_folder or self.is_archive

    @property
    def is_clutter(self) -> bool:
        return bool(_CLUTTER.fullmatch(self.name))

    def open(self) -> IO[bytes]:
        if self.fault:
            raise BadFile(f"{self.shown} {self.fault}")
        return cast(IO[bytes], self.opener()) if self.opener else Path(self.path).open("rb")


def without_archive_ending(name: str) -> str:
    return _ARCHIVE.sub("", name)


def on_disk(path: str, shown: str, fence: str = "", *, is_link: bool = True) -> Node:
    name = unicodedata.normalize("NFC", shown.rpartition("/")[2])
    node = Node(name, shown, path=os.path.realpath(path) if is_link else path, fence=fence)
    try:
        if is_link and fence and not Path(node.path).is_relative_to(fence):
            node.fault = "is a link that leads out of the student's folder"
        else:
            status = os.stat(node.path)  # noqa: PTH116 (making Paths is the slow part)
            node.is_folder, node.modified = stat.S_ISDIR(status.st_mode), status.st_mtime
            if not (node.is_folder or stat.S_ISREG(status.st_mode)):
                node.fault = "is not an ordinary file"
    except OSError as error:
        node.fault = f"cannot be read: {error.strerror}"
    if node.fault and "." not in name:
        node.is_folder = True
    return node


class _Modest(io.BufferedReader):
    """zipfile reads an archive's whole list of files in one go, however long that is."""

    most = 0

    def read(self, size: int | None = -1) -> bytes:
        if size and size > self.most:
            raise ValueError(_TOO_MANY)
        return super().read(size)


class Unpacker(ExitStack):
    """Reads within limits, and keeps the archives that it opened until it is closed."""

    def __init__(self, megabytes: int = 500, files: int = 10_000) -> None:
        super().__init__()
        self._limits = f"{megabytes:,} MB in {files:,} files"
        self._bytes_left, self._files_left = megabytes * _MEGABYTE, files
        self._most_files = files

    def _spend(self, node: Node, size: int = 0, files: int = 0) -> None:
        self._bytes_left -= size
        self._files_left -= files
        if (size and self._bytes_left < 0) or (files and self._files_left < 0):
            raise FileTooLarge(f"{node.shown} goes past the limit of {self._limits}")

    def chunks(self, node: Node, size: int = _MEGABYTE) -> Iterator[bytes]:
        try:
            with node.open() as file:
                while chunk := file.read(size):
                    self._spend(node, len(chunk))
                    yield chunk
        except _DAMAGE as error:
            raise BadFile(f"{node.shown} cannot be read: {_cause(error)}") from None

    def children(self, node: Node) -> list[Node]:
        if node.fault:
            raise BadFile(f"{node.shown} {node.fault}")
        try:
            if not node.is_folder:
                found = self._unpack(node)
            else:
                found = self._list(node) if node.members is None else node.members
        except _DAMAGE as error:
            raise BadFile(f"{node.shown} cannot be opened: {_cause(error)}") from None
        self._spend(node, files=len(found))
        return sorted(found, key=lambda child: child.name)

    def _list(self, folder: Node) -> list[Node]:
        with os.scandir(folder.path) as entries:
            return [
                on_disk(one.path, _below(folder, one.name), folder.fence, is_link=one.is_symlink())
                for one in entries
            ]

    def _seekable(self, node: Node) -> IO[bytes]:
        if node.path and not node.opener:
            return self.enter_context(node.open())
        copy = self.enter_context(TemporaryFile())  # noqa: SIM115 (the stack closes it)
        copy.writelines(self.chunks(node))
        copy.seek(0)
        return copy

    def _unpack(self, node: Node) -> list[Node]:
        name, tree = node.name.lower(), _Tree(node, self._most_files)
        if node.archives_deep >= _MOST_ARCHIVES_DEEP:
            raise ValueError(f"it is more than {_MOST_ARCHIVES_DEEP} archives deep")
        if name.endswith((".rar", ".7z", ".xz", ".bz2")):
            raise ValueError("only zip, tar and tar.gz archives are read")
        file = self._seekable(node)
        if name.endswith((".tgz", ".gz")):
            file = self._seekable(Node(name, node.shown, opener=partial(gzip.open, file)))
        if name.endswith((".tgz", ".gz", ".tar")):
            self._list_tar(self.enter_context(tarfile.open(fileobj=file, mode="r:")), tree)  # noqa: SIM115
        else:
            modest = self.enter_context(_Modest(io.FileIO(file.fileno(), closefd=False)))
            modest.most = 2000 * self._most_files
            _list_zip(self.enter_context(zipfile.ZipFile(modest)), tree)
        return tree.top

    def _list_tar(self, archive: tarfile.TarFile, tree: "_Tree") -> None:
        for count, member in enumerate(archive):
            if count > 10 * self._most_files:
                raise ValueError(_TOO_MANY)
            if not member.isdir():
                fault = "" if member.isfile() else "is a link"
                tree.add(member.name, member.mtime, partial(archive.extractfile, member), fault)


def _list_zip(archive: zipfile.ZipFile, tree: "_Tree") -> None:
    for member in archive.infolist():
        name, fault = member.filename, ""
        if not member.flag_bits & 0x800:
            with suppress(UnicodeError):  # macOS writes UTF-8 without saying so.
                name = name.encode("cp437").decode()
        if stat.S_ISLNK(member.external_attr >> 16):
            fault = "is a link"
        elif member.flag_bits & 1:
            fault = "is locked with a password"
        elif member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # zipfile puts no bound on what the other methods expand to.
            fault = "is compressed by an unusual method"
        modified = time.mktime((*member.date_time, 0, 0, -1))
        tree.add(name, modified, partial(archive.open, member), fault)


class _Tree:
    """The folders that an archive's flat list of names stands for."""

    def __init__(self, archive: Node, room: int) -> None:
        self.top: list[Node] = []
        self._room = room
        self._root = Node("", archive.shown, members=self.top)
        self._deep = archive.archives_deep + 1
        self._folders: dict[str, Node] = {}

    def add(self, name: str, modified: float, opener: Callable[[], Any], fault: str) -> None:
        *parents, last = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
        if len(name) > _LONGEST_PATH:
            parents, last, fault = [], last[-200:], "has a path that is too long"
        elif ".." in (*parents, last):
            parents, last, fault = [], name[:200], "has a path that leads out of its archive"
        folder = self._root
        for part in (part for part in parents if part not in ("", ".")):
            if (shown := _below(folder, part)) not in self._folders:
                self._folders[shown] = self._put(folder, Node(part, shown, True, members=[]))
            folder = self._folders[shown]
            if folder.is_clutter:
                return
        if last:
            shown = _below(folder, last)
            self._put(folder, Node(last, shown, False, modified, fault, opener=opener))

    def _put(self, folder: Node, node: Node) -> Node:
        if (room := self._room - 1) < 0:
            raise ValueError(_TOO_MANY)
        self._room, node.archives_deep = room, self._deep
        assert folder.members is not None
        folder.members.append(node)
        return node


def _below(folder: Node, name: str) -> str:
    return f"{folder.shown}/{name}" if folder.shown else name


def _cause(error: Exception) -> str:
    if isinstance(error, zipfile.BadZipFile | tarfile.TarError | zlib.error | EOFError):
        return "the archive is damaged or incomplete"
    return getattr(error, "strerror", None) or str(error)
