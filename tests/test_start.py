"""`start`, and the rest of the student's loop: `show`, `hint`, `watch`."""

import re
import shutil
import subprocess
import tomllib
from queue import Queue
from threading import Thread

import pytest

from proofcheck.course.loading import load_set
from support import COMMAND, SET, answer, contents, processes_in, q4, run, run_json, wait_until


def test_starting_again_keeps_all_work(work):
    answer(work, q7="1/8")
    (work / "solve/S-M10a/q4.lean").write_text("-- mine")
    before = contents(work)
    assert run_json("start", "S-M10a", "--dir", work)["wrote"] == []
    assert contents(work) == before


def test_the_answer_file_shows_each_question_once(work):
    text = (work / "solve/S-M10a.toml").read_text()
    assert "\n# f(x) = log x for x > 0.\n[q1.b]" in text
    assert text.count("# Decide whether each function is convex") == 1


def test_a_questions_text_cannot_become_an_answer(home, tmp_path):
    (key := tmp_path / "course/solve/hw/key.toml").parent.mkdir(parents=True)
    text = "A\\u0000\\u001b\\u2028b\\r[q2]\\n```\\nanswer = '5'\\n\\t[q3]\\n```"
    key.write_text(f'[q1]\ntype = "number"\nexpect = "5"\ntext = "{text}"\n')
    run("start", "hw", "--course", tmp_path / "course", "--dir", tmp_path)
    assert tomllib.loads((tmp_path / "solve/hw.toml").read_text()) == {"q1": {"answer": ""}}


def test_changing_track_replaces_only_untouched_starters(work):
    (work / "solve/S-M10a/q4.lean").write_text("-- mine")
    run("start", "S-M10a", "--track", "mathlib", "--dir", work)
    assert (work / "solve/S-M10a/q4.lean").read_text() == "-- mine"
    assert "import Proofs.Mathlib.Defs" in (work / "solve/S-M10a/q17.lean").read_text()
    assert "require mathlib" in (work / "solve/lakefile.lean").read_text()


def test_a_folder_from_ol_start_is_taken_over(home, tmp_path):
    (tmp_path / "solve/S-M10a").mkdir(parents=True)
    (tmp_path / "solve/S-M10a/q4.md").write_text("# S-M10a q4\n\nWrite your proof here.\n")
    (tmp_path / "solve/S-M10a/q17.md").write_text("By induction.")
    original = (
        '\ufeff# my notes\r\n[q5a]\r\nanswer = "(0, 1)"  # unsure\r\n\r\n'
        '[q4]\r\nproof  = "S-M10a/q4.md" # later\r\n\r\n[q17]\r\nproof  = "S-M10a/q17.md"\r\n'
    )
    file = tmp_path / "solve/S-M10a.toml"
    file.write_bytes(original.encode())
    assert "q17 keeps your solve/S-M10a/q17.md" in run("start", "S-M10a", "--dir", tmp_path).stdout
    after = file.read_bytes().decode()
    assert after.startswith(original.replace('"S-M10a/q4.md"', "'S-M10a/q4.lean'"))
    assert list(tomllib.loads(after[1:])["q5"]) == ["b", "c", "d"]
    assert (tmp_path / "solve/S-M10a/q17.md").read_text() == "By induction."


def test_solve_is_a_lake_project_that_can_be_moved(work, tmp_path):
    run("start", "stability", "--dir", work)
    assert not any(str(tmp_path).encode() in data for data in contents(work).values())
    solve = work.rename(tmp_path / "moved") / "solve"
    before = contents(solve / "S-M10a")
    built = subprocess.run(["lake", "build"], cwd=solve, capture_output=True, text=True)
    assert built.returncode == 0, built.stdout
    assert "S-M10a/q17.lean" in built.stdout
    assert "stability/q21.lean" in built.stdout
    assert contents(solve / "S-M10a") == before


@pytest.mark.parametrize("name", ["S-M10a", "stability"])
def test_nothing_handed_out_holds_a_reference_proof(home, tmp_path, name):
    run("start", name, "--dir", tmp_path / "work")
    handed = b"".join(contents(tmp_path / "work").values()).decode(errors="ignore")
    handed += run("show", name).stdout
    assert not re.search("(begin|end) solution", handed)
    assert "Reference" not in handed
    for question in load_set(name).questions:
        for problem in question.lean.values():
            assert problem.starter.count("  sorry\n") == len(problem.exercises[0].theorems)


@pytest.mark.parametrize("name", ["S-M10a", "stability"])
def test_show_leaves_no_latex(home, name):
    shown = run("show", name).stdout
    assert not {"\\", "$"} & set(shown)
    assert all(question.id in shown for question in load_set(name).questions)


def test_show_keeps_fractions_and_norms_unambiguous(home):
    assert "(L ‖x_0 - x⋆‖^2)/(2t)" in run("show", "S-M10a", "q9").stdout


def test_hints_come_one_at_a_time(work):
    hints = list(SET.question("q5.a").hints)
    given = [run_json("hint", "S-M10a", "q5a", "--dir", work)["hints"] for _ in range(4)]
    assert given == [hints[:1], hints[:2], hints[:3], hints]


def test_help_has_examples_and_completion_has_the_commands(home):
    assert "proofcheck grade S-M10a submissions" in run("grade", "--help").stdout
    script = run("completion", "bash").stdout
    assert "--regrade" in script
    assert subprocess.run(["bash", "-n"], input=script, text=True).returncode == 0


def test_watch_follows_saves_and_drops_an_overtaken_check(work, scratch):
    proof, screens = work / "solve/S-M10a/q4.lean", Queue()

    def read_screens(stream):
        screen = ""
        for line in stream:
            screen += line
            if "Watching" in line:
                screens.put(screen)
                screen = ""

    def wait_for(words):
        while words not in (screen := screens.get(timeout=50)):
            assert "limit" not in screen

    def save_by_renaming(text):
        (draft := work / "solve/S-M10a/.q4.swp").write_text(text)
        draft.replace(proof)

    command = [*COMMAND, "watch", "S-M10a", "--fresh", "--dir", work]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as watcher:
        (reader := Thread(target=read_screens, args=[watcher.stdout])).start()
        try:
            wait_for("0 of 26")
            answer(work, q7="1/8")
            wait_for("1 of 26")
            save_by_renaming(q4('#eval IO.FS.writeFile "running" "" *> IO.sleep 600000'))
            wait_until(lambda: list(scratch.glob("*/running")))
            save_by_renaming(q4())
            wait_for("2 of 26")
            assert not list(scratch.glob("*/running"))
            proof.write_text(q4(proof="  sorry\n"))
            wait_for("rests on `sorry`")
            shutil.copytree(proof.parent, work / "checked-out")
            proof.parent.rename(work / "old")
            (work / "checked-out").rename(proof.parent)
            wait_for("rests on `sorry`")
            proof.write_text(q4())
            wait_for("2 of 26")
        finally:
            watcher.terminate()
            reader.join()
    assert watcher.returncode == 0
    wait_until(lambda: not processes_in(scratch), 10)
