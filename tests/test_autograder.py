"""`autograder`: the zip holds all that its two scripts need."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

from classes import write
from support import HOMEWORK, run


def test_the_zip_grades_by_itself(home, tmp_path):
    course = shutil.copytree(HOMEWORK, tmp_path / "course")
    write(course, {"solve/exam/key.toml": "[q1]\ntype = 'number'\nexpect = '4711'\n"})
    assert (
        run("autograder", "queues", "--course", course, "--out", tmp_path / "a.zip").returncode == 0
    )
    shutil.rmtree(course)
    top = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "a.zip") as archive:
        assert not [name for name in archive.namelist() if "exam" in name]
        assert archive.getinfo("run_autograder").external_attr >> 16 & 0o111
        archive.extractall(top / "source")
    subprocess.run(["bash", "-n", top / "source/setup.sh"], check=True)
    # In place of setup.sh, which downloads: the wheel, with this machine's libraries and Lean.
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*pip, "--target", top / "python", *top.glob("source/*.whl")], check=True)
    assert (top / "python/proofcheck/project/Judge/Main.lean").is_file()
    (top / "home").symlink_to(home)
    for name in ("run_autograder", "settings"):
        script = top / "source" / name
        script.write_text(script.read_text().replace("/autograder/", f"{top}/"))
    solved = (top / "source/reference/solve/queues/Queues.lean").read_text()
    write(top, {"submission/Queues (1).lean": solved, "submission/answers.toml": "q6 = '14"})
    env = os.environ | {"PYTHONPATH": str(top / "python")}
    subprocess.run(["bash", top / "source/run_autograder"], env=env, check=True)
    results = json.loads((top / "results/results.json").read_text())
    assert (results["score"], results["tests"][-1]["status"]) == (9, "failed")
    assert "q6 = '14'" in results["tests"][-1]["output"]


def test_a_released_key_makes_no_autograder(tmp_path):
    run("release", "queues", "--course", HOMEWORK, "--out", tmp_path / "handout")
    done = run(
        "autograder", "queues", "--course", tmp_path / "handout", "--out", tmp_path / "a.zip"
    )
    assert (done.returncode, "released key" in done.stderr) == (5, True)
