"""Which track a file's imports choose, and whether they are allowed."""

import re
from collections.abc import Sequence

from proofcheck.course.problems import LeanProblem, Question
from proofcheck.toolchain import vocabulary
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.vocabulary import Track

_LEANS_OWN = {"Init", "Std", "Lean"}
_MATHLIBS = {
    "Mathlib", "Batteries", "Aesop", "Qq", "Plausible", "ProofWidgets", "ImportGraph",
    "LeanSearchClient",
}  # fmt: skip
_PLAIN_MODULE = re.compile(r"(\w{1,100}\.){0,12}\w{1,100}", re.ASCII)


class ImportRefused(Exception):
    def __init__(self, message: str, module: str | None = None) -> None:
        super().__init__(message)
        self.module = module


def _root(module: str) -> str:
    return module.partition(".")[0]


def track_of(imports: Sequence[str]) -> Track:
    mathlibs = (_root(m) in _MATHLIBS or m.startswith("Proofs.Mathlib.") for m in imports)
    return Track.MATHLIB if any(mathlibs) else Track.CORE


def problem_for(question: Question, imports: Sequence[str]) -> LeanProblem:
    """The statement that a file with these imports answers. This needs no Lean and no Mathlib."""
    track = track_of(imports)
    if track not in question.lean:
        (other,) = question.lean
        raise ImportRefused(
            f"These imports choose the {track} track, but {question.id} is stated on the {other} "
            "track only. Use the imports of the starter file."
        )
    problem = question.lean[track]
    roots = _LEANS_OWN | (_MATHLIBS if track is Track.MATHLIB else set())
    starters = vocabulary.scan_imports(problem.starter)
    for module in imports:
        if module in vocabulary.modules(track):
            continue
        if vocabulary.is_vocabulary(module):
            raise ImportRefused(
                f"The file imports Mathlib, so it answers the Mathlib statement, but {module} "
                f"belongs to the core track. Import {' and '.join(starters)} in its "
                "place, or drop the Mathlib imports.",
                module,
            )
        if _root(module) not in roots or not _PLAIN_MODULE.fullmatch(module):
            allowed = ", ".join([*vocabulary.modules(track), "Lean's own library"])
            raise ImportRefused(
                f"{module} may not be imported. A proof may import {allowed} and, on the Mathlib "
                "track, Mathlib. Put helper lemmas in the file itself.",
                module,
            )
    # Whatever else the statement needs, the judge finds out.
    definitions = f"{track.folder}/Defs".replace("/", ".")
    if definitions in vocabulary.closure(starters) - vocabulary.closure(imports):
        raise ImportRefused(
            f"The file lacks the vocabulary of the {track} track. Begin it with `import "
            f"{starters[0]}`, and use those definitions, not copies of them."
        )
    return problem


def require_known(imports: Sequence[str], installation: Installation) -> None:
    """A module that has no source is the student's slip. One that is not built is ours."""
    toolchain, mathlib = installation.toolchain, installation.mathlib
    for module in imports:
        stem = module.replace(".", "/")
        if _root(module) in _LEANS_OWN:
            files = (
                toolchain.library / f"{stem}.olean",
                toolchain.prefix / f"src/lean/{stem}.lean",
            )
            known = any(file.is_file() for file in files)
        else:
            known = vocabulary.is_vocabulary(module) or bool(mathlib and mathlib.has_source(module))
        if not known:
            raise ImportRefused(f"There is no module {module}. Check its spelling.", module)
