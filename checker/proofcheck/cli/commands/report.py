from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.basics.files import write_whole
from proofcheck.cli.common import open_engine, print_json, publish, say
from proofcheck.course.loading import load_set
from proofcheck.engine.figures import illustrated
from proofcheck.engine.folders import check_folder
from proofcheck.render import page


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    with open_engine(args) as engine:
        result = check_folder(engine, problem_set, args.dir)
    if result.error:
        return publish(result, args)
    out = args.out or args.dir / f"{problem_set.id}-report.html"
    write_whole(out, page.render(illustrated(result, problem_set)))
    if args.json:
        print_json(result.to_json() | {"exit": PASS, "report": str(out)})
    else:
        say(f"Wrote {out}: {result.score:g} of {result.possible:g} points.")
    return PASS
