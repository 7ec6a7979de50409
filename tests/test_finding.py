"""The work folder, the set and its course, when the command line leaves them out."""

import pytest

from support import answer, run, run_json

KEY = '[{qid}]\ntype = "number"\nexpect = "{value}"\ntext = "How many?"\n'


def write_key(course, name, value, qid="q7"):
    (course / "solve" / name).mkdir(parents=True)
    (course / "solve" / name / "key.toml").write_text(KEY.format(qid=qid, value=value))
    return course


def graded(*words, **options):
    document = run_json("check", *words, **options)
    return document["id"], document["verdict"]["questions"]


def fault(*words, **options):
    return run_json(*words, **options)["error"]["message"]


@pytest.fixture
def checkout(home, tmp_path):
    """The layout of the `ol` course, whose key has 5 for S-M10a q7."""
    root = tmp_path / "openlearn"
    write_key(root / "course", "S-M10a", 5)
    (root / "practice/bin").mkdir(parents=True)
    (root / "practice/bin/ol").touch()
    return root


@pytest.mark.parametrize("place", [".", "solve", "solve/S-M10a", "notes/week 1"])
def test_commands_work_beneath_the_work_folder(work, place):
    (here := work / place).mkdir(parents=True, exist_ok=True)
    answer(work, q7="1/8")
    assert graded("q7", cwd=here) == ("S-M10a", {"q7": "pass"})
    assert run_json("start", "S-M10a", cwd=here)["wrote"] == []
    assert list(work.rglob("solve")) == [work / "solve"]


def test_start_in_solve_gives_back_a_deleted_answer_file(work):
    (work / "solve/S-M10a.toml").unlink()
    assert run_json("start", "S-M10a", cwd=work / "solve")["wrote"] == ["solve/S-M10a.toml"]


def test_a_named_folder_is_taken_as_it_is(work):
    assert run_json("check", "S-M10a", "--dir", "solve", cwd=work)["exit"] == 2
    assert run_json("check", "S-M10a", cwd=work, OL_COURSE_HOME=work / "solve")["exit"] == 2


def test_in_ci_a_submission_does_not_get_the_marks_of_the_folder_above(work):
    answer(work, q7="1/8")
    (empty := work / "submissions/empty").mkdir(parents=True)
    assert run_json("check", "S-M10a", "q7", "--ci", cwd=empty)["exit"] == 2
    assert run_json("check", "S-M10a", "q7", "--ci", cwd=work / "solve")["exit"] == 0


def test_set_and_questions_are_told_apart_wherever_the_options_stand(work):
    (work / "solve/S-M10a copy.toml").touch()
    for words in (["q7"], ["S-M10a", "q7"], ["S-M10a", "--dir", work, "q7"]):
        assert run_json("hint", *words, cwd=work)["id"] == "S-M10a"
        assert list(run_json("show", *words, cwd=work)["questions"]) == ["q7"]
    assert "name one question" in fault("hint", "S-M10a", cwd=work)
    assert "S-M10a has no question q99" in fault("check", "q99", cwd=work)
    assert "there is no set S-M10" in fault("check", "S-M10", cwd=work)


def test_among_several_sets_only_a_plain_choice_is_made(work, tmp_path):
    run("start", "stability", cwd=work)
    run("start", "hw", "--course", write_key(tmp_path / "course", "hw", 5, "sum"), cwd=work)
    assert "has S-M10a, hw, stability. Name one" in fault("check", cwd=work)
    assert "has S-M10a, stability. Name one" in fault("show", "q4", cwd=work)
    assert run_json("show", "q4", cwd=work / "solve/stability")["id"] == "stability"
    assert run_json("show", "q21", cwd=work)["id"] == "stability"
    assert graded("sum", cwd=work) == ("hw", {"sum": "missing"})


def test_the_course_is_remembered_for_this_user_and_never_in_ci(home, tmp_path):
    write_key(tmp_path / "course", "S-M10a", 5)
    run("start", "S-M10a", "--course", "course", "--dir", "work", cwd=tmp_path)
    answer(work := tmp_path / "work", q7="5")
    assert graded(cwd=work / "solve") == ("S-M10a", {"q7": "pass"})
    assert graded("S-M10a", "q7", "--ci", cwd=work)[1] == {"q7": "fail"}
    assert "need SET" in fault("check", "--ci", cwd=work)
    assert "need SET" in fault("check", "--gradescope", tmp_path / "results.json", cwd=work)
    assert graded("q7", cwd=work.rename(tmp_path / "handed in"))[1] == {"q7": "fail"}


def test_in_the_checkout_of_ol_its_work_folder_and_course_are_used(checkout, tmp_path):
    run("start", "S-M10a", cwd=checkout)
    assert not (checkout / "solve").exists()
    answer(work := checkout / ".scratchpad/course", q7="5")
    for here in (checkout, checkout / "course/solve/S-M10a", work / "solve"):
        assert graded(cwd=here) == ("S-M10a", {"q7": "pass"})
    assert graded("S-M10a", "q7", "--ci", cwd=checkout)[1] == {"q7": "fail"}

    write_key(tmp_path / "cache/worktrees/abc123/course", "S-M10a", 6)
    (work / "contracts").mkdir()
    (work / "contracts/VERSION").write_text('semver = "0.1.0"\nsha = "abc123"\n')
    answer(work, q7="6")
    assert graded(cwd=checkout, OL_CACHE=tmp_path / "cache")[1] == {"q7": "pass"}


def test_work_at_the_top_of_a_checkout_is_neither_lost_nor_graded_by_a_key_beside_it(checkout):
    run("start", "S-M10a", "--dir", checkout)
    answer(checkout, q7="5")
    assert graded("q7", cwd=checkout)[1] == {"q7": "fail"}
    run("start", "S-M10a", "--dir", checkout / ".scratchpad/course")
    assert "there is work both in" in fault("check", cwd=checkout)
