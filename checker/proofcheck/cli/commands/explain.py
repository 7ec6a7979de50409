from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import open_engine, print_json, say
from proofcheck.course.loading import load_set
from proofcheck.engine.explaining import explain
from proofcheck.render.statements import prose, terminal_width
from proofcheck.work.folder import WorkFolder


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    question = problem_set.question(args.qid)
    submission = WorkFolder(args.dir, problem_set).submission([question])
    with open_engine(args) as engine:
        solution = explain(engine, problem_set, submission, question.id)
    if args.json:
        print_json({"id": problem_set.id, "exit": PASS, "solution": solution})
    else:
        say(prose(solution, terminal_width()))
    return PASS
