from argparse import Namespace

from proofcheck.cli.common import open_grader, publish


def run(args: Namespace) -> int:
    with open_grader(args) as grader:
        result = grader.check_file(args.qid, args.file)
    return publish(result, args)
