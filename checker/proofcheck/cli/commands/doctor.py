from argparse import Namespace

from proofcheck.basics.errors import PASS, TOOL_FAULT
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.engine.diagnosis import OPTIONAL, diagnose


def run(args: Namespace) -> int:
    findings = diagnose(args.dir, ShownProgress())
    code = PASS if all(one.ok or name in OPTIONAL for name, one in findings.items()) else TOOL_FAULT
    if args.json:
        print_json({"exit": code} | {name: vars(finding) for name, finding in findings.items()})
        return code
    for name, finding in findings.items():
        word = "ok" if finding.ok else "--" if name in OPTIONAL else "FAULT"
        say(f"{word:<6} {name:<8} {finding.message}")
    return code
