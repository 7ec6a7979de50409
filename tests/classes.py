"""Making a class's files, and reading what `grade` writes."""

import csv
import io
import zipfile

from support import SET, run

TYPED = [question for question in SET.questions if question.key]
ANSWERS = "".join(f"[{q.id}]\nanswer = '{q.key.expect}'\n" for q in TYPED)
WRONG = ANSWERS.replace("[q7]\nanswer = '", "[q7]\nanswer = '4711 + ")
Q4, Q17 = (SET.question(qid).lean["core"].reference for qid in ("q4", "q17"))
FULL = {"solve/S-M10a.toml": ANSWERS, "solve/S-M10a/q4.lean": Q4, "solve/S-M10a/q17.lean": Q17}


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return folder


def zipped(files, when=(2026, 1, 1, 0, 0, 0)):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name, when), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def rows(file):
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return list(csv.DictReader(lines))


def graded(download, out, *words):
    """The gradebook's rows, by student."""
    done = run("grade", "S-M10a", download, "--out", out, *words)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return {row["student"]: row for row in rows(out / "S-M10a-grades.csv")}
