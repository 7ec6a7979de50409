from argparse import Namespace

import shtab

from proofcheck.basics.errors import PASS
from proofcheck.cli.arguments import build_parser


def run(args: Namespace) -> int:
    print(shtab.complete(build_parser(), args.shell))
    return PASS
