"""A student's Lake project uses a shared Mathlib, and cannot clean it away. This one is tiny."""

import json
import subprocess

from proofcheck.course.problems import ProblemSet
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work import lakeproject
from support import ROOT, contents

BATTERIES = {"type": "path", "name": "batteries", "inherited": False}
PACKAGE = {
    "lakefile.lean": "import Lake\nopen Lake DSL\n"
    'require batteries from ".lake/packages/batteries"\n'
    "package mathlib where\n    -- A comment.\n    leanOptions := #[⟨`autoImplicit, false⟩]\n"
    "@[default_target] lean_lib Mathlib\n",
    "lake-manifest.json": json.dumps(
        {"version": "1.1.0", "packages": [BATTERIES | {"dir": ".lake/packages/batteries"}]}
    ),
    "Mathlib.lean": "import Batteries\ndef two := one + 1\n",
    ".lake/packages/batteries/lakefile.toml": 'name = "batteries"\n'
    '[[lean_lib]]\nname = "Batteries"\n',
    ".lake/packages/batteries/Batteries.lean": "def one := 1\n",
}


def _lake(folder, *words):
    done = subprocess.run(["lake", *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_lake_clean_leaves_a_shared_mathlib_built_and_in_use(home, tmp_path):
    shared, solve = tmp_path / "shared é", tmp_path / "solve"
    for name, text in PACKAGE.items():
        (shared / name).parent.mkdir(parents=True, exist_ok=True)
        (shared / name).write_text(text)
    _lake(shared, "build")
    before = contents(shared)

    (solve / "set").mkdir(parents=True)
    (solve / "set/q1.lean").write_text("import Mathlib\nexample : two = 2 := rfl\n")
    lakeproject.write(solve, ProblemSet("set", "", tmp_path, ()), Track.MATHLIB, Mathlib(shared))
    # Or Lake would download the dependencies that only the real Mathlib has.
    manifest = json.loads((ROOT / "lake-manifest.json").read_text())
    manifest["packages"] = [p for p in manifest["packages"] if p["name"] == "mathlib"]
    (solve / "lake-manifest.json").write_text(json.dumps(manifest))
    _lake(solve, "build")
    _lake(solve, "clean")
    assert not (solve / ".lake/build").exists()
    # What the editor runs. It fails if anything has to be compiled.
    assert str(shared) in _lake(solve, "setup-file", "--no-build", "set/q1.lean")
    assert contents(shared) == before
