"""Pointing a student's Lake project at this machine's Mathlib, out of reach of `lake clean`.

`lake clean` empties the `buildDir` of every package, dependencies too. So Lake is given a copy of
each package's lakefile, in which `buildDir` is a folder that nothing uses, and the folders that are
normally below it are named where they are.
"""

import json
import re
from pathlib import Path

import tomlkit

from proofcheck.basics import paths
from proofcheck.basics.files import digest, write_whole
from proofcheck.toolchain.mathlib import Mathlib

OVERRIDES = ".lake/package-overrides.json"
_PRODUCTS = {"leanLibDir": "lib/lean", "nativeLibDir": "lib", "binDir": "bin", "irDir": "ir"}
_PACKAGE = re.compile(r"^(package\s+\S+)(?:\s+where\b)?(?=(?s:.*?)^( +)\S|)", re.M)


def share(solve: Path, mathlib: Mathlib) -> None:
    """In a file that is not under version control."""
    packages = [
        {
            "type": "path",
            "name": name,
            "dir": str(root),
            "inherited": name != "mathlib",
            "manifestFile": "lake-manifest.json",
            "configFile": str(_guarded_lakefile(root)),
        }
        for name, root in mathlib.packages.items()
    ]
    overrides = {"schemaVersion": "1.1.0", "packages": packages}
    write_whole(solve / OVERRIDES, json.dumps(overrides, indent=1) + "\n")


def lakefile_folder(root: Path) -> Path:
    """In the home folder, since a work folder can be moved and the cache can be deleted."""
    return paths.home() / "lakefiles" / digest(root)


def _guarded_lakefile(root: Path) -> Path:
    folder = lakefile_folder(root)
    settings = {name: str(root / ".lake/build" / below) for name, below in _PRODUCTS.items()}
    settings["buildDir"] = str(folder / "build")
    name = "lakefile.lean" if (root / "lakefile.lean").exists() else "lakefile.toml"
    if not (root / name).exists():
        return root / name
    rewrite = _set_in_lean if name == "lakefile.lean" else _set_in_toml
    write_whole(folder / name, rewrite((root / name).read_text(encoding="utf-8"), settings))
    return folder / name


def _set_in_toml(text: str, settings: dict[str, str]) -> str:
    return tomlkit.dumps(tomlkit.parse(text).unwrap() | settings)


def _set_in_lean(text: str, settings: dict[str, str]) -> str:
    def with_settings(package: re.Match[str]) -> str:
        indent = package[2] or "  "  # Lean wants the fields in one column.
        fields = (f"{name} := {json.dumps(v, ensure_ascii=False)}" for name, v in settings.items())
        return f"\n{indent}".join([f"{package[1]} where", *fields])

    return _PACKAGE.sub(with_settings, text, count=1)
