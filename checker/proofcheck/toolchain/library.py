"""A course's own Lean modules, as text. Whatever is built from them is kept by that text."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from proofcheck.toolchain.track import Track, track_of


def stem_of(module: str) -> str:
    """The path of a module's file, without its ending."""
    return "/".join(quoted or plain for quoted, plain in re.findall(r"«([^»]*)»|([^.]+)", module))


@dataclass(frozen=True)
class Module:
    text: str
    imports: tuple[str, ...]


@dataclass(frozen=True)
class Library:
    modules: Mapping[str, Module] = field(default_factory=dict)

    def closure(self, imports: Iterable[str]) -> list[str]:
        """`imports` and all that the course's modules among them import, in sorted order."""
        found, waiting = set(), list(imports)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.modules[name].imports if name in self.modules else ()
        return sorted(found)

    def beneath(self, imports: Iterable[str]) -> dict[str, Module]:
        """The course's modules that `imports` reach."""
        return {name: self.modules[name] for name in self.closure(imports) if name in self.modules}

    def track_of(self, imports: Iterable[str]) -> Track:
        return track_of(self.closure(imports))
