"""What the commands share: making an engine from the arguments, and publishing a result."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import fields
from threading import Lock
from typing import TYPE_CHECKING

from proofcheck.basics.errors import ProofcheckError
from proofcheck.basics.files import write_whole
from proofcheck.basics.progress import Progress
from proofcheck.engine.options import Options
from proofcheck.engine.result import Result
from proofcheck.render import terminal
from proofcheck.render.text import printable

if TYPE_CHECKING:
    from proofcheck.engine.engine import Engine


class ShownProgress(Progress):
    """On standard error: a line for each step and, on a terminal, a bar while it runs."""

    # A terminal has room for one live display.
    _display = Lock()

    def __init__(self) -> None:
        self.has_terminal = sys.stderr.isatty()

    def say(self, line: str) -> None:
        print(printable(line), file=sys.stderr, flush=True)

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        self.say(title)
        if not (self.has_terminal and self._display.acquire(blocking=False)):
            yield lambda done: None
            return
        from rich import console, progress

        counter = [progress.MofNCompleteColumn()] if total else []
        columns = [progress.BarColumn(), *counter, progress.TimeElapsedColumn()]
        screen = console.Console(stderr=True)
        try:
            with progress.Progress(
                *columns, console=screen, transient=True, redirect_stdout=False
            ) as bar:
                task = bar.add_task("", total=total)
                yield lambda done: bar.update(task, completed=done)
        finally:
            self._display.release()


def open_engine(args: Namespace, progress: Progress | None = None, **fixed: bool) -> "Engine":
    from proofcheck.engine.engine import Engine

    chosen = {f.name: getattr(args, f.name) for f in fields(Options) if f.name in args}
    return Engine(Options(**chosen | fixed), progress or ShownProgress())


def say(text: str = "") -> None:
    print(printable(text))


def print_json(document: object) -> None:
    print(json.dumps(document, indent=1))


def write_reports(result: Result, args: Namespace) -> None:
    if getattr(args, "junit", None):
        from proofcheck.render import junit

        write_whole(args.junit, junit.render(result))
    if getattr(args, "gradescope", None):
        from proofcheck.render import gradescope

        write_whole(args.gradescope, gradescope.render(result))


def publish(result: Result, args: Namespace, *, brief: bool = False) -> int:
    write_reports(result, args)
    is_part = any(getattr(args, name, None) for name in ("qid", "qids"))
    shown = terminal.render(result, terminal.wants_colour(sys.stdout), brief=brief, is_part=is_part)
    fault = f"proofcheck: {printable(result.error.message)}\n" if result.error else ""
    if getattr(args, "github", False):
        from proofcheck.render import github

        github.append_summary(result)
        shown, fault = github.quoted(shown + fault) + github.annotations(result, args.dir), ""
    if getattr(args, "json", False):
        print_json(result.to_json())
    else:
        print(shown, end="", flush=True)
        print(fault, end="", file=sys.stderr)
    return result.exit


def publish_fault(fault: ProofcheckError, args: Namespace | None, *, as_json: bool) -> None:
    result = Result(getattr(args, "set", None), error=fault)
    if args:
        with suppress(OSError):  # This may be the very fault that is being reported.
            write_reports(result, args)
    publish(result, Namespace(json=as_json))
