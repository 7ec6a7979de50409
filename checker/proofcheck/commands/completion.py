from argparse import Namespace

import shtab

from proofcheck.arguments import build_parser
from proofcheck.errors import PASS


def run(args: Namespace) -> int:
    print(shtab.complete(build_parser(), args.shell))
    return PASS
