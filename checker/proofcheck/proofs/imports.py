"""Which track a file's imports choose, and whether they are allowed."""

import re
from collections.abc import Sequence
from dataclasses import replace

from proofcheck.course.problems import Sheet, Sheets, track_for
from proofcheck.proofs.launch import Launcher
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.library import stem_of
from proofcheck.toolchain.snapshot import Snapshot
from proofcheck.toolchain.track import Track, is_leans_own, is_mathlibs

_PLAIN_MODULE = re.compile(r"(\w{1,100}\.){0,12}\w{1,100}", re.ASCII)


class ImportRefused(Exception):
    def __init__(self, message: str, module: str | None = None) -> None:
        super().__init__(message)
        self.module = module


def sheet_for(sheets: Sheets, imports: Sequence[str]) -> Sheet:
    """This needs no Lean and no Mathlib. What the statement needs, the judge finds out."""
    track = track_for(sheets, imports)
    if (sheet := sheets.get(track)) is None:
        raise ImportRefused(
            "These imports choose the mathlib track, but the question is stated on the core track "
            "only. Use the imports of the starter file."
        )
    for module in imports:
        is_foreign = is_leans_own(module) or is_mathlibs(module)
        if module in sheet.library.modules or (is_foreign and _PLAIN_MODULE.fullmatch(module)):
            continue
        if track is Track.MATHLIB and any(module in s.library.modules for s in sheets.values()):
            raise ImportRefused(
                f"The file imports Mathlib, so it answers the Mathlib statement, but {module} "
                f"belongs to the core track. Import {' and '.join(sheet.imports)} in its "
                "place, or drop the Mathlib imports.",
                module,
            )
        allowed = [
            *sorted(sheet.library.modules),
            *(["Mathlib"] if Track.MATHLIB in sheets else []),
        ]
        raise ImportRefused(
            f"{module} may not be imported. A proof may import Lean's own library"
            f"{''.join(f', {name}' for name in allowed)}. Put helper lemmas in the file itself.",
            module,
        )
    return sheet


def require_known(imports: Sequence[str], installation: Installation) -> None:
    """A module that has no source is the student's slip. One that is not built is ours."""
    toolchain, mathlib = installation.toolchain, installation.mathlib
    for module in imports:
        if is_leans_own(module):
            files = (
                toolchain.library / f"{stem_of(module)}.olean",
                toolchain.prefix / f"src/lean/{stem_of(module)}.lean",
            )
            known = any(file.is_file() for file in files)
        else:
            known = not is_mathlibs(module) or bool(mathlib and mathlib.has_source(module))
        if not known:
            raise ImportRefused(f"There is no module {module}. Check its spelling.", module)


def launcher_for(own: Snapshot, asked: Snapshot) -> Launcher:
    """`own` has the starter's imports, and `asked` the student's. Those that add nothing to the
    starter's are passed over, so that they need no snapshot."""
    has_all = set(own.imports) <= set(asked.library.closure(asked.imports))
    if not (has_all and own.installation is asked.installation):
        return Launcher(asked, asked.is_saved())
    added = set(asked.imports) - set(own.imports)
    if not (added and (added := added - own.loaded_modules())):
        return Launcher(own, audited=own)
    wider = replace(own, imports=(*own.imports, *sorted(added)))
    return Launcher(wider, wider.is_saved(), audited=own)
