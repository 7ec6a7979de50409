from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import print_json, say
from proofcheck.course.loading import load_set
from proofcheck.work import hints


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    question = problem_set.question(args.qid)
    given = hints.one_more(args.dir, problem_set.id, question)
    if args.json:
        total = len(question.hints)
        print_json({"id": problem_set.id, "exit": PASS, "hints": given, "of": total})
        return PASS
    for number, hint in enumerate(given, 1):
        say(f"Hint {number} of {len(question.hints)}: {hint}")
    if len(given) < len(question.hints):
        say("Ask again for the next one.")
    elif not given:
        say(f"{question.id} has no hints.")
    return PASS
