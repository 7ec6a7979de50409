import shutil
from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import print_json, say
from proofcheck.course.keyfile import load_set
from proofcheck.render import statements


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    questions = problem_set.select(args.qids)
    if args.json:
        texts = {q.id: "\n\n".join(filter(None, problem_set.wording(q))) for q in questions}
        print_json({"id": problem_set.id, "exit": PASS, "questions": texts})
    else:
        say(statements.render(problem_set, questions, min(shutil.get_terminal_size().columns, 100)))
    return PASS
