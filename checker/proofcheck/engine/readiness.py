"""Preparing a track, by checking a real proof on it from end to end."""

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set, set_names
from proofcheck.engine.engine import Engine
from proofcheck.engine.options import Options
from proofcheck.toolchain.track import Track


def try_track(track: Track, progress: Progress) -> None:
    """Builds what a newcomer's first check needs. All else is built when it is first used."""
    problem_set = load_set(set_names(None)[0])
    sheet = problem_set.sheets(track)[0]
    with Engine(Options(fresh=True), progress) as engine:
        verdict, _ = engine.prover.submit({track: sheet}, sheet.reference, engine.closing)()
    for qid, found in verdict.questions.items():
        if found.reason:
            raise ToolError(f"a known proof of {problem_set.id} {qid} is refused ({found.reason})")
