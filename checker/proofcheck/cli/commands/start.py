from argparse import Namespace

from proofcheck.basics.errors import PASS, ToolError
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.course.keyfile import load_set
from proofcheck.course.problems import ProblemSet
from proofcheck.toolchain import mathlib, vocabulary
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.vocabulary import Track
from proofcheck.work import starting


def _mathlib_at_hand(problem_set: ProblemSet) -> tuple[Mathlib | None, str]:
    """The Mathlib that can check this set, or else what to do to get one."""
    problems = [q.lean[Track.MATHLIB] for q in problem_set.questions if Track.MATHLIB in q.lean]
    if not problems:
        return None, ""
    if not mathlib.is_wanted():
        return None, (
            "To prove over ℝ with Mathlib, run `proofcheck setup --mathlib` and then "
            f"`proofcheck start {problem_set.id} --track mathlib`."
        )
    try:
        installation = Installation.for_track(Track.MATHLIB, ShownProgress())
        for problem in problems:
            installation.require_built(vocabulary.scan_imports(problem.starter))
    except ToolError as error:
        return None, f"Mathlib cannot be used: {error}"
    return installation.mathlib, ""


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    checkout, way_to_mathlib = _mathlib_at_hand(problem_set)
    track = Track(args.track or (Track.MATHLIB if checkout else Track.CORE))
    changes = starting.start(problem_set, args.dir, track, checkout, switch=bool(args.track))
    if way_to_mathlib and args.track != Track.CORE:
        changes.notes.append(way_to_mathlib)
    if args.json:
        print_json({"id": problem_set.id, "exit": PASS, "track": track} | vars(changes))
        return PASS
    has_lean = any(question.lean for question in problem_set.questions)
    say(f"Started {problem_set.id}{f' on the {track} track' if has_lean else ''}.")
    for verb, names in (("wrote", changes.wrote), ("kept", changes.kept)):
        for name in names:
            say(f"  {verb:<5}  {name}")
    for note in changes.notes:
        say(note)
    say(f"Next: `proofcheck show {problem_set.id}`, then `proofcheck watch {problem_set.id}`.")
    return PASS
