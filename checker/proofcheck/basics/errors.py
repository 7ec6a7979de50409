"""The faults that end a command, each with `ol`'s exit code for it."""

PASS, FAIL, NOT_STARTED, TOOL_FAULT = 0, 1, 2, 5


class ProofcheckError(Exception):
    """A fault whose message is written for the user."""

    exit = TOOL_FAULT

    def __init__(self, message: str, file: str | None = None, line: int | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.file = file
        self.line = line


class ToolError(ProofcheckError):
    """The tool, its toolchain, a key or the command line is at fault, never the student."""


class StatementFault(ToolError):
    """A set's own Lean statement does not work."""


class NotStarted(ProofcheckError):
    """The work folder has no answer file for the set."""

    exit = NOT_STARTED


class BadFile(ProofcheckError):
    """A student's file cannot be read."""

    exit = FAIL


class FileTooLarge(BadFile):
    """A student's file is past the limit on size."""


class Cancelled(Exception):
    """The check was overtaken by a newer one, or the user interrupted it."""


def as_fault(error: Exception) -> ProofcheckError:
    """Any exception, in words for the user."""
    if isinstance(error, ProofcheckError):
        return error
    if isinstance(error, OSError):
        cause = error.strerror or str(error)
        return ToolError(f"{error.filename}: {cause}" if error.filename else cause)
    return ToolError(f"internal error: {error!r}. PROOFCHECK_DEBUG=1 shows where.")
