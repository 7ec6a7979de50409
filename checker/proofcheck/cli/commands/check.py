import sys
from argparse import Namespace
from collections.abc import Sequence

from proofcheck.cli.common import open_engine, publish
from proofcheck.course.loading import load_set
from proofcheck.engine.folders import check_folder
from proofcheck.render.text import printable


def _ask_rubric(file: str, rubric: Sequence[str]) -> list[bool] | None:
    """The end of input means "not now", never "yes"."""
    print(printable(f"Grade {file} yourself:"), file=sys.stderr)
    replies: list[bool] = []
    while len(replies) < len(rubric):
        print(printable(f"  {rubric[len(replies)]} [y/n] "), end="", file=sys.stderr, flush=True)
        reply = sys.stdin.readline() if sys.stdin else ""
        at_keyboard = bool(reply) and sys.stdin.isatty()
        if not at_keyboard:
            print(file=sys.stderr)
        if reply.strip().lower() in ("y", "yes", "n", "no"):
            replies.append(reply.strip().lower().startswith("y"))
        elif not at_keyboard:
            return None
    return replies


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    ask = None if args.json else _ask_rubric
    with open_engine(args) as engine:
        if args.gradescope:  # An upload is laid out however the student sent it.
            from proofcheck.classroom.grading import check_upload

            result = check_upload(engine, problem_set, args.dir, args.qids)
        else:
            result = check_folder(engine, problem_set, args.dir, args.qids, ask=ask)
    return publish(result, args)
