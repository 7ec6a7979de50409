import sys
import time
from argparse import Namespace
from contextlib import closing

from proofcheck.basics.errors import NOT_STARTED, PASS
from proofcheck.cli.common import open_grader, publish, say
from proofcheck.engine.watching import results

_CLEAR_SCREEN = "\x1b[H\x1b[2J"


def run(args: Namespace) -> int:
    try:
        with open_grader(args) as grader, closing(results(grader, args.dir, args.qids)) as checks:
            for result in checks:
                if result.exit == NOT_STARTED and not (args.dir / "solve").is_dir():
                    return publish(result, args)
                if sys.stdout.isatty():
                    print(_CLEAR_SCREEN, end="")
                publish(result, args, grader.problem_set.title, brief=True)
                say(f"Checked at {time.strftime('%H:%M:%S')}. Watching for saves; Ctrl-C ends.")
                sys.stdout.flush()
    except KeyboardInterrupt:
        say()
    return PASS
