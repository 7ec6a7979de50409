"""Preparing a track, by checking real proofs on it from end to end."""

from proofcheck.basics.errors import ToolError
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set, set_names
from proofcheck.engine.engine import Engine
from proofcheck.engine.options import Options
from proofcheck.toolchain.track import Track


def try_track(track: Track, progress: Progress) -> None:
    """Has the first reference proof of each bundled set pass, which builds all that it needs."""
    with Engine(Options(fresh=True), progress) as engine:
        for name in set_names(None):
            for sheet in load_set(name).sheets(track)[:1]:
                verdict, _ = engine.prover.submit({track: sheet}, sheet.reference, engine.closing)()
                for qid, found in verdict.questions.items():
                    if found.reason:
                        raise ToolError(
                            f"a known proof of {name} {qid} is refused ({found.reason})"
                        )
