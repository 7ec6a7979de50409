from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.basics.files import write_whole
from proofcheck.cli.common import open_grader, print_json, publish, say
from proofcheck.render import page
from proofcheck.work.submission import load_submission


def run(args: Namespace) -> int:
    with open_grader(args) as grader:
        result = grader.check(args.dir)
    if result.error:
        return publish(result, args)
    problem_set = grader.problem_set
    out = args.out or args.dir / f"{problem_set.id}-report.html"
    write_whole(out, page.render(problem_set, load_submission(args.dir, problem_set), result))
    if args.json:
        print_json(result.to_json() | {"exit": PASS, "report": str(out)})
    else:
        say(f"Wrote {out}: {result.score:g} of {result.possible:g} points.")
    return PASS
