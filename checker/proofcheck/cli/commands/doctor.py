from argparse import Namespace

from proofcheck.basics.errors import PASS, TOOL_FAULT
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.engine.diagnosis import diagnose


def run(args: Namespace) -> int:
    findings = diagnose(ShownProgress())
    code = PASS if all(finding.ok for finding in findings.values()) else TOOL_FAULT
    if args.json:
        print_json({"exit": code} | {name: vars(finding) for name, finding in findings.items()})
        return code
    for name, finding in findings.items():
        say(f"{'ok' if finding.ok else 'FAULT':<6} {name:<8} {finding.message}")
    return code
