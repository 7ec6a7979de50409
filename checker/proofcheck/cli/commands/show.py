from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import print_json, say
from proofcheck.course.loading import load_set
from proofcheck.engine.prompts import prompt_of
from proofcheck.render import statements


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    prompts = [prompt_of(problem_set.id, question) for question in problem_set.select(args.qids)]
    if args.json:
        texts = {p.qid: "\n\n".join(filter(None, (p.context, p.text))) for p in prompts}
        print_json({"id": problem_set.id, "exit": PASS, "questions": texts})
    else:
        title = f"{problem_set.id}  {problem_set.title}".strip()
        say(statements.render(title, prompts, statements.terminal_width()))
    return PASS
