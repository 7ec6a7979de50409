"""Prints the tables of docs/performance.md. A peer that is not given is skipped."""

import argparse
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import answers, chapter, commands, grading, proofs
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.track import Track

_PARTS = ["check", "watch", "grade", "commands"]


def _path(text: str) -> Path:
    return Path(text).resolve()


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench", description=__doc__)
    add = parser.add_argument
    add("--comparator", type=_path, help="its executable; its own variables are passed on")
    add("--repl", type=_path, help="the executable of leanprover-community/repl")
    add("--ol", type=_path, help="the folder that holds the package olcourse")
    add("--course", type=_path, help="ol's course folder, which holds solve/")
    add("--tracks", type=Track, nargs="*", default=list(Track))
    add("--students", type=int, nargs="*", default=[200], help="the sizes of class to grade")
    add("--q17", type=_path, help="a proof to time in place of the reference, for one track")
    add("--chapters", nargs="+", default=[], help="a course folder, and sets of it to time")
    add("--runs", type=int, default=7)
    add("--parts", choices=_PARTS, nargs="*", default=_PARTS, help="of each track")
    args = parser.parse_args()

    def has(peer: object, name: str) -> bool:
        if not peer:
            print(f"skipped: {name}", file=sys.stderr)
        return bool(peer)

    print("| What | Time | Peer | Its time | Ratio | Goal | MB, ours / its |\n" + "|---" * 7 + "|")
    with TemporaryDirectory() as temporary:
        if has(args.ol and args.course and args.ol.is_dir(), "ol (--ol and --course)"):
            answers.against_ol(Path(temporary, "typed"), args.ol, args.course, args.runs)
        for name in args.chapters[1:]:
            chapter.compare(Path(temporary, name), _path(args.chapters[0]), name, args.runs)
        for track in args.tracks:
            if not has(track is Track.CORE or mathlib.is_wanted(), "the Mathlib track"):
                continue
            student = proofs.Student(Path(temporary, track), track, args.q17)
            if "check" in args.parts:
                proofs.loop(student, args.runs)
                if has(args.comparator, "comparator (--comparator)"):
                    proofs.against_comparator(student, args.comparator, 1)
            if "watch" in args.parts:
                proofs.watch(student, args.runs)
            for size in args.students if "grade" in args.parts else ():
                has(args.repl, "the REPL (--repl)")
                grading.whole_class(student, size, args.repl)
        if "commands" in args.parts:
            commands.alone(proofs.Student(Path(temporary, "alone"), Track.CORE), args.runs)


main()
