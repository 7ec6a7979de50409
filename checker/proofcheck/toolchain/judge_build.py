"""Building the judge on the user's machine, where it delays the first verdict.

`lake build judge` makes the same program, but far more slowly. It starts Lean and the C compiler
for each module, and copies all of Lean into the executable.
"""

import os
import re
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from threading import Event

from proofcheck.toolchain import store, trusted
from proofcheck.toolchain.lean import ALLOCATOR, Toolchain

_IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)
# As the `lean` executable names them.
_LEANS_PARTS = ("-lInit_shared", "-lleanshared_2", "-lleanshared_1", "-lleanshared")
_OPTIONS = ("-DautoImplicit=false", "-Dlinter.all=false")
_PURPOSE = "build the judge"


def _is_hot(module: str) -> bool:
    """These walk whole terms. All the others spend their time in Lean's own library."""
    return module.startswith(("Judge.Shared.", "Judge.Trusted.", "Judge.Untrusted.Writer"))


def _joined(modules: Mapping[str, str], beneath: str) -> bytes:
    """As one module. Each is in a section, after those that it imports."""
    order = TopologicalSorter({name: _IMPORT.findall(text) for name, text in modules.items()})
    bodies = (_IMPORT.sub("", modules[name]) for name in order.static_order() if name in modules)
    return "".join((f"import {beneath}\n", *(f"section\n{body}end\n" for body in bodies))).encode()


def compiler(prefix: Path, *arguments: str) -> list[str | Path]:
    """It links to Lean's shared library, and the program finds that by itself."""
    library = prefix / "lib/lean"
    found_at = ("-Xlinker", "-rpath", "-Xlinker", str(library))
    linked = (*arguments, "-L", str(library), *_LEANS_PARTS, *found_at)
    if " " in str(prefix) and (prefix / "conda-meta").is_dir():
        # conda-forge's `leanc` has the folder among its flags, and splits them at spaces.
        return ["cc", *linked, "-I", prefix / "include"]
    return [prefix / "bin/leanc", "-leanshared", *linked]


def build(toolchain: Toolchain, modules: Mapping[str, str], folder: Path, cancel: Event) -> None:
    """Leaves `judge` in `folder`, and in `shared` the list of what it, Lean and Lake load."""
    (work := folder / "work").mkdir()
    env = toolchain.environment() | {"LEAN_PATH": ".", "GLIBC_TUNABLES": ALLOCATOR}
    run = partial(trusted.run, _PURPOSE, cwd=work, env=env, cancel=cancel)

    def translate(name: str, beneath: str, *options: str) -> None:
        chosen = {one: text for one, text in modules.items() if _is_hot(one) == (name == "Hot")}
        (work / f"{name}.lean").write_bytes(_joined(chosen, beneath))
        said = run([toolchain.lean, *_OPTIONS, f"{name}.lean", "-c", f"{name}.c", *options])
        if not (work / f"{name}.c").exists():
            raise trusted.CommandFailed(_PURPOSE, said)

    def cc(*arguments: str) -> None:
        run(compiler(toolchain.prefix, "-DNDEBUG", *arguments))

    translate("Hot", "Lean", "-o", "Hot.olean")
    with ThreadPoolExecutor(1) as beside:
        # The context has the locks that a build inherits.
        hot = beside.submit(copy_context().run, partial(cc, "-Og", "-c", "Hot.c"))
        translate("Cold", "Hot", "-Dcompiler.extract_closed=false", "-Dcompiler.reuse=false")
        hot.result()
    cc("-O0", "Cold.c", "Hot.o", "-o", "../judge")
    store.remove(work)
    shared = shared_libraries(folder / "judge", toolchain.lean, toolchain.lake)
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
