"""Having VS Code open `solve/` with goals at once, and trying whether it would."""

import os
import shutil
from pathlib import Path

from proofcheck.basics.errors import ToolError, as_fault
from proofcheck.basics.progress import Progress
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import ProblemSet
from proofcheck.toolchain import elan, lean, mathlib, trusted
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.track import Track
from proofcheck.work import editor_library, editor_settings, finding, lakeproject, ownership
from proofcheck.work.shared_mathlib import OVERRIDES
from proofcheck.work.starting import Changes


def prepare(
    solve: Path, problem_set: ProblemSet, track: Track, progress: Progress, changes: Changes
) -> Installation | None:
    """Returns what the editor will use. It downloads nothing. What goes wrong is a note, since the
    checker needs none of this."""
    has_elan = bool(elan.executable())
    try:
        installation = _installation(solve, progress)
        awaited = None if has_elan else lean.conda_prefix()
        prefix = installation.toolchain.prefix if installation else awaited
        if editor_settings.write(solve, prefix and prefix / "bin", has_elan=has_elan):
            changes.wrote.append(f"solve/{editor_settings.FILE}")
        if not installation:
            raise ToolError("Lean is not installed. Run `proofcheck setup`.")
        editor_library.provide(solve, installation, lakeproject.library(solve, problem_set, track))
    except (ToolError, OSError) as error:
        cause = as_fault(error).message
        changes.notes.append(f"An editor cannot show goals yet: {cause}\nThen run `start` again.")
        return None
    return installation


def _installation(solve: Path, progress: Progress) -> Installation | None:
    if not (found := lean.installed()):
        return None
    if not lakeproject.requires_mathlib(solve):
        return Installation(found[0], None, progress)
    checkout = mathlib.find()
    return Installation(checkout.built_by(found), checkout, progress)


def try_opening(folder: Path) -> None:
    """Asks Lake what the extension asks when it opens a file, and raises what is in the way."""
    solve, again = folder.resolve() / "solve", "Run `proofcheck start` again."
    sets = finding.started_sets(folder)
    files = sorted(file for name in sets for file in (solve / name).rglob("*.lean"))
    if not files:
        raise ToolError("not tried. Run `doctor` in a work folder that has Lean files.")
    # The lakefile is a program, and Lake would download a Mathlib that it is not shown.
    has_mathlib = (solve / OVERRIDES).exists() or not lakeproject.requires_mathlib(solve)
    if not (ownership.is_own(solve / "lakefile.lean") and has_mathlib):
        raise ToolError(f"{solve} is not set up on this machine. {again}")
    # An editor that is started from the desktop does not have this shell's PATH.
    named = os.pathsep.join(map(str, editor_settings.lean_folders(solve)))
    lake, path = shutil.which("lake", path=named), os.pathsep.join([named, *os.get_exec_path()])
    if not (lake and lean.toolchain_at(Path(lake).resolve().parents[1])):
        raise ToolError(f"the settings in {solve} do not name an installed Lean. {again}")
    by_imports = {scan_imports(file.read_text("utf-8-sig", "replace")): file for file in files}
    for file in by_imports.values():
        command: list[str | Path] = [lake, "setup-file", file, "--no-build", "--no-cache"]
        try:
            purpose = f"open {file.relative_to(solve.parent)}"
            trusted.run(purpose, command, cwd=solve, env=os.environ | {"PATH": path})
        except ToolError as error:
            raise ToolError(f"{error}\n{again}") from None
    if absent := [program for program in ("git", "curl") if not shutil.which(program, path=path)]:
        raise ToolError(
            f"it does not start without {' and '.join(absent)}, which you must install."
        )
