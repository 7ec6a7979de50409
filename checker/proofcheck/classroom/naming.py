"""What a file's name says about its part in a set, however it was renamed on the way."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

from proofcheck.course.problems import ProblemSet, Question

_PAPER = re.compile(
    r"\.(md|markdown|txt|tex|typ|pdf|docx?|odt|rtf|pages|html?|ipynb|png|jpe?g|hei[cf]|webp|gif"
    r"|tiff?|bmp)$",
    re.I,
)
_NO_PROOF = re.compile(
    r"^(readme|licen[cs]e|changelog|problems|handout|instructions|syllabus)\.|-report\.html$", re.I
)
# Windows adds .txt to a name, and Canvas can put its number after the first ending.
_TYPED_ENDING = re.compile(r"\.(toml|lean)(?:(?:-\d+)?\.txt)?$", re.I)


def _mention(names: Iterable[str]) -> re.Pattern[str]:
    """`q5.a` is in `Q5a (1)` and in `ann_q5-a`, and `q1` is not in `q17`."""
    spelt = (r"[\W_]?".join(re.findall(r"\d+|[^\W\d_]+", name)) or "(?!)" for name in names)
    return re.compile(rf"(?<![^\W_])(?:{'|'.join(spelt)})(?![^\W_])", re.I)


def kind_of(name: str) -> str:
    """`toml`, `lean`, `paper`, or nothing."""
    if found := _TYPED_ENDING.search(name):
        return found[1].lower()
    return "paper" if _PAPER.search(name) and not _NO_PROOF.search(name) else ""


def stem_of(name: str) -> str:
    return _TYPED_ENDING.sub("", name) if _TYPED_ENDING.search(name) else PurePosixPath(name).stem


class Names:
    def __init__(self, problem_set: ProblemSet) -> None:
        self.problem_set = problem_set
        questions = problem_set.questions
        self._lean = {q.id: [stem_of(name) for name in lean_names(q)] for q in questions if q.lean}
        stems = [stem for own in self._lean.values() for stem in own]
        self._set = _mention([problem_set.id])
        self._files = {qid: _mention(own) for qid, own in self._lean.items()}
        self._questions = {q.id: _mention([q.id]) for q in questions}
        self._numbers = {q.id: _mention([q.id.partition(".")[0]]) for q in questions}
        self._any = _mention([problem_set.id, *stems, *self._questions])
        usual = [f"{problem_set.id}.toml", *(f"{stem}.lean" for stem in stems)]
        self._usual = {name.lower() for name in usual}

    def is_work(self, name: str) -> bool:
        """Whether `start` gives a file this very name."""
        return name.lower() in self._usual

    def is_part_of_work(self, name: str) -> bool:
        return self.is_work(name) or name.lower() == "solve"

    def names_set(self, name: str) -> bool:
        return bool(self._set.search(stem_of(name)))

    def names_lean_file(self, name: str, question: Question) -> bool:
        return bool(self._files[question.id].search(stem_of(name)))

    def questions_in(self, name: str) -> list[str]:
        """`q5` stands for all of its parts."""
        stem = self._set.sub(" ", stem_of(name))
        named = [qid for qid, mention in self._questions.items() if mention.search(stem)]
        return named or [qid for qid, mention in self._numbers.items() if mention.search(stem)]

    def stem_without_question(self, name: str) -> str:
        return self._any.sub("", stem_of(name)).strip(" _-.")

    def role_of(self, name: str) -> tuple[str, ...]:
        """The same for two students' answer files, or for their proofs of one question."""
        kind = kind_of(name)
        return (kind, *self.questions_in(name)) if kind and stem_of(name) != "lakefile" else ()

    def owner_of(self, name: str) -> str:
        """Whose a loose `ann_q4.lean` or `ann.toml` is."""
        is_work = kind_of(name) in ("toml", "lean") and stem_of(name) not in ("key", "lakefile")
        return self.stem_without_question(name) if is_work else ""


def lean_names(question: Question) -> list[str]:
    files = (sheet.student_file for sheet in question.lean.values())
    return [PurePosixPath(file).name for file in files]
