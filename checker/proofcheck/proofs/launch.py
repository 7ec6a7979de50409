"""The confined commands of the proof side, and what each of them may read."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from proofcheck.sandbox.limits import Limits
from proofcheck.sandbox.process import Command
from proofcheck.toolchain import confined
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.snapshot import Snapshot

# With 12 GB or more, a term can overflow a reference count in Lean 4.33.0, and so prove False.
_MOST_JUDGE_MEGABYTES = 8 << 10


def _limits(installation: Installation) -> Limits:
    return Limits.from_environment(mathlib=installation.mathlib is not None)


def without_snapshot(installation: Installation, *arguments: str) -> Command:
    """The judge's executable, with nothing to read."""
    return confined.command(
        installation, [installation.judge(), *arguments], [], _limits(installation)
    )


@dataclass(frozen=True)
class Launcher:
    snapshot: Snapshot
    # Without this, each process does the imports itself, which takes less than saving them.
    uses_image: bool = True
    # Whose audit of the common theorems holds here too.
    audited: Snapshot | None = None
    # Like its snapshots, it looks once for what a command needs.
    _commands: dict[tuple[object, ...], Command] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    @property
    def installation(self) -> Installation:
        return self.snapshot.installation

    def search_path(self) -> list[Path]:
        return [self.snapshot.folder() / "lib", *self.installation.libraries]

    def _command(self, *arguments: str | Path, also: tuple[Path, ...] = (), **env: str) -> Command:
        reads = [self.snapshot.folder(), *self.installation.libraries, *also]
        return confined.command(
            self.installation, arguments, reads, _limits(self.installation), **env
        )

    def _loaded(self, *mode: str | Path, also: tuple[Path, ...] = (), **env: str) -> Command:
        if mode not in self._commands:
            snapshot, judge = self.snapshot, self.installation.judge()
            origin = (
                ("saved", snapshot.image()) if self.uses_image else ("imports", *snapshot.imports)
            )
            env |= {"LEAN_PATH": confined.search_path(self.search_path())}
            self._commands[mode] = self._command(judge, *mode, *origin, also=also, **env)
        return self._commands[mode]

    def elaborator(self, *mode: str) -> Command:
        """`mode` is `starter` for the set's file. `Judge/Main.lean` has those for a student's."""
        return self._loaded(*mode)

    def name_finder(self) -> Command:
        search_path = confined.search_path(self.search_path())
        return self._command(self.installation.judge(), "undeclared", LEAN_PATH=search_path)

    def lake_build(self) -> Command:
        toolchain = self.installation.toolchain
        return self._command(
            *(toolchain.lake, "build", "--no-ansi", "--no-cache"),
            also=(toolchain.lake, toolchain.lean),
            LAKE_CACHE_DIR="",
        )

    def judge(self, bans: tuple[str, ...]) -> Command:
        cleared = (self.audited.cleared(bans),) if self.audited else ()
        command = self._loaded(
            *("serve", *(cleared or [""])),
            also=cleared,
            # Otherwise a panic returns a default value and the judge carries on with it.
            LEAN_ABORT_ON_PANIC="1",
        )
        megabytes = min(command.limits.megabytes, _MOST_JUDGE_MEGABYTES)
        return replace(command, limits=replace(command.limits, megabytes=megabytes))
