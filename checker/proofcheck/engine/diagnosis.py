"""What is installed on this machine, and whether it works."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.engine.readiness import try_track
from proofcheck.sandbox import mechanisms
from proofcheck.sandbox.mechanisms import Sandbox
from proofcheck.toolchain import lean, mathlib
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.lean import Toolchain
from proofcheck.toolchain.track import Track
from proofcheck.work import editor

# Checking works without these.
OPTIONAL = ("editor",)


@dataclass(frozen=True)
class Finding:
    ok: bool
    message: str


def _finding(look: Callable[[], str]) -> Finding:
    try:
        return Finding(True, look())
    except ToolError as error:
        return Finding(False, error.message)


def diagnose(folder: Path, progress: Progress) -> dict[str, Finding]:
    found = lean.installed()
    return {
        "home": Finding(True, str(paths.home())),
        "lean": _finding(lambda: _lean(found)),
        "judge": _finding(lambda: _judge(found, progress)),
        "sandbox": _finding(_sandbox),
        "mathlib": _finding(lambda: _mathlib(found, progress)),
        "editor": _finding(lambda: _editor(folder)),
    }


def _lean(found: list[Toolchain]) -> str:
    if not found:
        raise ToolError(f"{lean.pinned_name()} is not installed. Run `proofcheck setup`.")
    where = f"{found[0].name} at {found[0].prefix}."
    if found[0].version >= lean.pinned_version():
        return where
    return (
        f"{where} {lean.pinned_name()} mends known kernel bugs; "
        "`proofcheck setup` moves to it if elan can download it."
    )


def _judge(found: list[Toolchain], progress: Progress) -> str:
    if not (found and Installation(found[0], None, progress).has_judge()):
        return "not built yet. The first check builds it, as does `proofcheck setup`."
    try_track(Track.CORE, progress)
    return "passes a known proof."


def _sandbox() -> str:
    if (chosen := mechanisms.choose()) is not Sandbox.NONE:
        return chosen
    return (
        "none. Only work folders that you started here are checked, unless you add --no-sandbox. "
        "On Linux, install bubblewrap or, in a container, run as root."
    )


def _mathlib(found: list[Toolchain], progress: Progress) -> str:
    if not mathlib.is_wanted():
        return "not installed, and optional. `proofcheck setup --mathlib` adds it."
    checkout = mathlib.find()
    if found and Installation(checkout.built_by(found), checkout, progress).has_judge():
        try_track(Track.MATHLIB, progress)
        return f"{checkout.root} passes a known proof."
    return f"{checkout.root}. `proofcheck setup --mathlib` tries it."


def _editor(folder: Path) -> str:
    try:
        editor.try_opening(folder)
    except ToolError as error:
        raise ToolError(f"VS Code's extension `Lean 4`: {error}") from None
    solve = folder.resolve() / "solve"
    return f"Lean opens your files. For goals, open {solve} in VS Code with its extension `Lean 4`."
