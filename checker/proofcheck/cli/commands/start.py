from argparse import Namespace
from pathlib import Path

from proofcheck.basics.errors import PASS, ToolError
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.course.loading import load_set
from proofcheck.course.problems import ProblemSet
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work import finding, starting


def _mathlib_at_hand(problem_set: ProblemSet) -> tuple[Mathlib | None, str]:
    """The Mathlib that can check this set, or else what to do to get one."""
    if not (sheets := problem_set.sheets(Track.MATHLIB)):
        return None, ""
    if not mathlib.is_wanted():
        return None, (
            "To prove over ℝ with Mathlib, run `proofcheck setup --mathlib` and then "
            f"`proofcheck start {problem_set.id} --track mathlib`."
        )
    try:
        installation = Installation.for_track(Track.MATHLIB, ShownProgress())
        for sheet in sheets:
            installation.require_built(sheet.library.closure(sheet.imports))
    except ToolError as error:
        return None, f"Mathlib cannot be used: {error}"
    return installation.mathlib, ""


def run(args: Namespace) -> int:
    problem_set = load_set(args.set, args.course)
    checkout, way_to_mathlib = _mathlib_at_hand(problem_set)
    only_mathlib = problem_set.sheets(Track.MATHLIB) and not problem_set.sheets(Track.CORE)
    track = Track(args.track or (Track.MATHLIB if checkout or only_mathlib else Track.CORE))
    changes = starting.start(problem_set, args.dir, track, checkout, switch=bool(args.track))
    finding.remember_course(args.dir, problem_set.id, args.own_course)
    if way_to_mathlib and args.track != Track.CORE:
        changes.notes.append(way_to_mathlib)
    if args.json:
        print_json({"id": problem_set.id, "exit": PASS, "track": track} | vars(changes))
        return PASS
    has_lean = any(question.lean for question in problem_set.questions)
    where = "" if args.dir == Path() else f" in {args.dir}"
    say(f"Started {problem_set.id}{f' on the {track} track' if has_lean else ''}{where}.")
    for verb, names in (("wrote", changes.wrote), ("kept", changes.kept)):
        for name in names:
            say(f"  {verb:<5}  {name}")
    for note in changes.notes:
        say(note)
    say(f"Next: `proofcheck show {problem_set.id}`, then `proofcheck watch {problem_set.id}`.")
    return PASS
