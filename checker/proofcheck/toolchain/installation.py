"""What one track is checked with: a Lean, perhaps a Mathlib, and the judge built with them."""

import os
from collections.abc import Iterable
from contextlib import nullcontext
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from threading import Event

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.files import digest, stamps
from proofcheck.basics.progress import Progress
from proofcheck.toolchain import install, lean, mathlib, store
from proofcheck.toolchain.lean import Toolchain
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track

_KEPT_BYTES = 64 << 20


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
        """Changes with Lean, and with those of `modules` that are Mathlib's."""
        built = filter(None, map(self.mathlib.olean, modules)) if self.mathlib else ()
        return digest(self.toolchain.identity, stamps(built))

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
    def _judge_modules(self) -> dict[str, str]:
        files = sorted((paths.PROJECT / "Judge").rglob("*.lean"))
        names = (".".join(file.relative_to(paths.PROJECT).with_suffix("").parts) for file in files)
        return {name: file.read_text("utf-8") for name, file in zip(names, files, strict=True)}

    @cached_property
    def judge_folder(self) -> Path:
        return paths.cache() / "judge" / digest(self.toolchain.identity, self._judge_modules)

    def has_judge(self) -> bool:
        return store.is_sealed(self.judge_folder)

    def judge(self) -> Path:
        # The step is shown too while another run builds it.
        building = self.progress.step("Building the judge (once, about 20 seconds)")
        with nullcontext() if self.has_judge() else building:
            folder = store.ensure(self.judge_folder, self._build_judge, _KEPT_BYTES, self.stopped)
        return folder / "judge"

    def programs(self) -> list[Path]:
        """The judge if it is built, and the shared libraries that it, Lean and Lake load."""
        if self.has_judge():
            listing = (self.judge_folder / "shared").read_bytes()
            return [self.judge_folder / "judge", *_paths_in(listing)]
        from proofcheck.toolchain.judge_build import shared_libraries

        return shared_libraries(self.toolchain.lean, self.toolchain.lake)

    def _build_judge(self, folder: Path) -> None:
        from proofcheck.toolchain import judge_build, trusted

        try:
            judge_build.build(self.toolchain, self._judge_modules, folder, self.stopped)
        except trusted.CommandFailed as error:
            raise ToolError(f"{error}\n{self.remedy()}") from None


@lru_cache(maxsize=4)
def _paths_in(listing: bytes) -> list[Path]:
    return [Path(os.fsdecode(line)) for line in listing.splitlines()]
