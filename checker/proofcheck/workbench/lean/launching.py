"""Lean itself as a confined command, which sees the libraries that a file's imports reach."""

from dataclasses import dataclass
from pathlib import Path

from proofcheck.basics.errors import ToolError
from proofcheck.course.header import scan_imports
from proofcheck.course.problems import Sheet, Sheets
from proofcheck.engine.engine import Engine
from proofcheck.proofs.imports import ImportRefused
from proofcheck.sandbox.limits import Limits
from proofcheck.sandbox.process import Command
from proofcheck.toolchain import confined


@dataclass(frozen=True)
class Source:
    """The text in an editor, saved or not."""

    file: str
    text: str
    sheets: Sheets

    @property
    def imports(self) -> tuple[str, ...]:
        return scan_imports(self.text)


def lean_for(engine: Engine, source: Source, *arguments: str | Path) -> tuple[Sheet, Command]:
    """It builds what the imports need, so it can be slow. A path among `arguments` is readable."""
    try:
        sheet, launcher = engine.prover.checker.admit(source.sheets, source.imports)
    except ImportRefused as refusal:
        raise ToolError(str(refusal)) from None
    installation, libraries = launcher.installation, launcher.search_path()
    words = [installation.toolchain.lean, *arguments]
    return sheet, confined.command(
        installation,
        words,
        [*libraries, *(word for word in words if isinstance(word, Path))],
        Limits.from_environment(mathlib=installation.mathlib is not None),
        LEAN_PATH=confined.search_path(libraries),
    )
