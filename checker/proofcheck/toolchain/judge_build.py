"""Building the judge on the user's machine, where it delays the first verdict.

`lake build judge` makes the same program in five times as long. It starts Lean and the C compiler
for each module, and copies all of Lean into the executable.
"""

import os
import re
import sys
from collections.abc import Mapping
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from threading import Event

from proofcheck.toolchain import trusted
from proofcheck.toolchain.lean import Toolchain

_IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)
# As the `lean` executable names them.
_LEANS_PARTS = ("-lInit_shared", "-lleanshared_2", "-lleanshared_1", "-lleanshared")
_PURPOSE = "build the judge"


def as_one_module(modules: Mapping[str, str]) -> str:
    """Each is in a section, after those that it imports."""
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in modules.items()})
    bodies = (_IMPORT.sub("", modules[name]) for name in order.static_order() if name in modules)
    return "import Lean\n" + "".join(f"section\n{body}end\n" for body in bodies)


def compiler(prefix: Path) -> list[str | Path]:
    """It links to Lean's shared library, and the program finds that by itself."""
    library = prefix / "lib/lean"
    linked = ("judge.c", "-L", library, *_LEANS_PARTS, "-Xlinker", "-rpath", "-Xlinker", library)
    if " " in str(prefix) and (prefix / "conda-meta").is_dir():
        # conda-forge's `leanc` has the folder among its flags, and splits them at spaces.
        return ["cc", *linked, "-I", prefix / "include"]
    return [prefix / "bin/leanc", "-leanshared", *linked]


def build(toolchain: Toolchain, modules: Mapping[str, str], folder: Path, cancel: Event) -> None:
    """Leaves `judge` in `folder`, and in `shared` the list of what it, Lean and Lake load."""
    run = partial(trusted.run, _PURPOSE, cwd=folder, env=toolchain.environment(), cancel=cancel)
    source, code, judge = (folder / f"judge{ending}" for ending in (".lean", ".c", ""))
    source.write_bytes(as_one_module(modules).encode())
    output = run([toolchain.lean, "-DautoImplicit=false", source.name, "-c", code.name])
    if not code.exists():
        raise trusted.CommandFailed(_PURPOSE, output)
    # The time goes into Lean's library, so that further optimization gains nothing.
    run([*compiler(toolchain.prefix), "-Og", "-DNDEBUG", "-o", judge.name])
    source.unlink()
    code.unlink()
    shared = shared_libraries(judge, toolchain.lean, toolchain.lake)
    (folder / "shared").write_bytes(b"\n".join(map(os.fsencode, shared)))


def shared_libraries(*programs: Path) -> list[Path]:
    """Only Linux has a sandbox that must be told of them."""
    if sys.platform != "linux":
        return []
    listing = trusted.run(
        "list Lean's shared libraries",
        ["ldd", *programs],
        env={"PATH": os.environ.get("PATH", os.defpath)},
    )
    found = re.findall(r"^\s+(?:\S+ => )?(/.*) \(0x", listing, re.MULTILINE)
    return sorted({Path(os.path.normpath(path)) for path in found})
