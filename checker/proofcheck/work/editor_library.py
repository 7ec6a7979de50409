"""Compiling the course's modules in `solve/`, so that an editor has nothing to build.

Lake trusts only what it built itself, by hashes that do not depend on the folder. So it builds each
module once, confined and in a project of our own, and what it made is copied to each work folder.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import copy_file, digest
from proofcheck.sandbox.limits import LimitExceeded, Limits
from proofcheck.sandbox.scratch import make_scratch, remove_scratch
from proofcheck.toolchain import store
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.library import Library, stem_of
from proofcheck.toolchain.track import Track, is_mathlibs
from proofcheck.work import lakeproject, shared_mathlib

_BUILD = ".lake/build"
_KEPT_BYTES = 1 << 30
_LIMITS = Limits(seconds=1800, megabytes=32 << 10, scratch_megabytes=8 << 10)


def provide(solve: Path, installation: Installation, library: Library) -> None:
    kept = {name: _folder(installation, library, name) for name in library.modules}
    if not all(map(store.is_sealed, kept.values())):
        with store.locked(paths.cache() / "editor"):
            if missing := [name for name in kept if not store.is_sealed(kept[name])]:
                with installation.progress.step("Compiling the library for your editor (once)"):
                    _build(installation, library, kept, missing)
    for name, folder in kept.items():
        _copy(name, folder, solve / _BUILD)


def _folder(installation: Installation, library: Library, name: str) -> Path:
    identity = digest(installation.identity(library.closure([name])), name, library.beneath([name]))
    return paths.cache() / "editor" / identity


def _products(name: str, build: Path) -> Iterator[Path]:
    for below in ("lib/lean", "ir"):
        stem = build / below / stem_of(name)
        for file in stem.parent.glob("*"):
            # A link would show a file that the build was not allowed to read.
            if file.name.startswith(f"{stem.name}.") and file.is_file() and file == file.resolve():
                yield file


def _copy(name: str, source: Path, target: Path) -> None:
    for file in _products(name, source):
        copy = target / file.relative_to(source)
        if not (copy.is_file() and copy.read_bytes() == file.read_bytes()):
            copy.unlink(missing_ok=True)  # An editor that is open has the old one mapped.
            copy_file(file, copy)


def _build(
    installation: Installation, library: Library, kept: dict[str, Path], missing: list[str]
) -> None:
    needed = Library(library.beneath(missing))
    mathlib = installation.mathlib if needed.track_of(missing) is Track.MATHLIB else None
    packages = list(mathlib.packages.values()) if mathlib else []
    project = make_scratch()
    try:
        lakeproject.write_library(project, needed, mathlib)
        reads = [*packages, *filter(Path.exists, map(shared_mathlib.lakefile_folder, packages))]
        for name in needed.modules.keys() - missing:
            _copy(name, kept[name], project / _BUILD)
        if mathlib:
            # Where there is no sandbox, only this keeps Lake from compiling Mathlib.
            imported = filter(is_mathlibs, needed.closure(missing))
            _lake_build(installation, project, reads, imported, "--no-build")
        _lake_build(installation, project, reads, missing)
        for name in missing:
            store.ensure(kept[name], partial(_copy, name, project / _BUILD), _KEPT_BYTES)
    finally:
        remove_scratch(project)


def _lake_build(
    installation: Installation, project: Path, reads: list[Path], names: Iterable[str], *flags: str
) -> None:
    from proofcheck.sandbox.process import Process
    from proofcheck.toolchain import confined, trusted

    toolchain, purpose = installation.toolchain, "compile the library"
    words = ["build", "--no-ansi", "--no-cache", *flags, *(f"+{name}" for name in names)]
    reads = [*reads, toolchain.lake, toolchain.lean, toolchain.library]
    command = confined.command(
        installation, [toolchain.lake, *words], reads, _LIMITS, LAKE_CACHE_DIR=""
    )
    try:
        with closing(Process(command, project)) as lake:
            code, output = lake.finish(installation.stopped)
    except LimitExceeded as limit:
        raise ToolError(f"could not {purpose}: it went past {limit}") from None
    if code:
        raise trusted.CommandFailed(purpose, output)
