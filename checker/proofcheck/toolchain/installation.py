"""What one track is checked with: a Lean, perhaps a Mathlib, and the judge built with them."""

import os
import re
import sys
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from threading import Event

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import copy_file, digest, stamps
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import install, lean, mathlib, store
from proofcheck.toolchain.lean import Toolchain
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track

_KEPT_BYTES = 2 << 30


@dataclass(frozen=True)
class Installation:
    toolchain: Toolchain
    mathlib: Mathlib | None
    progress: Progress
    # Once it is set, the builds that are under way end.
    stopped: Event = field(default_factory=Event, compare=False)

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

    def identity(self, modules: Iterable[str]) -> str:
        """Changes with Lean, the judge, and those of `modules` that are Mathlib's."""
        built = filter(None, map(self.mathlib.olean, modules)) if self.mathlib else ()
        return digest(self.judge_folder.name, stamps(built))

    def require_built(self, modules: Iterable[str]) -> None:
        for module in modules:
            if self.mathlib and self.mathlib.has_source(module):
                self.mathlib.built_by([self.toolchain], module)

    def remedy(self) -> str:
        if self.toolchain.prefix == lean.conda_prefix():
            cure = "If Lean is damaged, `proofcheck setup` mends it."
        else:
            cure = f"If the Lean at {self.toolchain.prefix} is damaged, reinstall or remove it."
        return f"{cure} If Mathlib is: {self.mathlib.remedy()}" if self.mathlib else cure

    @cached_property
    def _judge_sources(self) -> list[Path]:
        project = [paths.PROJECT / name for name in ("lakefile.lean", "lake-manifest.json")]
        return project + sorted((paths.PROJECT / "Judge").rglob("*.lean"))

    @cached_property
    def judge_folder(self) -> Path:
        sources = [file.read_bytes() for file in self._judge_sources]
        return paths.cache() / "judge" / digest(self.toolchain.identity, sources)

    def has_judge(self) -> bool:
        return store.is_sealed(self.judge_folder)

    def judge(self) -> Path:
        return store.ensure(self.judge_folder, self._build_judge, _KEPT_BYTES) / "judge"

    def system_files(self) -> list[Path]:
        """The shared libraries that Lean, Lake and the judge load."""
        listed = (self.judge().parent / "shared").read_bytes().splitlines()
        return [Path(os.fsdecode(line)) for line in listed]

    def _build_judge(self, folder: Path) -> None:
        from proofcheck.toolchain import trusted

        project = folder / "project"
        for file in self._judge_sources:
            copy_file(file, project / file.relative_to(paths.PROJECT))
        built = project / ".lake/build/bin/judge"
        command, prefix = [str(self.toolchain.lake), "build", "judge"], self.toolchain.prefix
        if " " in str(prefix) and (prefix / "conda-meta").is_dir():
            from proofcheck.toolchain import spaced_prefix

            spaced_prefix.write_compiler(prefix, project / "cc")
            command = ["env", "LEAN_CC=./cc", *command]
        purpose, env = "build the judge", self.toolchain.environment()
        try:
            with self.progress.step("Building the judge (once, about a minute)"):
                output = trusted.run(purpose, command, cwd=project, env=env, cancel=self.stopped)
            if not built.exists():
                raise trusted.CommandFailed(purpose, output)
        except trusted.CommandFailed as error:
            raise ToolError(f"{error}\n{self.remedy()}") from None
        judge = built.rename(folder / "judge")
        store.remove(project)
        shared = _shared_libraries(judge, self.toolchain.lean, self.toolchain.lake)
        (folder / "shared").write_bytes(b"\n".join(map(os.fsencode, shared)))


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
