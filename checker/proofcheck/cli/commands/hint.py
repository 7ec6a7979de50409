from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import print_json, say
from proofcheck.course.loading import load_set
from proofcheck.render.statements import prose, terminal_width
from proofcheck.work.hints import Hints


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    question = problem_set.question(args.qid)
    hints = Hints(args.dir, problem_set, question)
    given, total = hints.one_more(), len(hints.all)
    if args.json:
        print_json({"id": problem_set.id, "exit": PASS, "hints": given, "of": total})
        return PASS
    for number, hint in enumerate(given, 1):
        say(prose(f"Hint {number} of {total}: {hint}", terminal_width()))
    if len(given) < total:
        say("Ask again for the next one.")
    elif not given:
        say(f"{question.id} has no hints.")
    return PASS
