"""What one track is checked with, and the trusted products built from it, each on first use."""

import os
import re
import sys
import time
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest, stamps
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import install, lean, mathlib, store, vocabulary
from proofcheck.toolchain.lean import Toolchain
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.vocabulary import Track

_KEPT_SNAPSHOTS = 16
_KEPT_JUDGES = 3


@dataclass(frozen=True)
class Installation:
    toolchain: Toolchain
    mathlib: Mathlib | None
    progress: Progress

    @classmethod
    def for_track(cls, track: Track, progress: Progress) -> "Installation":
        if track is Track.CORE:
            return cls(install.newest_toolchain(progress), None, progress)
        checkout = mathlib.find()
        install.newest_toolchain(progress)
        return cls(checkout.built_by(lean.installed()), checkout, progress)

    @cached_property
    def libraries(self) -> list[Path]:
        return [*(self.mathlib.libraries if self.mathlib else []), self.toolchain.library]

    def identity(self, imports: Iterable[str]) -> str:
        """Changes when anything does that a file with these imports is checked against."""
        reached = sorted(vocabulary.closure(imports))
        own = [vocabulary.source(module) for module in reached if vocabulary.is_vocabulary(module)]
        built = filter(None, map(self.mathlib.olean, reached)) if self.mathlib else ()
        return digest(self._judge_folder.name, own, stamps(built))

    def require_built(self, imports: Iterable[str]) -> None:
        for module in sorted(vocabulary.closure(imports)):
            if self.mathlib and self.mathlib.has_source(module):
                self.mathlib.built_by([self.toolchain], module)

    def remedy(self) -> str:
        if self.toolchain.prefix == lean.conda_prefix():
            cure = "If Lean is damaged, `proofcheck setup` mends it."
        else:
            cure = f"If the Lean at {self.toolchain.prefix} is damaged, reinstall or remove it."
        return f"{cure} If Mathlib is: {self.mathlib.remedy()}" if self.mathlib else cure

    def _make(
        self, product: Path, purpose: str, *command: str | Path, cwd: Path, lib: Path | None = None
    ) -> None:
        """Runs a trusted build. `lib` holds the vocabulary, for one that loads the libraries."""
        from proofcheck.toolchain import trusted

        env = self.toolchain.environment()
        if lib:
            env["LEAN_PATH"] = os.pathsep.join(map(str, [lib, *self.libraries]))
        try:
            output = trusted.run(purpose, command, cwd=cwd, env=env)
            if not product.exists():
                raise trusted.CommandFailed(purpose, output)
        except trusted.CommandFailed as error:
            raise ToolError(f"{error}\n{self.remedy()}") from None

    # The judge

    @cached_property
    def _judge_sources(self) -> list[Path]:
        project = [paths.PROJECT / name for name in ("lakefile.lean", "lake-manifest.json")]
        return project + sorted((paths.PROJECT / "Proofs/Judge").glob("*.lean"))

    @cached_property
    def _judge_folder(self) -> Path:
        sources = [file.read_bytes() for file in self._judge_sources]
        return paths.cache() / "judge" / digest(self.toolchain.identity, sources)

    def has_judge(self) -> bool:
        return store.is_sealed(self._judge_folder)

    def judge(self) -> Path:
        return store.ensure(self._judge_folder, self._build_judge) / "judge"

    def system_files(self) -> list[Path]:
        """The shared libraries that Lean, Lake and the judge load."""
        listed = (self.judge().parent / "shared").read_bytes().splitlines()
        return [Path(os.fsdecode(line)) for line in listed]

    def _build_judge(self, folder: Path) -> None:
        project = folder / "project"
        for file in self._judge_sources:
            _copy(file, project / file.relative_to(paths.PROJECT))
        built = project / ".lake/build/bin/judge"
        command, prefix = [str(self.toolchain.lake), "build", "judge"], self.toolchain.prefix
        if " " in str(prefix) and (prefix / "conda-meta").is_dir():
            from proofcheck.toolchain import spaced_prefix

            spaced_prefix.write_compiler(prefix, project / "cc")
            command = ["env", "LEAN_CC=./cc", *command]
        with self.progress.step("Building the judge (once, about a minute)"):
            self._make(built, "build the judge", *command, cwd=project)
        judge = built.rename(folder / "judge")
        store.remove(project)
        shared = _shared_libraries(judge, self.toolchain.lean, self.toolchain.lake)
        (folder / "shared").write_bytes(b"\n".join(map(os.fsencode, shared)))
        store.keep_recent(folder.parent, _KEPT_JUDGES)

    # The vocabulary

    def _module_folder(self, module: str) -> Path:
        return paths.cache() / "vocabulary" / self.identity([module])

    def _copy_vocabulary(self, imports: Iterable[str], library: Path) -> None:
        self.require_built(imports)
        library.mkdir(exist_ok=True)
        for module in sorted(vocabulary.closure(imports)):
            if vocabulary.is_vocabulary(module):
                olean = module.replace(".", "/") + ".olean"
                _copy(self._compiled(module) / olean, library / olean)

    def _compiled(self, module: str) -> Path:
        def build(folder: Path) -> None:
            self._copy_vocabulary(vocabulary.scan_imports(vocabulary.source(module)), folder)
            stem = module.replace(".", "/")
            (olean := folder / f"{stem}.olean").parent.mkdir(parents=True, exist_ok=True)
            command = (str(self.toolchain.lean), f"{stem}.lean", "-o", str(olean))
            with self.progress.step(f"Compiling {module} (once)"):
                self._make(olean, f"compile {module}", *command, cwd=paths.PROJECT, lib=folder)

        return store.ensure(self._module_folder(module), build)

    # Snapshots

    def snapshot_folder(self, imports: tuple[str, ...]) -> Path:
        return paths.cache() / "snapshots" / digest(self.identity(imports), imports)

    def snapshot(self, imports: tuple[str, ...]) -> Path:
        """The state after `imports`, with the vocabulary that they reach in its folder `lib`."""

        def build(folder: Path) -> None:
            judge, library = self.judge(), folder / "lib"
            self._copy_vocabulary(imports, library)
            store.backdate(library)  # The snapshot notes the times of the files that it maps.
            with self.progress.step("Loading the imports (once for each list of them)"):
                command = (str(judge), "snapshot", str(folder), *imports)
                self._make(
                    folder / "environment", "load the imports", *command, cwd=folder, lib=library
                )
            store.keep_recent(folder.parent, _KEPT_SNAPSHOTS)

        folder = store.ensure(self.snapshot_folder(imports), build)
        store.mark_used(folder)
        return folder

    def cleared_folder(self, imports: tuple[str, ...], bans: tuple[str, ...]) -> Path:
        return self.snapshot_folder(imports) / f"cleared-{digest(bans)}"

    def cleared(self, imports: tuple[str, ...], bans: tuple[str, ...]) -> Path:
        """The library theorems that are known to rest on no forbidden axiom and none of `bans`."""

        def build(folder: Path) -> None:
            arguments = ("clear", str(self.snapshot(imports)), str(folder / "cleared"), *bans)
            self._make(
                folder / "cleared", "audit the library", self.judge(), *arguments, cwd=folder
            )

        started, folder = time.time(), self.cleared_folder(imports, bans)
        self.snapshot(imports)
        try:
            store.ensure(folder, build)
        except ToolError:
            self.distrust(imports, started)
            self.snapshot(imports)
            store.ensure(folder, build)
        return folder / "cleared"

    def distrust(self, imports: tuple[str, ...], since: float) -> None:
        """Has a snapshot that failed to load built again, with its vocabulary, unless another run
        has done that `since`."""
        modules = filter(vocabulary.is_vocabulary, vocabulary.closure(imports))
        for folder in (*map(self._module_folder, modules), self.snapshot_folder(imports)):
            store.unseal_if_older(folder, since)


def _shared_libraries(*programs: Path) -> list[str]:
    """Only Linux has a sandbox that must be told of them."""
    from proofcheck.toolchain import trusted

    if sys.platform != "linux":
        return []
    listing = trusted.run(
        "list Lean's shared libraries",
        ["ldd", *programs],
        env={"PATH": os.environ.get("PATH", os.defpath)},
    )
    found = re.findall(r"^\s+(?:\S+ => )?(/.*) \(0x", listing, re.MULTILINE)
    return sorted(set(map(os.path.normpath, found)))


def _copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_bytes(source.read_bytes())
