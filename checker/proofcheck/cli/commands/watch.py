import sys
import time
from argparse import Namespace
from contextlib import closing
from functools import partial

from proofcheck.basics.errors import NOT_STARTED, PASS
from proofcheck.cli.common import open_engine, publish, say
from proofcheck.course.loading import load_set
from proofcheck.engine.watching import results

_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def run(args: Namespace) -> int:
    load = partial(load_set, args.set, args.course)
    try:
        with (
            open_engine(args, watching=True) as engine,
            closing(results(engine, load, args.dir, args.qids)) as checks,
        ):
            for result in checks:
                if result.exit == NOT_STARTED and not (args.dir / "solve").is_dir():
                    return publish(result, args)
                if sys.stdout.isatty():
                    print(_CLEAR_SCREEN, end="")
                publish(result, args, brief=True)
                say(f"Checked at {time.strftime('%H:%M:%S')}. Watching for saves; Ctrl-C ends.")
                sys.stdout.flush()
    except KeyboardInterrupt:
        say()
    return PASS
