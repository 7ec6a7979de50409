from argparse import Namespace

from proofcheck.basics import paths
from proofcheck.basics.errors import PASS
from proofcheck.basics.files import digest, write_whole
from proofcheck.cli.common import print_json, say
from proofcheck.course.keyfile import load_set


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    question = problem_set.question(args.qid)
    record = paths.home() / "hints" / digest(str(args.dir.resolve()), problem_set.id, question.id)
    # One mark for each hint that has been given.
    given = question.hints[: (record.stat().st_size if record.exists() else 0) + 1]
    write_whole(record, "|" * len(given))
    if args.json:
        total = len(question.hints)
        print_json({"id": problem_set.id, "exit": PASS, "hints": given, "of": total})
        return PASS
    for number, hint in enumerate(given, 1):
        say(f"Hint {number} of {len(question.hints)}: {hint}")
    if len(given) < len(question.hints):
        say("Ask again for the next one.")
    elif not given:
        say(f"{question.id} has no hints.")
    return PASS
