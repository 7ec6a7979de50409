"""A set's questions as a student sees them, with nothing of their keys."""

from proofcheck.course.problems import Question
from proofcheck.engine.result import Prompt


def prompt_of(set_id: str, question: Question) -> Prompt:
    if key := question.key:
        names = ", ".join(key.variables)
        wanted = f"{'exact ' * key.exact}{key.type}{names and f' in {names}'}"
    else:
        files = dict.fromkeys(sheet.student_file for sheet in question.lean.values())
        wanted = f"proof in solve/{set_id}/{' or '.join(files or [f'{question.id}.md'])}"
    return Prompt(question.id, question.context, question.text, wanted, is_typed=bool(key))
