from argparse import Namespace

from proofcheck.basics.errors import PASS
from proofcheck.classroom import autograder
from proofcheck.classroom.grading import require_answers
from proofcheck.cli.common import print_json, say
from proofcheck.course.loading import load_set
from proofcheck.toolchain.track import Track


def run(args: Namespace) -> int:
    problem_set = require_answers(load_set(args.set, args.course))
    content = autograder.build(problem_set, args.course)
    args.out.parent.mkdir(parents=True, exist_ok=True)
    args.out.write_bytes(content)
    has_mathlib = autograder.needs_mathlib(problem_set)
    if args.json:
        print_json({"id": args.set, "exit": PASS, "wrote": [str(args.out)], "mathlib": has_mathlib})
        return PASS
    say(f"Wrote {args.out}, which grades by {problem_set.key_used}.")
    say("Upload it under Configure Autograder. It holds the answers, so keep it from students.")
    points = sum(question.points for question in problem_set.questions)
    on_paper = [q.id for q in problem_set.questions if not (q.key or q.lean)]
    by_hand = sum(q.points for q in problem_set.questions if q.id in on_paper)
    say(f"Set the autograder's points to {points - by_hand:g}.")
    if on_paper:
        say(f"Turn on manual grading for the proofs on paper: {', '.join(on_paper)}.")
    if has_mathlib:
        say("The set needs Mathlib, so choose the largest container under Settings.")
    elif problem_set.sheets(Track.MATHLIB):
        say("It has no Mathlib. Have students run `proofcheck start --track core`.")
    return PASS
