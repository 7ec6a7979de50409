from argparse import Namespace
from collections import Counter

from proofcheck.basics.errors import FAIL, PASS
from proofcheck.cli.common import open_engine, print_json, say
from proofcheck.course.loading import load_set, set_names
from proofcheck.engine.verification import verify


def run(args: Namespace) -> int:
    findings, keys = {}, {}
    for name in [args.set] if args.set else set_names(args.course):
        problem_set = load_set(name, args.course)
        with open_engine(args, ci=True) as engine:
            findings[name], keys[name] = list(verify(engine, problem_set)), problem_set.key_used
        if not args.json:
            say(f"{name}: the key is {keys[name]}")
            for finding in findings[name]:
                if finding.status != "pass":
                    subject = f"{finding.qid} {finding.subject}".strip()
                    say(f"{finding.status:<8} {name} {subject}: {finding.message}")
            count = Counter(finding.status for finding in findings[name])
            say(f"{name}: {count['pass']} hold, {count['fail']} fail, {count['skipped']} skipped")
    failed = any(finding.status == "fail" for found in findings.values() for finding in found)
    code = FAIL if failed else PASS
    if args.json:
        sets = {name: [vars(finding) for finding in found] for name, found in findings.items()}
        print_json({"id": args.set, "exit": code, "keys": keys, "sets": sets})
    return code
