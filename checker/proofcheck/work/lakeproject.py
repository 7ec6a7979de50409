"""Making `solve/` a Lake project, for the student's editor. The checker never reads any of it."""

import json
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.files import write_whole
from proofcheck.proofs.imports import track_of
from proofcheck.toolchain import vocabulary
from proofcheck.toolchain.mathlib import Mathlib, pinned_packages
from proofcheck.toolchain.vocabulary import Track
from proofcheck.work import shared_mathlib

_LAKEFILE = """\
import Lake
open Lake DSL

package solve

lean_lib Proofs
"""
_SET_LIBRARY = """
@[default_target]
lean_lib «{id}» where
  globs := #[.submodules `«{id}»]
"""
_REQUIRE = '\nrequire mathlib from git "{url}" @ "{inputRev}"\n'


def write(solve: Path, set_id: str, mathlib: Mathlib | None) -> list[str]:
    """Adds what is missing, and returns the names of the files written."""
    sources = (file.read_text("utf-8-sig", "replace") for file in (solve / set_id).glob("*.lean"))
    tracks = {track_of(vocabulary.scan_imports(source)) for source in sources}
    manifest = json.loads((paths.PROJECT / "lake-manifest.json").read_bytes()) | {"name": "solve"}
    files = {".gitignore": ".lake/\n", "lake-manifest.json": _as_json(manifest)}
    for track in tracks:
        for module, file in vocabulary.modules(track).items():
            files[f"{track.folder}/{file.name}"] = vocabulary.source(module)
    files["lean-toolchain"] = (paths.PROJECT / "lean-toolchain").read_text(encoding="utf-8")
    files = {name: text for name, text in files.items() if not (solve / name).exists()}

    lakefile = solve / "lakefile.lean"
    before = lakefile.read_bytes().decode() if lakefile.exists() else ""
    after = before or _LAKEFILE
    if f"lean_lib «{set_id}»" not in after:
        after += _SET_LIBRARY.format(id=set_id)
    if Track.MATHLIB in tracks and "require mathlib" not in after:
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
    return [f"solve/{name}" for name in sorted(files)]


def _as_json(document: object) -> str:
    return json.dumps(document, indent=1) + "\n"
