"""Building the judge on the user's machine, where it delays the first verdict.

`lake build judge` makes the same program, but far more slowly. It starts Lean and the C compiler
for each module, and copies all of Lean into the executable.
"""

import os
import re
import sys
from collections.abc import Callable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextvars import copy_context
from dataclasses import dataclass
from functools import partial
from graphlib import TopologicalSorter
from pathlib import Path
from threading import Event

from proofcheck.sandbox.limits import spare_megabytes
from proofcheck.toolchain import store, trusted
from proofcheck.toolchain.lean import ALLOCATOR, Toolchain

_IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)
# As the `lean` executable names them.
_LEANS_PARTS = ("-lInit_shared", "-lleanshared_2", "-lleanshared_1", "-lleanshared")
# The units keep the cores busy, and threads within one only add to the work.
_OPTIONS = ("-DautoImplicit=false", "-Dlinter.all=false", "-DElab.async=false")
_QUICK_TO_COMPILE = ("-Dcompiler.extract_closed=false", "-Dcompiler.reuse=false")
_PURPOSE = "build the judge"


@dataclass(frozen=True)
class _Unit:
    """Modules that are compiled as one."""

    name: str
    # How their names begin, after `Judge.`. A module is in the first unit that takes it.
    takes: tuple[str, ...]
    beneath: tuple[str, ...]
    # Code that walks whole terms. All other code spends its time in Lean's own library.
    is_hot: bool


_UNITS = (
    _Unit("Base", ("Shared.Dependencies",), (), True),
    _Unit("Tutor", ("Tutor.", "Untrusted.Outline"), ("Base",), False),
    _Unit("Trusted", ("Shared.", "Trusted.", "Untrusted.Writer"), ("Base",), True),
    _Unit("Rest", ("",), ("Tutor", "Trusted"), False),
)


def _unit_of(module: str) -> _Unit:
    return next(unit for unit in _UNITS if module.removeprefix("Judge.").startswith(unit.takes))


def _source_of(unit: _Unit, modules: Mapping[str, str]) -> str:
    """Each module is in a section, after those that it imports."""
    own = {name: _IMPORT.findall(text) for name, text in modules.items() if _unit_of(name) is unit}
    order = list(TopologicalSorter(own).static_order())
    imports = (f"import {name}\n" for name in (*order, *unit.beneath) if name not in modules)
    bodies = (f"section\n{_IMPORT.sub('', modules[name])}end\n" for name in order if name in own)
    return "".join((*imports, *bodies))


def compiler(prefix: Path, *arguments: str) -> list[str | Path]:
    """It links to Lean's shared library, and the program finds that by itself."""
    library = prefix / "lib/lean"
    found_at = ("-Xlinker", "-rpath", "-Xlinker", str(library))
    linked = (*arguments, "-L", str(library), *_LEANS_PARTS, *found_at)
    if (prefix / "conda-meta").is_dir() and (sys.platform == "linux" or " " in str(prefix)):
        # conda-forge's `leanc` splits its own folder at spaces, and takes twice as long to link.
        # Without -fPIC the program would have copies of Lean's constants, which Lean never sets.
        return ["cc", "-fPIC", "-fvisibility=hidden", *linked, "-I", prefix / "include"]
    return [prefix / "bin/leanc", "-leanshared", *linked]


def build(toolchain: Toolchain, modules: Mapping[str, str], folder: Path, cancel: Event) -> None:
    """Leaves `judge` in `folder`, and in `shared` the list of what it, Lean and Lake load."""
    (work := folder / "work").mkdir()
    env = toolchain.environment() | {"LEAN_PATH": ".", "GLIBC_TUNABLES": ALLOCATOR}
    run = partial(trusted.run, _PURPOSE, cwd=work, env=env, cancel=cancel)

    translated: dict[str, Future[None]] = {}

    def translate(unit: _Unit) -> None:
        for name in unit.beneath:
            translated[name].result()
        source, code, module = (f"{unit.name}.{ending}" for ending in ("lean", "c", "olean"))
        (work / source).write_bytes(_source_of(unit, modules).encode())
        options = (*_OPTIONS, *(() if unit.is_hot else _QUICK_TO_COMPILE))
        is_imported = any(unit.name in other.beneath for other in _UNITS)
        said = run([toolchain.lean, *options, source, "-c", code, *("-o", module) * is_imported])
        if not (work / code).exists():
            raise trusted.CommandFailed(_PURPOSE, said)

    def compile(unit: _Unit) -> None:
        translated[unit.name].result()
        level = "-Og" if unit.is_hot else "-O0"
        run(compiler(toolchain.prefix, "-DNDEBUG", level, "-c", f"{unit.name}.c"))

    # Each Lean takes some hundreds of megabytes.
    with ThreadPoolExecutor(len(_UNITS) if spare_megabytes() > 2048 else 1) as threads:

        def start(step: Callable[[_Unit], None], unit: _Unit) -> Future[None]:
            return threads.submit(copy_context().run, step, unit)  # With the locks that are held.

        for unit in _UNITS:
            translated[unit.name] = start(translate, unit)
        for compiled in [start(compile, unit) for unit in _UNITS]:
            compiled.result()
    run(compiler(toolchain.prefix, *(f"{unit.name}.o" for unit in _UNITS), "-o", "../judge"))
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
