"""A long file of many questions, from any course, against `lake build`."""

import os
from pathlib import Path

from bench.timing import PROOFCHECK, Job, medians, row
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.track import Track


def against_lake(folder: Path, course: Path, set_id: str, runs: int) -> None:
    """The set's longest core file, solved, with a new comment at its top for each run."""
    sheet = max(load_set(set_id, course).sheets(Track.CORE), key=lambda sheet: len(sheet.source))
    folder.mkdir()
    Job([PROOFCHECK, "start", set_id, "--course", course, "--track", "core"], folder).seconds()

    def edit() -> None:
        text = f"-- {os.urandom(8).hex()}\n{sheet.reference}"
        (folder / "solve" / set_id / sheet.student_file).write_text(text, encoding="utf-8")

    toolchain = Installation.for_track(Track.CORE, Progress()).toolchain
    qids = [exercise.qid for exercise in sheet.exercises]
    lake = Job([toolchain.lake, "build"], folder / "solve", toolchain.environment(), edit)
    check = Job([PROOFCHECK, "check", set_id, *qids, "--course", course], folder, before=edit)
    theirs, ours = medians([lake.seconds, check.seconds], runs)
    size = f"{sheet.reference.count(chr(10)):,} lines, {len(qids)} questions"
    row(f"`check`, chapter {set_id}: {size}", ours, "`lake build`", theirs, 1)
