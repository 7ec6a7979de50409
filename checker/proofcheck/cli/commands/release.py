from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.cli.common import print_json, say
from proofcheck.course.loading import load_key
from proofcheck.course.release import release


def run(args: Namespace) -> int:
    wrote = release(load_key(args.set, args.course), args.out)
    if args.json:
        print_json({"id": args.set, "exit": PASS, "wrote": wrote})
        return PASS
    say(f"Released {args.set} into {args.out}.")
    for name in wrote:
        say(f"  wrote  {name}")
    say(f"Students name their copy of it: `proofcheck start {args.set} --course FOLDER`.")
    return PASS
