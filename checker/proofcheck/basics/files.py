"""Reading students' files within limits, and writing files whole or not at all."""

import hashlib
import io
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from proofcheck.basics.errors import BadFile, FileTooLarge

MAX_FILE_BYTES = 1 << 20
BOM = "\ufeff"


def with_line_feeds(text: str, name: str) -> str:
    """To Lean a lone CR ends no line, and so no comment, unless the file has no other line ends."""
    if name.lower().endswith(".lean") and "\n" in text:
        return text.replace("\r\n", "\n")
    return io.StringIO(text, newline=None).read()


def read_student_text(path: Path, shown: str) -> str:
    try:
        with path.open("rb") as file:
            return student_text(file.read(MAX_FILE_BYTES + 1), shown)
    except OSError as error:
        raise BadFile(f"cannot read {shown}: {error.strerror}", shown) from None


def student_text(data: bytes, shown: str) -> str:
    """The text with LF line ends. A byte-order mark is kept for the caller to see."""
    if len(data) > MAX_FILE_BYTES:
        raise FileTooLarge(f"{shown} is past the file size limit of 1 MB", shown)
    try:
        return with_line_feeds(data.decode(), shown)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        message = f"{shown} is not UTF-8 (line {line}). Save it again with the encoding UTF-8."
        raise BadFile(message, shown, line) from None


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """A file that takes the place of `path` once it is complete."""
    if path.exists() and not path.is_file():
        # Such as /dev/stdout, which must not be replaced.
        with path.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}-{threading.get_ident()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            yield file
        if path.exists():
            draft.chmod(path.stat().st_mode)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_whole(path: Path, text: str) -> None:
    with replacing(path) as file:
        file.write(text)


def copy_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def stamps(paths: Iterable[Path]) -> list[tuple[str, int, int]]:
    """Enough to tell that large files have changed, without reading them."""
    return [(str(path), (stat := path.stat()).st_size, int(stat.st_mtime)) for path in paths]


def versions_of(files: Iterable[Path]) -> list[object]:
    """Changes with any save of one of the files, which need not exist."""

    def version(file: Path) -> object:
        with suppress(OSError, ValueError):
            stat = file.stat()
            return stat.st_ino, stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
        return None

    return list(map(version, files))
