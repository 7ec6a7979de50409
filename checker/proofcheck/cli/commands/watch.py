import os
import sys
import time
from argparse import Namespace
from contextlib import closing
from functools import partial

from proofcheck.basics.errors import NOT_STARTED, PASS, TOOL_FAULT
from proofcheck.cli.common import open_engine, publish, say
from proofcheck.course.loading import load_set
from proofcheck.engine.engine import Engine
from proofcheck.engine.watching import Watcher

# A check ends well within this. A download does not, and is left behind.
_CLOSING_SECONDS = 3


def _watcher(engine: Engine, args: Namespace) -> Watcher:
    return Watcher(engine, partial(load_set, args.set, args.course), args.dir, args.qids)


def _on_screen(args: Namespace) -> int:
    from proofcheck.cli.screen import ScreenProgress, WatchScreen

    progress = ScreenProgress()
    with open_engine(args, progress, watching=True) as engine:
        watcher = _watcher(engine, args)
        screen = WatchScreen(engine, watcher, progress)
        try:
            screen.run(mouse=False)  # The mouse stays the terminal's, to copy a hint with.
        finally:
            watcher.stop()
    if screen.checker.is_alive():
        screen.checker.join(_CLOSING_SECONDS)
    if screen.fault:
        raise screen.fault
    return TOOL_FAULT if screen.return_code else PASS


def _in_lines(args: Namespace) -> int:
    with (
        open_engine(args, watching=True) as engine,
        closing(_watcher(engine, args).results()) as checks,
    ):
        for result in checks:
            if result.exit == NOT_STARTED and not (args.dir / "solve").is_dir():
                return publish(result, args)
            publish(result, args, brief=True)
            say(f"Checked at {time.strftime('%H:%M:%S')}. Watching for saves; Ctrl-C ends.")
            sys.stdout.flush()
    return PASS


def run(args: Namespace) -> int:
    # Textual draws on standard error.
    has_terminal = all(map(os.isatty, (0, 1, 2))) and os.environ.get("TERM") != "dumb"
    try:
        return (_on_screen if has_terminal and (args.dir / "solve").is_dir() else _in_lines)(args)
    except KeyboardInterrupt:
        say()
        return PASS
