from argparse import Namespace

from proofcheck.cli.common import open_engine, publish
from proofcheck.course.loading import load_set
from proofcheck.engine.folders import check_file


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    with open_engine(args) as engine:
        result = check_file(engine, problem_set, args.qid, args.file)
    return publish(result, args)
