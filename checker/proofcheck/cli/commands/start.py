from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from proofcheck.basics.errors import PASS, ToolError
from proofcheck.basics.progress import Progress
from proofcheck.cli.common import ShownProgress, print_json, say
from proofcheck.course.loading import load_set
from proofcheck.course.problems import ProblemSet, Sheet
from proofcheck.render.statements import prose
from proofcheck.render.text import printable
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.mathlib import Mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work import editor, finding, starting
from proofcheck.work.starting import Changes

_COMMENT_WIDTH = 78


def _mathlib_at_hand(problem_set: ProblemSet, progress: Progress) -> tuple[Mathlib | None, str]:
    """The Mathlib that can check this set, or else what to do to get one."""
    if not (sheets := problem_set.sheets(Track.MATHLIB)):
        return None, ""
    if not mathlib.is_wanted():
        return None, (
            "To prove over ℝ with Mathlib, run `proofcheck setup --mathlib` and then "
            f"`proofcheck start {problem_set.id} --track mathlib`."
        )
    try:
        installation = Installation.for_track(Track.MATHLIB, progress)
        for sheet in sheets:
            installation.require_built(sheet.library.closure(sheet.imports))
    except ToolError as error:
        return None, f"Mathlib cannot be used: {error}"
    return installation.mathlib, ""


def _lay_out(markdown: str) -> str:
    return printable(prose(markdown.expandtabs(4), _COMMENT_WIDTH))


def begin(
    problem_set: ProblemSet,
    folder: Path,
    asked: str | None,
    own_course: Path | None,
    progress: Progress,
) -> tuple[Track, Changes]:
    """Writes the student's files, on the track `asked` for or else the best that is at hand."""
    checkout, way_to_mathlib = _mathlib_at_hand(problem_set, progress)
    only_mathlib = problem_set.sheets(Track.MATHLIB) and not problem_set.sheets(Track.CORE)
    track = Track(asked or (Track.MATHLIB if checkout or only_mathlib else Track.CORE))
    changes = starting.start(problem_set, folder, track, checkout, _lay_out, switch=bool(asked))
    finding.remember_course(folder, problem_set.id, own_course)
    if way_to_mathlib and asked != Track.CORE:
        changes.notes.append(way_to_mathlib)
    return track, changes


def _prepare_checker(installation: Installation, sheets: Sequence[Sheet]) -> None:
    """On a new machine, while the student reads the first question."""
    if sheets and not installation.has_judge():
        from proofcheck.toolchain.saving import save_later
        from proofcheck.toolchain.snapshot import Snapshot

        if save_later(Snapshot(installation, sheets[0].library, sheets[0].imports)):
            installation.progress.say("Getting the checker ready in the background (once)")


def run(args: Namespace) -> int:
    problem_set, progress = load_set(args.set, args.course), ShownProgress()
    track, changes = begin(problem_set, args.dir, args.track, args.own_course, progress)
    if has_lean := any(question.lean for question in problem_set.questions):
        solve = args.dir.resolve() / "solve"
        if installation := editor.prepare(solve, problem_set, track, progress, changes):
            _prepare_checker(installation, problem_set.sheets(track))
    if args.json:
        print_json({"id": problem_set.id, "exit": PASS, "track": track} | vars(changes))
        return PASS
    where = "" if args.dir == Path() else f" in {args.dir}"
    say(f"Started {problem_set.id}{f' on the {track} track' if has_lean else ''}{where}.")
    for verb, names in (("wrote", changes.wrote), ("kept", changes.kept)):
        for name in names:
            say(f"  {verb:<5}  {name}")
    for note in changes.notes:
        say(note)
    say(f"Next: `proofcheck watch {problem_set.id}`, with solve/ open in your editor.")
    return PASS
