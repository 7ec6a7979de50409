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
_REQUIRE = '\nrequire mathlib from git "{url}" @ "{inputRev}"\n'


def _imported(solve: Path, problem_set: ProblemSet, track: Track) -> tuple[Library, list[str]]:
    """The set's library, and what its starters on `track` and the student's files import."""
    sheets = [sheet for on in Track for sheet in problem_set.sheets(on)]
    library = Library({name: one for s in sheets for name, one in s.library.modules.items()})
    imports = [name for sheet in problem_set.sheets(track) for name in sheet.imports]
    for file in (solve / problem_set.id).rglob("*.lean"):
        imports += scan_imports(file.read_text("utf-8-sig", "replace"))
    return library, imports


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
    library, imports = _imported(solve, problem_set, track)
    modules = {f"{stem_of(name)}.lean": one.text for name, one in library.beneath(imports).items()}
    notes = [
        _set_aside(solve, name)
        for name, text in modules.items()
        if (solve / name).exists() and (solve / name).read_text("utf-8-sig", "replace") != text
    ]
    manifest = json.loads((paths.PROJECT / "lake-manifest.json").read_bytes()) | {"name": "solve"}
    files = modules | {".gitignore": ".lake/\n", "lake-manifest.json": _as_json(manifest)}
    files["lean-toolchain"] = (paths.PROJECT / "lean-toolchain").read_text(encoding="utf-8")
    files = {name: text for name, text in files.items() if not (solve / name).exists()}

    lakefile = solve / "lakefile.lean"
    before = lakefile.read_bytes().decode() if lakefile.exists() else ""
    after = before or _LAKEFILE
    if f"lean_lib «{problem_set.id}»" not in after:
        after += _SET_LIBRARY.format(id=problem_set.id)
    for root in sorted({Path(name).with_suffix("").parts[0] for name in modules}):
        if not re.search(rf"^lean_lib «?{re.escape(root)}»?(?!\S)", after, re.M):
            after += f"\nlean_lib «{root}»\n"
    if library.track_of(imports) is Track.MATHLIB and "require mathlib" not in after:
        after += _REQUIRE.format_map(next(p for p in pinned_packages() if p["name"] == "mathlib"))
    if after != before:
        files["lakefile.lean"] = after

    if mathlib and "require mathlib" in after:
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
