"""Making `solve/` a Lake project, for the student's editor. The checker never reads any of it."""

import json
import re
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import digest, write_whole
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import ProblemSet
from proofcheck.toolchain.library import Library, stem_of
from proofcheck.toolchain.mathlib import Mathlib, pinned_packages
from proofcheck.toolchain.track import Track
from proofcheck.work import shared_mathlib

_LAKEFILE = """\
import Lake
open Lake DSL

package solve
"""
_SET_LIBRARY = """
@[default_target]
lean_lib «{id}» where
  globs := #[.submodules `«{id}»]
"""
# Both name folders of this machine.
_IGNORED = ".lake/\n.vscode/settings.json\n"
_REQUIRE = '\nrequire mathlib from git "{url}" @ "{inputRev}"\n'


def _imported(solve: Path, problem_set: ProblemSet, track: Track) -> tuple[Library, list[str]]:
    """The course's modules in use, and what the starters and the student's files import."""
    sheets = [sheet for on in Track for sheet in problem_set.sheets(on)]
    whole = Library({name: one for s in sheets for name, one in s.library.modules.items()})
    imports = [name for sheet in problem_set.sheets(track) for name in sheet.imports]
    for file in (solve / problem_set.id).rglob("*.lean"):
        imports += scan_imports(file.read_text("utf-8-sig", "replace"))
    return Library(whole.beneath(imports)), imports


def library(solve: Path, problem_set: ProblemSet, track: Track) -> Library:
    """The modules that `write` puts in `solve`."""
    return _imported(solve, problem_set, track)[0]


def requires_mathlib(solve: Path) -> bool:
    return "require mathlib" in _lakefile(solve)


def _lakefile(solve: Path) -> str:
    file = solve / "lakefile.lean"
    return file.read_bytes().decode() if file.exists() else ""


def _set_aside(solve: Path, name: str) -> str:
    """The student may have written in it."""
    kept = f".replaced/{digest((solve / name).read_bytes())[:8]}/{name}"
    (solve / kept).parent.mkdir(parents=True, exist_ok=True)
    (solve / name).replace(solve / kept)
    return f"solve/{name} now has the course's version. The one that was there is in solve/{kept}."


def write(
    solve: Path, problem_set: ProblemSet, track: Track, mathlib: Mathlib | None
) -> tuple[list[str], list[str]]:
    """Adds what is missing, and brings the course's modules up to date. Returns the names of the
    files written, and notes."""
    used, imports = _imported(solve, problem_set, track)
    lakefile = _lakefile(solve) or _LAKEFILE
    if f"lean_lib «{problem_set.id}»" not in lakefile:
        lakefile += _SET_LIBRARY.format(id=problem_set.id)
    return _write(solve, lakefile, used, used.track_of(imports), mathlib)


def write_library(folder: Path, modules: Library, mathlib: Mathlib | None) -> None:
    """A project in which Lake builds `modules` just as it would in `solve/`."""
    _write(folder, _LAKEFILE, modules, Track.MATHLIB if mathlib else Track.CORE, mathlib)


def _write(
    solve: Path, lakefile: str, used: Library, track: Track, mathlib: Mathlib | None
) -> tuple[list[str], list[str]]:
    modules = {f"{stem_of(name)}.lean": one.text for name, one in used.modules.items()}
    notes = [
        _set_aside(solve, name)
        for name, text in modules.items()
        if (solve / name).exists() and (solve / name).read_text("utf-8-sig", "replace") != text
    ]
    manifest = json.loads((paths.PROJECT / "lake-manifest.json").read_bytes()) | {"name": "solve"}
    files = modules | {".gitignore": _IGNORED, "lake-manifest.json": _as_json(manifest)}
    files["lean-toolchain"] = (paths.PROJECT / "lean-toolchain").read_text(encoding="utf-8")
    files = {name: text for name, text in files.items() if not (solve / name).exists()}

    for root in sorted({Path(name).with_suffix("").parts[0] for name in modules}):
        if not re.search(rf"^lean_lib «?{re.escape(root)}»?(?!\S)", lakefile, re.M):
            lakefile += f"\nlean_lib «{root}»\n"
    if track is Track.MATHLIB and "require mathlib" not in lakefile:
        pin = next(package for package in pinned_packages() if package["name"] == "mathlib")
        lakefile += _REQUIRE.format_map(pin)
    if lakefile != _lakefile(solve):
        files["lakefile.lean"] = lakefile

    if mathlib and "require mathlib" in lakefile:
        shared_mathlib.share(solve, mathlib)
        # Under any other Lean, the editor would start to compile the shared Mathlib again.
        if (toolchain := mathlib.root / "lean-toolchain").is_file():
            files.pop("lean-toolchain", None)
            write_whole(solve / "lean-toolchain", toolchain.read_text(encoding="utf-8"))
    for name, text in files.items():
        write_whole(solve / name, text)
    return [f"solve/{name}" for name in sorted(files)], notes


def _as_json(document: object) -> str:
    return json.dumps(document, indent=1) + "\n"
