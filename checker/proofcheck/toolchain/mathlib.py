"""A built Mathlib checkout, used read-only. Lake is never run in it, so nothing can compile it."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from proofcheck.basics import paths
from proofcheck.basics.errors import ToolError
from proofcheck.toolchain.lean import Toolchain

_BUILT = ".lake/build/lib/lean"


def pinned_packages() -> list[dict[str, Any]]:
    manifest = json.loads((paths.PROJECT / "lake-manifest.json").read_bytes())
    return list(manifest["packages"])


def own_checkout() -> Path:
    return paths.home() / "mathlib"


def download_marker() -> Path:
    return own_checkout() / ".lake/downloaded"


@dataclass(frozen=True)
class Mathlib:
    root: Path

    @cached_property
    def packages(self) -> dict[str, Path]:
        """Mathlib and its dependencies: its own copies, or its siblings if it is a dependency."""
        found = {"mathlib": self.root}
        for package in pinned_packages():
            for parent in (self.root / ".lake/packages", self.root.parent):
                if (parent / package["name"]).is_dir():
                    found.setdefault(package["name"], parent / package["name"])
        return found

    @cached_property
    def libraries(self) -> list[Path]:
        return [path for root in self.packages.values() if (path := root / _BUILT).is_dir()]

    def olean(self, module: str) -> Path | None:
        file = module.replace(".", "/") + ".olean"
        return next((path for lib in self.libraries if (path := lib / file).is_file()), None)

    def has_source(self, module: str) -> bool:
        file = module.replace(".", "/") + ".lean"
        return any((root / file).is_file() for root in self.packages.values())

    def remedy(self) -> str:
        if self.root == own_checkout():
            return "Run `proofcheck setup --mathlib` to mend it."
        return (
            f"Run `lake exe cache get` in {self.root}, or unset PROOFCHECK_MATHLIB and run "
            "`proofcheck setup --mathlib`."
        )

    def require(self, module: str) -> Path:
        olean = self.olean(module)
        if olean is None:
            raise ToolError(f"{module} is not built in the Mathlib at {self.root}. {self.remedy()}")
        return olean

    def built_by(self, toolchains: list[Toolchain], module: str = "Mathlib.Init") -> Toolchain:
        sample = self.require(module)
        for toolchain in toolchains:
            if toolchain.built(sample):
                return toolchain
        raise ToolError(
            f"the Mathlib at {self.root} was built by another Lean than those that proofcheck can "
            f"use here ({', '.join(str(t.prefix) for t in toolchains)}). {self.remedy()}"
        )


def is_wanted() -> bool:
    """Whether there is meant to be a Mathlib here, working or not."""
    return bool(os.environ.get("PROOFCHECK_MATHLIB")) or download_marker().exists()


def find() -> Mathlib:
    if shared := os.environ.get("PROOFCHECK_MATHLIB"):
        root = Path(shared).expanduser().resolve()
        if not (root / "Mathlib").is_dir():
            raise ToolError(
                f"PROOFCHECK_MATHLIB names {root}, which is not a Mathlib checkout. Correct it, or "
                "unset it and run `proofcheck setup --mathlib`."
            )
        return Mathlib(root)
    if download_marker().exists():
        return Mathlib(own_checkout())
    raise ToolError(
        "the Mathlib track needs Mathlib, which is not installed. Run `proofcheck setup "
        "--mathlib`, or name a built checkout in PROOFCHECK_MATHLIB."
    )
