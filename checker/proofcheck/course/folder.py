"""A course's folder: its sets, its Lean library and its settings. The bundled course is one."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import with_line_feeds
from proofcheck.course import fields
from proofcheck.course.advice import Advice, read_advice
from proofcheck.course.answer_key import KeyFault
from proofcheck.course.fields import Table
from proofcheck.course.header import scan_imports
from proofcheck.course.starter import refuse_markers
from proofcheck.toolchain.library import Library, Module, stem_of
from proofcheck.toolchain.track import Track, is_leans_own, is_mathlibs

SETTINGS = "course.toml"


def read_lean(file: Path) -> str:
    try:
        return with_line_feeds(file.read_bytes().decode("utf-8-sig"), file.name)
    except (OSError, ValueError) as error:
        raise KeyFault(f"cannot read its Lean source: {error}") from None


@dataclass(frozen=True)
class Settings:
    # For each track, folders whose modules any proof may import.
    shared: dict[str, tuple[str, ...]]
    advice: tuple[Advice, ...]
    plots: dict[str, Table]


@dataclass(frozen=True)
class Course:
    """It reads each file once, so a new one is made to see a change."""

    root: Path
    sets: Path
    # The course whose shared modules, advice and plots this one may use.
    base: "Course | None" = None

    @classmethod
    def bundled(cls) -> "Course":
        return cls(paths.PROJECT, paths.BUNDLED_SETS)

    @classmethod
    def at(cls, folder: Path) -> "Course":
        return cls(folder, folder / "solve", cls.bundled())

    def key_file(self, name: str) -> Path:
        return self.sets / name / "key.toml"

    def set_names(self) -> set[str]:
        own = {key.parent.name for key in self.sets.glob("*/key.toml")}
        return own | (self.base.set_names() if self.base else set())

    @cached_property
    def settings(self) -> Settings:
        file = self.sets / SETTINGS
        document = fields.parse(file) if file.is_file() else {}
        base = self.base.settings if self.base else Settings({}, (), {})
        try:
            fields.allow_only(document, {"shared", "advice", "plots"})
            shared, plots = (fields.table_in(document, name) for name in ("shared", "plots"))
            fields.allow_only(shared, list(Track))
            return Settings(
                {track: fields.texts_in(shared, track) for track in shared},
                (*map(read_advice, fields.tables_in(document, "advice")), *base.advice),
                base.plots | {kind: fields.table_in(plots, kind) for kind in plots},
            )
        except KeyFault as fault:
            raise ToolError(f"{file}: {fault}", str(file)) from None

    @cached_property
    def _shared(self) -> dict[str, dict[str, Path]]:
        found = {track: dict(self.base._shared[track]) if self.base else {} for track in Track}
        for track, folders in self.settings.shared.items():
            for folder in folders:
                for file in sorted((self.root / folder).glob("*.lean")):
                    found[Track(track)].setdefault(f"{folder.replace('/', '.')}.{file.stem}", file)
        return {str(track): files for track, files in found.items()}

    def file_of(self, module: str) -> Path:
        shared = (files[module] for files in self._shared.values() if module in files)
        return next(shared, None) or self.root / f"{stem_of(module)}.lean"

    @cached_property
    def _modules(self) -> dict[str, Module]:
        return {}

    def _module(self, name: str, importer: str) -> Module:
        if name not in self._modules:
            if ".." in stem_of(name).split("/") or not (file := self.file_of(name)).is_file():
                raise KeyFault(
                    f"{importer} imports {name}, which is not Lean's, Mathlib's or bundled, and "
                    f"there is no {stem_of(name)}.lean in {self.root}"
                )
            text = read_lean(file)
            refuse_markers(text, str(file), "Students get a library whole, so keep it out of one.")
            self._modules[name] = Module(text, scan_imports(text))
        return self._modules[name]

    def library(self, source: str, imports: Iterable[str], track: Track) -> Library:
        """What a proof of the file `source` may import of the course."""
        found: dict[str, Module] = {}

        def add(name: str, importers: tuple[str, ...]) -> None:
            if name in importers[1:]:
                raise KeyFault(f"its imports go round: {' → '.join((*importers, name))}")
            if name not in found and not is_leans_own(name) and not is_mathlibs(name):
                module = self._module(name, importers[-1])
                for imported in module.imports:
                    add(imported, (*importers, name))
                found[name] = module

        for name in (*imports, *self._shared[track]):
            add(name, (source,))
        return Library(found)

    def toolchain_warning(self) -> str:
        """If the course asks for a Lean other than the series that proofcheck has."""
        from proofcheck.toolchain.lean import pinned_version

        file = self.root / "lean-toolchain"
        series = ".".join(map(str, pinned_version()[:2]))
        asked = file.read_text("utf-8-sig", "replace").strip() if file.is_file() else None
        if asked is None or re.fullmatch(rf"(leanprover/lean4:)?v?{re.escape(series)}\.\d+", asked):
            return ""
        return (
            f"{file} asks for {asked[:80]}, but proofcheck judges with Lean {series}. Move the "
            "course to that Lean, and change or remove the file."
        )
