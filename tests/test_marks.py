"""What a person marks: the marks file, the roster, and the pages that go back."""

import pytest

from classes import ANSWERS, FULL, Q4, TYPED, WRONG, graded, rows, write
from proofcheck.basics.errors import ToolError
from proofcheck.classroom.marks import CHANGED, Marks
from proofcheck.classroom.roster import enrol, read_roster
from proofcheck.classroom.students import Person, Student
from support import SET, q4, run

HEADER = "student,question,points,comment\n"


@pytest.fixture
def students(home, tmp_path):
    files = {
        "ann/solve/S-M10a.toml": ANSWERS + "[q4]\nproof = 'S-M10a/mine.md'\n",
        "ann/solve/S-M10a/mine.md": "Add the two inequalities.",
        "ann/solve/S-M10a/q17.md": "# S-M10a q17\n\nWrite your proof here.\n",
        "007/S-M10a.toml": WRONG,
        "007/q4.lean": Q4,
        "007/IMG_1234.jpg": b"\xff\xd8",
        "=cy/S-M10a.toml": ANSWERS,
        "=cy/q4.lean": q4(proof="  sorry\n"),
        "=cy/Q4 scan.pdf": "%PDF",
    }
    return write(tmp_path / "in", files)


def test_papers_wait_and_marks_survive_every_regrade(students, tmp_path):
    file = tmp_path / "S-M10a-marks.csv"

    def regrade():
        table = graded(students, tmp_path)
        final = [row["Student"] for row in rows(tmp_path / "S-M10a-canvas.csv")[1:]]
        return [row["points"] for row in table.values()], final

    assert regrade() == (["26", "24", "24"], [])
    listed = rows(file)
    assert [(row["student"], row["question"]) for row in listed] == [
        ("007", "q17"), ("'=cy", "q4"), ("ann", "q4"),
    ]  # fmt: skip
    assert (tmp_path / listed[0]["note"].split()[-1]).read_bytes() == b"\xff\xd8"

    # As a German Excel saves it, with an override of q7 and a column of the marker's own.
    saved = (
        "\ufeffstudent;question;points;comment;by\r\n7;q17;4,5;<b>Gut</b>;Jo\r\n=cy;q4;;;\r\n"
        "ann;q4;2;;\r\n7;Q7;0,5;;\r\n;;;;\r\n"
    ).encode()
    file.write_bytes(saved)
    for _ in range(2):
        assert regrade() == (["31", "24", "26"], ["007", "ann"])
        assert file.read_bytes() == saved
    page = (tmp_path / "feedback/007.html").read_text()
    assert ("31 of 32 points" in page, "&lt;b&gt;Gut" in page) == (True, True)

    write(
        students, {"007/S-M10a.toml": ANSWERS, "ann/solve/S-M10a/mine.md": "No.", "di/q4.pdf": "x"}
    )
    for _ in range(2):
        assert regrade() == (["31", "24", "26", ""], [])
    lines = file.read_text().splitlines()
    assert [CHANGED in line for line in lines] == [False, False, False, True, True, False, False]
    assert (lines[1], lines[-1][:10]) == ('"7";"q17";"4,5";"<b>Gut</b>";"Jo"', '"di";"q4";')
    file.write_text(file.read_text().replace('"0,5"', "1").replace(CHANGED, "OK", 1))
    for _ in range(2):
        assert regrade() == (["31.5", "24", "26", ""], ["007", "ann"])
    assert CHANGED not in file.read_text()
    write(students, {"ann/solve/S-M10a/mine.md": "Yes."})
    assert regrade()[1] == ["007"]


def test_a_total_settles_work_that_could_not_be_read(home, tmp_path):
    students = write(tmp_path / "in", {"ann/hw.7z": "7z", "bo/S-M10a.toml": ANSWERS})
    graded(students, tmp_path)
    assert [row["question"] for row in rows(tmp_path / "S-M10a-marks.csv")] == ["total"]
    write(tmp_path, {"S-M10a-marks.csv": HEADER + "ann,total,30,\nanne,q4,1,\n"})
    done = run("grade", "S-M10a", students, "--out", tmp_path)
    assert "row 3: 'anne' is no student" in done.stdout
    assert [row["Grade"] for row in rows(tmp_path / "S-M10a-moodle.csv")] == ["30", "24"]


def test_a_paper_waits_whatever_it_is_called(home, tmp_path):
    files = {"ann/q1-17.pdf": "x", "bo/q17.jfif": "x", "cy/README.md": "Mine."}
    files |= {f"{who}/S-M10a.toml": ANSWERS for who in ("ann", "bo", "cy")}
    graded(write(tmp_path / "in", files), tmp_path)
    waiting = [(row["student"], row["question"]) for row in rows(tmp_path / "S-M10a-marks.csv")]
    assert waiting == [("ann", "q4"), ("ann", "q17"), ("bo", "q17")]


def read_marks(folder, content):
    write(folder, {"S-M10a-marks.csv": content})
    return Marks(folder, SET, [Student("zoë", Person("Zoë Ng", "zn@example.org"))])


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "zoë,q4,2.5,",
        HEADER + 'ZOE\u0308 ,Q4,"2,5"',
        "sep=;\nStudent;Question;Points\nZoë Ng;q4;2,50\n",
        "Marks, week 1\n\nPoints\tStudent\tQuestion\r2.5\tzn@example.org\tq4\r",
        HEADER + "zoë, q4, 2.5, fine\n" + HEADER + "zoë,q4,2.5,\n",
    ],
)
def test_ways_to_save_a_mark(tmp_path, text):
    assert read_marks(tmp_path, text).of("zoë", {"q4": "x"})["q4"].points == 2.5


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (HEADER + "zoë,q4,4,", "row 2: q4 has '4' for its points. Write a number from 0 to 3"),
        (HEADER + "zoë,q4,02-Mar,", "'02-Mar'"),
        (HEADER + "zoë,q4,nan,", "'nan'"),
        (HEADER + "zoë,q4,2,5,good", "Write it as 2.5"),
        (HEADER + "zoë,q44,1,", "no question 'q44'"),
        (HEADER + "zoë,q4,1,\nzoë,q4,2,", "row 3: zoë has another mark"),
        (HEADER + 'zoë,q4,1,"good\nzoë,q17,2,', "quotation mark"),
        ((HEADER + "zoë,q4,1,").encode("cp1252"), "CSV UTF-8"),
        ("zoë,q4,1,", "needs a header row"),
    ],
)
def test_a_mark_that_is_unclear_is_named(tmp_path, content, said):
    with pytest.raises(ToolError, match=said):
        read_marks(tmp_path, content)


def test_a_mark_saved_during_a_run_is_kept(tmp_path):
    marks = read_marks(tmp_path, HEADER)
    write(tmp_path, {"S-M10a-marks.csv": HEADER + "zoë,q4,1,late\n"})
    marks.ask("zoë", "q17", "Out of 5")
    marks.save()
    assert [(row["question"], row["points"]) for row in rows(marks.path)] == [
        ("q4", "1"),
        ("q17", ""),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Zoë Ng\nBo Wu\n",
        "Name,SID,Email\nZoë Ng,1,x@example.org\nBo Wu,2,y@example.org\n",
        "Last Name;First Name;Username\nNg;Zoë;x\nWu;Bo;y\n;;\n",
    ],
)
def test_rosters(tmp_path, text):
    students = [Student("ng_zoe", Person())]
    enrol(students, read_roster(write(tmp_path, {"roster.csv": text}) / "roster.csv"))
    assert [(one.person.name, one.is_absent, one.doubt) for one in students] == [
        ("Zoë Ng", False, ""), ("Bo Wu", True, ""),
    ]  # fmt: skip


def test_nobody_gets_the_mark_of_a_namesake():
    students = [Student(name, Person()) for name in ("Ann Lee", "bo", "Bo Wu")]
    enrol(students, [Person("Ann Lee", number="1"), Person("Ann Lee"), Person("Bo Wu", login="bo")])
    assert [student.doubt[:15] for student in students[:3]] == [
        "2 people on the",
        *["the same person"] * 2,
    ]


def test_feedback_gives_no_answer_away(home, tmp_path):
    wrong = "".join(f"[{question.id}]\nanswer = '4711'\n" for question in TYPED)
    files = {"ann/S-M10a.toml": wrong, "ann/q4.lean": q4(proof="  sorry\n")}
    files |= {f"bo/{name}": text for name, text in FULL.items()}
    graded(write(tmp_path / "in", files), tmp_path)
    page = (tmp_path / "feedback/ann.html").read_text()
    secrets = [q.key.expect for q in TYPED if len(q.key.expect) > 5 or q.id == "q6"]
    assert [secret for secret in [*secrets, "add_le_add (hf"] if secret in page] == []
    assert page.count("You wrote <code>4711") == len(TYPED)
    overview = (tmp_path / "S-M10a-class.html").read_text()
    assert ("1 × <code>4711" in overview, "50%" in overview) == (True, True)


@pytest.mark.parametrize("has_roster", [True, False])
def test_a_zero_for_nothing_is_not_final_for_work_that_comes_late(home, tmp_path, has_roster):
    students = write(tmp_path / "in", {"leeann_1_1_S-M10a.toml": ANSWERS})
    name = "Bo Wu" if has_roster else "wubo_2"
    write(
        tmp_path, {"list.csv": "Ann Lee\nBo Wu\n", "S-M10a-marks.csv": f"{HEADER}{name},total,0,\n"}
    )
    roster = ["--roster", tmp_path / "list.csv"] * has_roster
    graded(students, tmp_path, *roster)
    assert len(rows(tmp_path / "S-M10a-moodle.csv")) == 1 + has_roster
    table = graded(write(students, {"wubo_2_2_S-M10a.toml": ANSWERS}), tmp_path, *roster)
    assert table["wubo_2"]["waiting"] == "total: the work changed after it was marked"
    assert len(rows(tmp_path / "S-M10a-moodle.csv")) == 1
