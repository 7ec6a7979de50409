"""The confined commands of the proof side, and what each of them may read."""

import os
from dataclasses import dataclass
from pathlib import Path

from proofcheck.sandbox.limits import Limits
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.sandbox.process import Command
from proofcheck.toolchain.installation import Installation

# conda-forge's Lean allocates with glibc, whose defaults give memory back far too eagerly for it.
_ALLOCATOR = (
    "glibc.malloc.tcache_count=4000:glibc.malloc.mxfast=0:glibc.malloc.top_pad=16777216"
    ":glibc.malloc.trim_threshold=268435456"
)


@dataclass(frozen=True)
class Launcher:
    installation: Installation
    sandbox: Sandbox
    imports: tuple[str, ...]

    def search_path(self) -> list[Path]:
        return [self.installation.snapshot(self.imports) / "lib", *self.installation.libraries]

    def _command(self, *arguments: str | Path, reads: list[Path], **env: str) -> Command:
        installation = self.installation
        readable = [installation.judge(), *installation.system_files(), *reads]
        return Command(
            tuple(map(str, arguments)),
            (("GLIBC_TUNABLES", _ALLOCATOR), *env.items()),
            tuple(dict.fromkeys(readable)),
            self.sandbox,
            Limits.from_environment(mathlib=installation.mathlib is not None),
        )

    def _libraries(self) -> list[Path]:
        return [self.installation.snapshot(self.imports), *self.installation.libraries]

    def header_reader(self) -> Command:
        return self._command(self.installation.judge(), "headers", reads=[])

    def compiler(self) -> Command:
        return self._command(
            self.installation.judge(),
            "compile",
            self.installation.snapshot(self.imports),
            reads=self._libraries(),
            LEAN_PATH=os.pathsep.join(map(str, self.search_path())),
        )

    def lake_build(self) -> Command:
        toolchain = self.installation.toolchain
        return self._command(
            toolchain.lake,
            *("build", "--no-ansi", "--no-cache"),
            reads=[*self._libraries(), toolchain.lake, toolchain.lean],
            LAKE_CACHE_DIR="",
        )

    def exporter(self, olean: str, theorems: tuple[str, ...]) -> Command:
        return self._command(self.installation.judge(), "export", olean, *theorems, reads=[])

    def judge(self, bans: tuple[str, ...]) -> Command:
        return self._command(
            self.installation.judge(),
            "serve",
            self.installation.snapshot(self.imports),
            self.installation.cleared(self.imports, bans),
            *bans,
            reads=self._libraries(),
            # Otherwise a panic returns a default value and the judge carries on with it.
            LEAN_ABORT_ON_PANIC="1",
        )
