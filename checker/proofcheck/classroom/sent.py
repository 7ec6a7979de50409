"""One student's files, out of all their folders and archives, and which version is the newest."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from proofcheck.basics.errors import BadFile
from proofcheck.basics.files import BOM, MAX_FILE_BYTES, student_text
from proofcheck.classroom.files import CLUTTER, Node, Unpacker
from proofcheck.classroom.students import Upload

_MOST_LEVELS = 32
# Copying, cloning or unpacking gives files times that are close together and mean nothing.
_CLEARLY_LATER_SECONDS = 60
# More versions than this are rather the work of several students.
_MOST_VERSIONS = 5


@dataclass(eq=False)
class SentFile:
    node: Node
    # Within the student's work, under the names that the student gave.
    path: str
    order: int
    # When it was changed, and then each archive that it is in, from the inside out.
    times: tuple[float, ...]
    unpacker: Unpacker = field(repr=False)
    # What became of it.
    is_used: bool = False
    remark: str = "no part of this set"

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def folder(self) -> str:
        return self.path.removesuffix(self.name)

    @cached_property
    def _content(self) -> str | BadFile:
        try:
            data = next(self.unpacker.chunks(self.node, MAX_FILE_BYTES + 1), b"")
            return student_text(data, self.path)
        except BadFile as fault:
            return fault

    @property
    def text(self) -> str:
        """Empty if `fault` says why."""
        return self._content if isinstance(self._content, str) else ""

    @property
    def fault(self) -> str:
        return "" if isinstance(self._content, str) else self._content.message

    @cached_property
    def words(self) -> list[str]:
        return self.text.removeprefix(BOM).split()

    @cached_property
    def checksum(self) -> str:
        total = hashlib.sha256()
        try:
            for chunk in self.unpacker.chunks(self.node):
                total.update(chunk)
        except BadFile:
            return self.node.shown
        return total.hexdigest()

    def use(self, role: str) -> None:
        self.is_used, self.remark = True, role


class Sent:
    def __init__(self, uploads: Sequence[Upload], unpacker: Unpacker) -> None:
        self._unpacker = unpacker
        self._seen: set[str] = set()
        self.files: list[SentFile] = []
        # Folders and archives that could not be opened, with the cause as their remark.
        self.closed: list[SentFile] = []
        self.clutter: list[SentFile] = []
        for upload in uploads:
            node = replace(upload.node, fence=upload.node.path)
            path = upload.name or ("" if node.may_hold_files else node.name)
            self._walk(SentFile(node, path, upload.order, (node.modified,), unpacker), 0)

    def __iter__(self) -> Iterator[SentFile]:
        return iter((*self.files, *self.closed, *self.clutter))

    def _walk(self, file: SentFile, depth: int) -> None:
        node = file.node
        if depth and node.is_clutter and not node.fault:
            file.remark = CLUTTER
            self.clutter.append(file)
        elif not node.may_hold_files:
            file.remark = node.fault or file.remark
            self.files.append(file)
        elif node.path and node.path in self._seen and not node.fault:
            file.remark = "a link to a folder that was read"
            self.clutter.append(file)
        else:
            self._seen.add(node.path)
            self._open(file, depth)

    def _open(self, folder: SentFile, depth: int) -> None:
        try:
            if depth > _MOST_LEVELS:
                raise BadFile(f"{folder.node.shown} is more than {_MOST_LEVELS} folders deep")
            children = self._unpacker.children(folder.node)
        except BadFile as fault:
            folder.remark = fault.message
            (self.clutter if folder.node.is_clutter else self.closed).append(folder)
            return
        outer = folder.times[1:] if folder.node.is_folder else folder.times
        for child in children:
            path, times = f"{folder.path}/{child.name}".lstrip("/"), (child.modified, *outer)
            self._walk(SentFile(child, path, folder.order, times, self._unpacker), depth + 1)


def newest(files: Sequence[SentFile]) -> SentFile | None:
    """None if they differ, and neither the service nor their times tell which is the latest."""
    order = max(file.order for file in files)
    left = [file for file in files if file.order == order]
    if _versions(left) > _MOST_VERSIONS:
        return None
    for level in range(max(len(file.times) for file in left)):
        times = [file.times[min(level, len(file.times) - 1)] for file in left]
        latest = max(times) - _CLEARLY_LATER_SECONDS
        left = [file for file, time in zip(left, times, strict=True) if time > latest]
    return min(left, key=lambda file: len(file.path)) if _versions(left) == 1 else None


def _versions(files: Sequence[SentFile]) -> int:
    return len({file.fault or file.text.removeprefix(BOM).rstrip() for file in files})
