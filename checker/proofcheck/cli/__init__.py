"""The entry point: runs one command, and turns every fault into a message and an exit code."""

import atexit
import gc
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from types import FrameType

from proofcheck.basics.errors import TOOL_FAULT, ProofcheckError, as_fault
from proofcheck.cli.arguments import parse


def _interrupt(number: int, _frame: FrameType | None) -> None:
    raise KeyboardInterrupt(number)


def _refuse_windows(*, as_json: bool) -> int:
    from proofcheck.engine.result import Result

    fault = ProofcheckError(
        "Windows is not supported: use WSL 2. Run `wsl --install`, and install proofcheck there."
    )
    if as_json:
        import json

        print(json.dumps(Result(None, error=fault).to_json(), indent=1))
    else:
        print(f"proofcheck: {fault.message}", file=sys.stderr)
    return fault.exit


def main(argv: Sequence[str] | None = None) -> int:
    # A short run makes little garbage, and would spend a tenth of its time looking for it.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    words = list(sys.argv[1:] if argv is None else argv)
    if sys.platform == "win32":
        return _refuse_windows(as_json="--json" in words)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, _interrupt)
    args = None
    try:
        args = parse(words)
        if "dir" in args:
            from proofcheck.cli.defaults import fill_in

            fill_in(args)
        code = int(import_module(f"proofcheck.cli.commands.{args.command}").run(args))
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return TOOL_FAULT
    except KeyboardInterrupt as interrupt:
        fault = ProofcheckError("interrupted")
        code = 128 + int(interrupt.args[0])
    except Exception as error:
        if os.environ.get("PROOFCHECK_DEBUG"):
            raise
        fault = as_fault(error)
        code = fault.exit

    from proofcheck.cli.common import publish_fault

    publish_fault(fault, args, as_json="--json" in words)
    return code
