"""`grade`: downloads as the services make them, and files as students really send them."""

import csv
import io
import json
import os
import tarfile

import pytest

from classes import ANSWERS, FULL, Q4, Q17, WRONG, graded, rows, write, zipped
from proofcheck.basics.errors import BadFile
from proofcheck.classroom.download import Download
from proofcheck.classroom.files import Unpacker, on_disk
from proofcheck.classroom.naming import Names
from proofcheck.course.loading import load_set
from support import COMMAND, HOMEWORK, SET, run, run_json

pytestmark = pytest.mark.usefixtures("home")
OLD, NEW = (2026, 3, 1, 9, 0, 0), (2026, 3, 2, 9, 0, 0)
STARTER = SET.question("q4").lean["core"].starter


def points(table):
    return {student: row["points"] for student, row in table.items()}


def test_however_the_work_is_packed_it_earns_the_same(tmp_path):
    loose = {"S-M10a.toml": ANSWERS, "q4.lean": Q4, "q17.lean": Q17}
    with tarfile.open(fileobj=(tar := io.BytesIO()), mode="w:gz") as archive:
        archive.add(write(tmp_path / "packed", FULL), "hw")
    sent = {
        "as started": FULL | {"solve/.lake/build/q4.lean": "broken", "solve/lakefile.toml": "x"},
        "deep": {f"Desktop/hw 1/{name}": text for name, text in FULL.items()},
        "inside solve": {name.removeprefix("solve/"): text for name, text in FULL.items()},
        "loose": loose,
        "renamed": {"answers.toml.txt": ANSWERS, "Q4 (1).lean": Q4, "moments.lean": Q17},
        "nested": {"a.zip": zipped({"__MACOSX/._b.zip": "x", "b.zip": zipped(FULL)})},
        "windows": {
            "a.ZIP": zipped({name.replace("/", "\\"): text for name, text in FULL.items()})
        },
        "tar": {"hw.tar.gz": tar.getvalue()},
        "two sets": FULL | {"solve/stability.toml": "q7 = '5'", "solve/stability/q4.lean": "x"},
        "scratch": FULL | {"solve/S-M10a/q4 copy.lean": "x", "solve/S-M10a copy.toml": WRONG},
        "own names": {"hw.toml": ANSWERS, "hw/q4.lean": Q4, "hw/q17.lean": Q17},
        "starter too": loose | {"solve/S-M10a/q4.lean": STARTER, "README.md": "My homework."},
    }
    files = {f"{who}/{name}": text for who, own in sent.items() for name, text in own.items()}
    files |= {"zip.zip": zipped(FULL), "Zoë.toml": ANSWERS, "Zoë_q4.lean": Q4, "Zoë-q17.lean": Q17}
    files |= {"__MACOSX/loose/._q4.lean": "x", "syllabus.pdf": "x"}
    download = write(tmp_path, {"hw.zip": zipped({f"hw/{n}": text for n, text in files.items()})})
    for source in (write(tmp_path / "class", files), download / "hw.zip"):
        table = graded(source, tmp_path / "out")
        assert points(table) == dict.fromkeys([*sent, "zip", "Zoë"], "32")
        listed = rows(tmp_path / "out/S-M10a-files.csv")
        shown = [row["file"].removeprefix("hw.zip/hw/") for row in listed]
        # An archive is listed by what is in it, and a folder of clutter as one.
        for name in files:
            assert any(one.startswith(name) or name.startswith(f"{one}/") for one in shown), name
        assert sum(row["student"] == "" for row in listed) == 2


def test_canvas(tmp_path):
    files = {
        "leeann_101_9001_S-M10a.toml": WRONG,
        "leeann_101_9005_S-M10a-1.toml": ANSWERS,
        "leeann_101_9002_q4-2.lean": Q4,
        "leeann_LATE_102_9003_hw_1_2.zip": zipped(FULL),
        "müllerzoë_103_text.html": "<script>alert(1)</script>",
    }
    roster = (
        "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7)\n    Points Possible,,,,,10\n"
        '"Lee, Ann",101,s1,alee,A,3\n"Lee, Ann",102,s2,alee2,A,\n"Müller, Zoë",103,s3,zm,A,\n'
        '"Wu, Bo",104,s4,bwu,A,\n"Student, Test",999,,abc,A,\n'
    )
    write(tmp_path, {"submissions.zip": zipped(files), "roster.csv": roster})
    table = graded(tmp_path / "submissions.zip", tmp_path, "--roster", tmp_path / "roster.csv")
    assert points(table) == {
        "leeann_101": "27",
        "leeann_102": "32",
        "müllerzoë_103": "",
        "Wu, Bo": "",
    }
    assert "the newest was graded: submissions.zip/leeann_101_9005" in table["leeann_101"]["notes"]
    assert table["Wu, Bo"]["error"] == "sent nothing"
    assert list(csv.reader((tmp_path / "S-M10a-canvas.csv").read_text().splitlines())) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "S-M10a"],
        ["Points Possible", "", "", "", "", "32"],
        ["Lee, Ann", "101", "s1", "alee", "", "27"],
        ["Lee, Ann", "102", "s2", "alee2", "", "32"],
    ]
    assert [file.suffix for file in tmp_path.glob("S-M10a-papers/*/*")] == [".txt"]


def test_moodle(tmp_path):
    files = {
        "Ann Lee_11_assignsubmission_file_/hw.zip": zipped(FULL),
        "Bo Wu_12_assignsubmission_file/S-M10a.toml": ANSWERS,
        "Cy Ng_13_assignsubmission_file_S-M10a.toml": ANSWERS,
        "Cy Ng_13_assignsubmission_file_q4.lean": Q4,
        "Team B_14_assignsubmission_file/S-M10a.toml": ANSWERS,
    }
    names = {11: "Ann Lee", 12: "Bo Wu", 13: "Cy Ng", 14: "Di Ross"}
    sheet = "".join(f'"Participant {n}","{name}",{n}@example.org,\n' for n, name in names.items())
    write(tmp_path, {"roster.csv": f'\ufeffIdentifier,"Full name","Email address",Grade\n{sheet}'})
    table = graded(write(tmp_path / "in", files), tmp_path, "--roster", tmp_path / "roster.csv")
    assert table["Team B_14"]["waiting"] == "not on the roster"
    imported = rows(tmp_path / "S-M10a-moodle.csv")
    assert {row["Identifier"]: row["Grade"] for row in imported} == {
        "Participant 11": "32", "Participant 12": "24", "Participant 13": "27",
    }  # fmt: skip
    assert "Last modified (grade)" in imported[0]


def test_blackboard(tmp_path):
    first, second = "attempt_2026-03-01-09-00-00", "attempt_2026-03-02-08-00-00"
    files = {
        f"HW_1_ann_lee_{first}.txt": "Name: Ann Lee (ann_lee)\r\nAssignment: HW_1\r\n",
        f"HW_1_ann_lee_{first}_hw.zip": zipped(FULL | {"solve/S-M10a.toml": WRONG}, NEW),
        f"HW_1_ann_lee_{second}_S-M10a.toml": ANSWERS,
        f"HW_1_bo_lee_{first}.txt": "Name: Bo Lee (bo_lee)\r\nAssignment: HW_1\r\n",
        f"HW_1_cng_{first}_q4.lean": Q4,
    }
    table = graded(
        write(tmp_path, {"gradebook.zip": zipped(files, OLD)}) / "gradebook.zip", tmp_path
    )
    assert points(table) == {"ann_lee": "32", "bo_lee": "", "cng": "3"}


def test_gradescopes_export(tmp_path):
    listing = """---
submission_7:
  :submitters:
  - :name: Ann Lee
    :sid: '001'
    :email: ann@example.org
  - {":name": Bo Wu, ":email": bo@example.org}
  :results: &same
    tests: [{name: q4, score: 3}]
  :history:
  - :submitters:
    - :name: Nobody
    :results: *same
submission_8:
  :submitters:
  - :name: Cy Ng
    :email: cy@example.org
"""
    files = {f"submission_7/{name}": text for name, text in FULL.items()}
    files |= {"submission_8/q4.lean": Q4, "submission_metadata.yml": listing}
    export = zipped({f"assignment_1_export/{name}": text for name, text in files.items()})
    table = graded(write(tmp_path / "in", {"submissions.zip": export}), tmp_path)
    assert points(table) == {"ann@example.org": "32", "bo@example.org": "32", "cy@example.org": "3"}


def test_github_classroom_and_sections(tmp_path):
    files = {
        f"{section}/hw-1-{login}/{name}": text
        for section, logins in (("a", ("ann-lee", "lee")), ("b", ("cy", "di")))
        for login in logins
        for name, text in {"solve/S-M10a.toml": ANSWERS, ".git/HEAD": "x"}.items()
    }
    people = {"Ann Lee": "ann-lee", "Bo Lee": "Lee", "Cy Ng": "cy", "Ed Oh": ""}
    roster = "".join(f'"{name}","{login}","",""\n' for name, login in people.items())
    write(tmp_path, {"roster.csv": f'"identifier","github_username","github_id","name"\n{roster}'})
    table = graded(write(tmp_path / "in", files), tmp_path, "--roster", tmp_path / "roster.csv")
    assert {student: (row["name"], row["points"]) for student, row in table.items()} == {
        "hw-1-ann-lee": ("Ann Lee", "24"), "hw-1-lee": ("Bo Lee", "24"), "hw-1-cy": ("Cy Ng", "24"),
        "hw-1-di": ("", "24"), "Ed Oh": ("Ed Oh", ""),
    }  # fmt: skip


def test_of_several_versions_the_newest_counts_or_a_person_is_asked(tmp_path):
    right, wrong = {"S-M10a.toml": ANSWERS}, {"S-M10a.toml": WRONG}
    files = {
        "zips/final.zip": zipped(wrong, OLD),
        "zips/first.zip": zipped(right, NEW),
        "times/v1/S-M10a.toml": WRONG,
        "times/v2/S-M10a.toml": ANSWERS,
        "unclear/v1/S-M10a.toml": WRONG,
        "unclear/v2/S-M10a.toml": ANSWERS,
        "unclear/q4.lean": Q4,
        "same/v1/S-M10a.toml": ANSWERS,
        "same/v2/S-M10a.toml": ANSWERS.replace("\n", "\r\n"),
    }
    folder = write(tmp_path / "in", files)
    os.utime(folder / "times/v1/S-M10a.toml", (0, 0))
    table = graded(folder, tmp_path)
    assert points(table) == {"zips": "24", "times": "24", "unclear": "", "same": "24"}
    assert [bool(table[who]["notes"]) for who in ("zips", "times", "same")] == [True, True, False]
    assert "unclear which version" in table["unclear"]["error"]
    assert (table["unclear"]["q4 points"], table["unclear"]["q7 points"]) == ("3", "")
    assert len(list(tmp_path.glob("S-M10a-papers/unclear/*.toml"))) == 2


def test_what_cannot_be_graded_is_blank_and_stops_nobody(tmp_path):
    deep = zipped(FULL)
    for _ in range(5):
        deep = zipped({"again.zip": deep})
    files = {
        "good/S-M10a.toml": ANSWERS,
        "cut short.zip": zipped(FULL)[:-40],
        "deep.zip": deep,
        "rar/hw.rar": "Rar!",
        "rich text/S-M10a.toml": "{\\rtf1 q7 is 1/8}",
        "utf-16/S-M10a.toml": ANSWERS.encode("utf-16"),
        "huge.zip": zipped({"q4.lean": " " * 30_000_000}),
        "climbs.zip": zipped({"../../S-M10a.toml": ANSWERS}),
        "other set/solve/stability.toml": "q7 = '1/8'",
    }
    folder = write(tmp_path / "a/in", files)
    for name in ("empty", "thief", "pipe"):
        (folder / name).mkdir()
    (folder / "thief/solve").symlink_to(folder / "good")
    (folder / "loop").symlink_to("loop")
    (folder / "gone").symlink_to(tmp_path / "nowhere")
    os.mkfifo(folder / "pipe/S-M10a.toml")
    table = graded(folder, tmp_path / "out")
    causes = {
        "cut short": "damaged",
        "deep": "archives deep",
        "rar": "only zip",
        "rich text": "not valid TOML",
        "utf-16": "not UTF-8",
        "huge": "1 MB",
        "climbs": "leads out",
        "other set": "nothing here",
        "empty": "nothing here",
        "thief": "leads out",
        "loop": "cannot be read",
        "gone": "cannot be read",
        "pipe": "not an ordinary file",
    }
    assert points(table) == dict.fromkeys(causes, "") | {"good": "24"}
    assert [who for who, cause in causes.items() if cause not in table[who]["error"]] == []
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "home", "out"]


def test_a_folder_that_may_not_be_read_stops_nobody(tmp_path, monkeypatch):
    folder = write(tmp_path / "in", {"good/S-M10a.toml": ANSWERS, "shut/S-M10a.toml": ANSWERS})
    (folder / "link").symlink_to(write(tmp_path / "locked", {"ann/q4.lean": Q4}) / "ann")
    for shut in (folder / "shut", tmp_path / "locked"):
        shut.chmod(0)
    if os.geteuid() == 0:  # Root reads anything, unless it gives that up.
        without = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]
        monkeypatch.setattr("support.COMMAND", [*without, *COMMAND])
    table = graded(folder, tmp_path)
    assert points(table) == {"good": "24", "link": "", "shut": ""}
    assert all("Permission denied" in table[who]["error"] for who in ("link", "shut"))
    for shut in (folder / "shut", tmp_path / "locked"):
        shut.chmod(0o700)


def test_archives_are_read_within_limits(tmp_path):
    many = zipped(dict.fromkeys(map(str, range(200)), ""))
    write(tmp_path, {"many.zip": many, "large.zip": zipped({"x": bytes(3 << 20)})})
    with Unpacker(megabytes=2, files=2) as unpacker:
        (large,) = unpacker.children(on_disk(str(tmp_path / "large.zip"), "large.zip"))
        with pytest.raises(BadFile, match="limit of 2 MB"):
            list(unpacker.chunks(large))
        with pytest.raises(BadFile, match="too many files"):
            unpacker.children(on_disk(str(tmp_path / "many.zip"), "many.zip"))


def test_a_second_run_does_not_take_its_own_files_for_students(tmp_path):
    folder = write(tmp_path / "in", {"ann/S-M10a.toml": ANSWERS, "bo/q4.pdf": "%PDF"})
    assert [list(graded(folder, folder)) for _ in range(2)] == [["ann", "bo"]] * 2


def test_a_chapter_file_under_another_name_beside_the_handout(tmp_path):
    run("release", "queues", "--course", HOMEWORK, "--out", tmp_path / "in/ann/handout")
    solved = load_set("queues", HOMEWORK).question("q1").lean["core"].reference
    write(tmp_path / "in", {"ann/week 3.lean": solved, "bo/Queues-1.lean": solved})
    document = run_json("grade", "queues", tmp_path / "in", "--course", HOMEWORK, "--out", tmp_path)
    assert [one["mark"]["points"] for one in document["students"].values()] == [9, 9]


def test_gradescopes_check_is_as_lenient(tmp_path):
    folder = write(tmp_path / "in", {"hw.zip": zipped({"S-M10a (1).toml": ANSWERS}), "q4.lean": Q4})
    run("check", "S-M10a", "--dir", folder, "--gradescope", tmp_path / "results.json")
    assert json.loads((tmp_path / "results.json").read_text())["score"] == 27


@pytest.mark.parametrize(
    ("files", "students"),
    [
        ("S-M10a/ann/q4.lean S-M10a/bo/q4.lean", "ann bo"),
        ("hw/Newman/answers.toml hw/Oldman/mine.toml", "Newman Oldman"),
        ("hw/ann.toml hw/bo.toml hw/bo.pdf", "ann bo"),
        ("ann/q4.lean late/bo/q4.lean late/cy/q4.lean", "ann bo cy"),
        ("a/ann/q4.lean a/bo/q4.lean b/ann/q4.lean b/cy/q4.lean", "a/ann b/ann bo cy"),
        ("submissions/ann/solve/S-M10a.toml", "ann"),
        ("ann/hw/solve/S-M10a.toml", "ann"),
        ("ann/answers.toml ann/proofs.lean", "ann"),
        ("ann/hw/q4.lean ann/hw-final/q4.lean", "ann"),
        ("ann/x/q4.lean ann/y/q4.lean bo/x/q4.lean bo/y/q4.lean", "ann bo"),
        ("ann/.git/HEAD ann/bo_1_2_q4.lean ann/cy_3_4_q4.lean di/q4.lean", "ann di"),
        ("ann/leeann_1_2_q4.lean bo/wubo_3_4_q4.lean", "ann bo"),
        ("submission_1/q4.lean submission_metadata.yml", "submission_1"),
        ("solve/S-M10a.toml scan.pdf", "in"),
    ],
)
def test_whose_files_are_whose(tmp_path, files, students):
    folder = write(tmp_path / "in", dict.fromkeys(files.split(), "["))
    with Download(folder, Names(SET), lambda path: False) as download:
        assert [student.id for student in download.students] == students.split()
