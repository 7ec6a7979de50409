"""A long file of many questions, from any course, against `lake build` and the language server."""

from pathlib import Path

from bench.edits import edited
from bench.timing import PROOFCHECK, Job, medians, row
from bench.watching import against_the_language_server
from proofcheck.basics.progress import Progress
from proofcheck.course.loading import load_set
from proofcheck.toolchain.installation import Installation
from proofcheck.toolchain.track import Track


def compare(folder: Path, course: Path, set_id: str, runs: int) -> None:
    """The set's longest core file, solved, and edited in its last theorem."""
    sheet = max(load_set(set_id, course).sheets(Track.CORE), key=lambda sheet: len(sheet.source))
    folder.mkdir()
    Job([PROOFCHECK, "start", set_id, "--course", course, "--track", "core"], folder).seconds()

    file = folder / "solve" / set_id / sheet.student_file

    def edit() -> None:
        file.write_text(edited(sheet.reference), encoding="utf-8")

    toolchain = Installation.for_track(Track.CORE, Progress()).toolchain
    words = [set_id, "--course", course]
    lake = Job([toolchain.lake, "build"], folder / "solve", toolchain.environment(), edit)
    check = Job([PROOFCHECK, "check", *words], folder, before=edit)
    theirs, ours = medians([lake.seconds, check.seconds], runs)
    size = f"{sheet.reference.count(chr(10)):,} lines, {len(sheet.exercises)} questions"
    row(f"`check`, chapter {set_id}: {size}", ours, "`lake build`", theirs, 1)
    against_the_language_server(f"`watch`, {set_id}", words, file, sheet.reference, lake, runs)
