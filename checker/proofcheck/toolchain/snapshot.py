"""The trusted products that a list of imports needs, each built on first use."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import StatementFault, ToolError
from proofcheck.basics.files import copy_file, digest
from proofcheck.toolchain import store
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.library import Library, stem_of

_SNAPSHOT_BYTES, _MODULE_BYTES = 3 << 30, 1 << 30


class ImportsClash(StatementFault):
    """Two of the modules declare one name."""

    @classmethod
    def reported_in(cls, output: str) -> "ImportsClash | None":
        clash = re.search(r"import \S+ failed, environment already contains.*", output)
        return clash and cls(clash[0])


@dataclass(frozen=True)
class Snapshot:
    """Lean's state after `imports`, with the course's modules that they reach in `lib`.

    It looks once for each of its parts, so make a new one for each check.
    """

    installation: Installation
    library: Library
    imports: tuple[str, ...]
    _found: set[Path] = field(default_factory=set, init=False, compare=False, repr=False)

    @cached_property
    def identity(self) -> str:
        """Changes when anything does that a file with these imports is checked against."""
        return digest(self.installation.judge_folder.name, self._library_identity)

    @cached_property
    def _library_identity(self) -> str:
        own = self.library.beneath(self.imports)
        foreign = (name for name in self.library.closure(self.imports) if name not in own)
        return digest(self.installation.identity(foreign), own, self.imports)

    @cached_property
    def _folder(self) -> Path:
        return paths.cache() / "snapshots" / self.identity

    def _cleared_folder(self, bans: tuple[str, ...]) -> Path:
        return self._folder / f"cleared-{digest(bans)}"

    @cached_property
    def _image_folder(self) -> Path:
        return self._folder / "image"

    def is_saved(self) -> bool:
        return store.is_sealed(self._folder) and store.is_sealed(self._image_folder)

    def is_built(self, bans: tuple[str, ...]) -> bool:
        return self.is_saved() and store.is_sealed(self._cleared_folder(bans))

    def _ensure(self, part: Path, build: Callable[[Path], None], room: int | None = None) -> Path:
        if part not in self._found:
            self._found.add(store.ensure(part, build, room, self.installation.stopped))
        return part

    def folder(self) -> Path:
        """It has `lib`, and whatever else has been asked for."""
        return self._ensure(
            self._folder, lambda folder: self._copy_modules(folder / "lib"), _SNAPSHOT_BYTES
        )

    def image(self) -> Path:
        from proofcheck.sandbox.process import Died
        from proofcheck.toolchain import confined

        library, installation = self.folder(), self.installation

        def save(folder: Path) -> None:
            command = (installation.judge(), "snapshot", ".")
            try:
                with installation.progress.step("Loading the imports (once for each list of them)"):
                    confined.build(installation, command, self.imports, library, folder)
            except Died as death:
                raise ImportsClash.reported_in(death.output) or ToolError(
                    f"could not load the imports: {death}\n{installation.remedy()}"
                ) from None

        return self._ensure(self._image_folder, save)

    def loaded_modules(self) -> set[str]:
        """The imports, and all that is beneath them."""
        return set((self.image() / "modules").read_text("utf-8").split("\n"))

    def cleared(self, bans: tuple[str, ...]) -> Path:
        """The library theorems that are known to rest on no forbidden axiom and none of `bans`."""
        image = self.image()

        def build(folder: Path) -> None:
            from proofcheck.toolchain import confined

            request = [list(self.library.beneath(self.imports)), bans]
            command = (self.installation.judge(), "clear", image, "cleared")
            confined.build(self.installation, command, request, self._folder, folder)

        return self._ensure(self._cleared_folder(bans), build) / "cleared"

    def discard_if_damaged(self) -> bool:
        folders = [self._folder, self._image_folder, *self._folder.glob("cleared-*")]
        return any([*map(store.discard_if_damaged, folders)])

    def discard(self, since: float) -> None:
        """Has it built again, unless another run has done that `since`."""
        store.unseal_if_older(self._folder, since)

    def compile_library(self) -> dict[str, Path]:
        """The part of the build that needs no judge. Returns each module's folder."""
        self.installation.require_built(self.library.closure(self.imports))
        modules = self.library.beneath(self.imports)
        return {module: replace(self, imports=(module,))._compiled() for module in modules}

    def _copy_modules(self, into: Path) -> None:
        """Lean looks for all the modules of one root in one folder."""
        compiled = self.compile_library()
        into.mkdir(parents=True)
        # Without a file there would be nothing to seal.
        (into.parent / "imports").write_text("\n".join(self.imports), "utf-8")
        for module, folder in compiled.items():
            for file in folder.glob("module.*"):
                copy_file(file, into / f"{stem_of(module)}{file.name.removeprefix('module')}")

    def _compiled(self) -> Path:
        """The folder of the files that the one module among the imports compiles to."""
        from proofcheck.sandbox.process import Died
        from proofcheck.toolchain import confined

        (name,) = self.imports
        module = self.library.modules[name]

        def build(folder: Path) -> None:
            sources = folder / "sources"
            replace(self, imports=module.imports)._copy_modules(sources / "lib")
            (file := sources / f"{stem_of(name)}.lean").parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(module.text.encode())
            lean = self.installation.toolchain.lean
            command = (lean, "-R", sources, file, "-o", "module.olean")
            try:
                with self.installation.progress.step(f"Compiling {name} (once)"):
                    confined.build(self.installation, command, None, sources, folder)
                if not (folder / "module.olean").exists():
                    raise Died(0, "")
            except Died as death:
                said = death.output.replace(f"{sources}/", "")
                if error := re.search(r"^.*\.lean:\d+:\d+: error.*(\n.*){0,8}", said, re.M):
                    fault = f"the course's module {name} does not compile:\n{error[0].rstrip()}"
                    raise StatementFault(fault) from None
                remedy = self.installation.remedy()
                raise ToolError(f"could not compile {name}: {death}\n{remedy}") from None
            store.remove(sources)

        folder = paths.cache() / "modules" / self._library_identity
        store.discard_if_damaged(folder)
        return store.ensure(folder, build, _MODULE_BYTES, self.installation.stopped)
