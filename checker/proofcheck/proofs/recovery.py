"""Telling a file's failure from the machine's. Nobody is failed by a build that is damaged."""

from collections.abc import Callable
from typing import Protocol

from proofcheck.basics.errors import ToolError
from proofcheck.proofs.verdict import FileVerdict
from proofcheck.sandbox.limits import LimitExceeded
from proofcheck.sandbox.process import Died


class Check(Protocol):
    def run(self) -> FileVerdict: ...

    def mend(self, trouble: Exception | None) -> bool:
        """Whether something of the machine's was wrong. It has then been thrown away."""


def run_steadily(check: Check, blame: Callable[[Died | LimitExceeded], FileVerdict]) -> FileVerdict:
    """A file is blamed for Lean's death only if the machine is sound and Lean dies twice."""
    was_suspect = False
    while True:
        result: FileVerdict | Died | LimitExceeded | ToolError
        try:
            result = check.run()
        except (Died, LimitExceeded, ToolError) as trouble:
            result = trouble
        if isinstance(result, FileVerdict) and result.is_clean:
            return result
        was_broken = check.mend(result if isinstance(result, Exception) else None)
        if not was_suspect and (was_broken or isinstance(result, Died)):
            was_suspect = True
        elif isinstance(result, ToolError):
            raise result
        elif was_broken or (isinstance(result, Died) and result.from_outside):
            cause = result if isinstance(result, Exception) else "its builds keep being damaged"
            raise ToolError(f"Lean is not working: {cause}\nRun `proofcheck doctor`.")
        else:
            return result if isinstance(result, FileVerdict) else blame(result)
