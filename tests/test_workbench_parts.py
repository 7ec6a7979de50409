"""Saving a student's work, and typesetting an answer as it is read."""

from dataclasses import replace

import pytest

from proofcheck.answers.echo import echo
from proofcheck.answers.reading.reader import read_answer
from proofcheck.basics.errors import BadFile
from proofcheck.course.answer_key import AnswerKey, Variable
from proofcheck.course.loading import load_set
from proofcheck.render import markup
from proofcheck.work.folder import WorkFolder
from proofcheck.workbench import saving, typesetting
from support import SET

PROOF = "solve/S-M10a/q4.lean"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "work/solve/S-M10a").mkdir(parents=True)
    return WorkFolder(tmp_path / "work", SET)


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        (
            "# a\n[q5.a] # b\nanswer = '' # c\n",
            r"\frac12",
            "# a\n[q5.a] # b\nanswer = '\\frac12' # c\n",
        ),
        ("\ufeff[q5.a]\r\nanswer = ''\r\n", "η", "\ufeff[q5.a]\r\nanswer = 'η'\r\n"),
        ("[Q5A]\nAnswer = ''\n", "1", "[Q5A]\nAnswer = '1'\n"),
        ("q5.a = ''\n", "1", "q5.a = '1'\n"),
        ('["q5.a"]\nanswer = ""\n', "1", "[\"q5.a\"]\nanswer = '1'\n"),
        ("[q5]\na = { answer = '' }\n", "1", "[q5]\na = { answer = '1' }\n"),
        ("[q5.b]\n[q6]\n[q5.a]\nanswer = ''\n", "1", "[q5.b]\n[q6]\n[q5.a]\nanswer = '1'\n"),
        ("[q5.b]\nanswer = '2'", "1", "[q5.b]\nanswer = '2'\n[q5.a]\nanswer = '1'\n"),
        ("[q5.a]\nanswer = ''\n", r"f'(1) = \frac12", '[q5.a]\nanswer = "f\'(1) = \\\\frac12"\n'),
    ],
)
def test_an_answer_changes_nothing_else_in_its_file(folder, before, text, after):
    file = folder.root / folder.answer_file
    file.write_bytes(before.encode())
    assert saving.save_entry(folder, SET.question("q5.a"), text, "") is None
    assert file.read_bytes().decode() == after


def test_an_answer_that_the_page_never_saw_is_kept(folder):
    (folder.root / folder.answer_file).write_text(before := "[q3]\nanswer = 'theirs'\n")
    kept = saving.save_entry(folder, SET.question("q3"), "mine", "older")
    assert (kept.text, (folder.root / kept.file).read_text()) == ("theirs", before)


def test_a_broken_answer_file_is_left_alone(folder):
    (file := folder.root / folder.answer_file).write_text(before := "[q3]\nanswer = 1/2\n")
    with pytest.raises(BadFile, match=r"S-M10a\.toml:2"):
        saving.save_entry(folder, SET.question("q6"), "1", "")
    assert file.read_text() == before


def test_a_proof_keeps_its_line_ends_and_bytes_that_could_not_be_shown(folder):
    (file := folder.root / PROOF).write_bytes(b"a\r\n")
    assert saving.save_proof(folder, PROOF, "b\n", "a\n") is None
    assert file.read_bytes() == b"b\r\n"
    file.write_bytes(b"caf\xe9")
    kept = saving.save_proof(folder, PROOF, "new", "")
    assert (folder.root / kept.file).read_bytes() == b"caf\xe9"


def test_no_proof_is_written_out_of_the_folder_or_past_the_limit(folder, tmp_path):
    with pytest.raises(BadFile, match="1 MB"):
        saving.save_proof(folder, PROOF, "η" * 600_000, "")
    (folder.root / PROOF).symlink_to(tmp_path / "outside")
    with pytest.raises(BadFile, match="not written"):
        saving.save_proof(folder, PROOF, "x", "")
    assert not (tmp_path / "outside").exists()


@pytest.mark.parametrize(
    ("text", "latex"),
    [
        ("1/2*x", r"\frac{1}{2} \, x"),
        ("2*3^x", r"2 \cdot {3}^{x}"),
        ("(-x)^2 - (x - 1)", r"{\left( -x \right)}^{2} -\left( x -1 \right)"),
        ("-x^2/(1 + β₁)", r"-\frac{{x}^{2}}{1 + \beta_{1}}"),
        ("x*(-2)", r"x \, \left( -2 \right)"),
        ("(1/2)^x", r"{\left( \frac{1}{2} \right)}^{x}"),
        ("abs(x)!", r"\left| x \right|!"),
        ("1.5e-3", r"1.5 \cdot 10^{-3}"),
    ],
)
def test_an_answer_is_typeset_with_the_brackets_that_it_needs(text, latex):
    key = AnswerKey("expr", "x", (Variable("x", "real"), Variable("beta1", "real")))
    assert typesetting.reading(key, text, is_sealed=False) == latex


def test_every_bundled_answer_is_typeset_the_same_when_its_key_is_sealed():
    questions = (*SET.questions, *load_set("stability").questions)
    for key in filter(None, (question.key for question in questions)):
        text = echo(read_answer(key, key.expect).tree)
        latex = typesetting.reading(key, text, is_sealed=False)
        assert typesetting.reading(replace(key, expect=""), text, is_sealed=True) == latex
        assert "\\" not in markup.formula(latex)
