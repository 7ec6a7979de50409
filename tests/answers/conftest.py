import pytest

from proofcheck.answers.grader import AnswerGrader


@pytest.fixture(scope="session")
def grader():
    with AnswerGrader() as shared:
        yield shared
