"""Measures `grade`: its leads on a model-labelled class with planted copies, or with --students,
its time and memory on classes made of the same proofs, whose verdicts are then remembered."""

import argparse
import json
import os
import subprocess
import sys
import tomllib
import zipfile
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from tempfile import TemporaryDirectory
from textwrap import indent

from proofcheck.course.loading import load_set

SET = load_set("S-M10a")
PROOFS = tomllib.loads((Path(__file__).parents[1] / "tests/cases/copies.toml").read_text("utf-8"))


def lean_file(qid: str, name: str) -> str:
    proof, text = PROOFS[qid][name], SET.question(qid).lean["core"].starter
    for body in proof["proofs"]:
        text = text.replace("  sorry\n", indent(body, "  ") + " \n", 1)
    return text.replace("\n/-- ", f"\n{proof.get('helpers', '')}\n\n/-- ", 1)


def _grade(download: Path, out: Path) -> tuple[Path, float, float]:
    """The record, and the seconds of CPU and the peak megabytes of the command."""
    command = [sys.executable, "-m", "proofcheck", "grade", SET.id, download, "--out", out]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, _, usage = os.wait4(subprocess.Popen(command, **quiet).pid, 0)
    record = out / f"{SET.id}-grades.json"
    return record, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def _authors(qid: str) -> Iterator[tuple[str, str]]:
    for name, proof in PROOFS[qid].items():
        yield from ((f"{qid} {name} {n + 1}", name) for n in range(proof.get("students", 1)))


def copies(folder: Path) -> None:
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        for qid in PROOFS:
            for student, name in _authors(qid):
                archive.writestr(f"{student}/{qid}.lean", lean_file(qid, name))
    record = json.loads(_grade(folder / "class.zip", folder)[0].read_text())
    for student, result in record["students"].items():
        assert result["score"]["points"], f"{student} proves nothing: {result['details']}"
    for qid, proofs in PROOFS.items():
        everyone = [*(student for student, _ in _authors(qid)), f"{qid} reference 1"]
        planted = {
            frozenset((student, f"{qid} {proofs[name]['copies']} 1"))
            for student, name in _authors(qid)
            if "copies" in proofs[name]
        }
        found = {
            frozenset(pair)
            for lead in record["similar"]
            if lead["question"] == qid
            for pair in combinations(lead["students"] + everyone[-1:] * lead["reference"], 2)
        }
        honest = len(everyone) * (len(everyone) - 1) // 2 - len(planted)
        print(
            f"{qid}: found {len(found & planted)} of {len(planted)} planted copies, with "
            f"{len(found - planted)} false alarms among {honest} other pairs"
        )
        for kind, pairs in (("missed", planted - found), ("false alarm", found - planted)):
            for pair in sorted(map(sorted, pairs)):
                print(f"  {kind}: {' and '.join(pair)}")


def scale(folder: Path, sizes: list[int]) -> None:
    typed = [question for question in SET.questions if question.key]
    print("| Students | CPU time | For each | Peak memory |\n|---|---|---|---|")
    for run, size in enumerate([min(sizes), *sizes]):
        with zipfile.ZipFile(folder / "canvas.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for number in range(1, size + 1):
                answers = (
                    f"[{q.id}]\nanswer = '{q.key.expect if (number + n) % 7 else 0}'\n"
                    for n, q in enumerate(typed)
                )
                prefix = f"student{number}_{number}_{number}"
                archive.writestr(f"{prefix}_{SET.id}.toml", "".join(answers))
                for qid, proofs in PROOFS.items():
                    text = lean_file(qid, list(proofs)[number % len(proofs)])
                    archive.writestr(f"{prefix}_{qid}.lean", text)
        _, seconds, megabytes = _grade(folder / "canvas.zip", folder / str(run))
        if run:  # The first has the verdicts remembered.
            each = 1000 * seconds / size
            print(f"| {size} | {seconds:.1f} s | {each:.1f} ms | {megabytes:.0f} MB |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.classroom", description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", help="the sizes of class to grade")
    sizes = parser.parse_args().students
    with TemporaryDirectory() as temporary:
        scale(Path(temporary), sizes) if sizes else copies(Path(temporary))
