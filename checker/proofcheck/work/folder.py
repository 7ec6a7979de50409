"""Reading a work folder: the answer file, and the proof files that it names."""

import os
from collections.abc import Sequence
from pathlib import Path

from proofcheck.basics.errors import BadFile, NotStarted, ToolError
from proofcheck.basics.files import BOM, read_student_text
from proofcheck.course.problems import ProblemSet, Question
from proofcheck.work import ownership
from proofcheck.work.answer_file import Entry, parse_answer_file, read_entries
from proofcheck.work.submission import ProofFile, Submission


class WorkFolder:
    def __init__(self, folder: Path, problem_set: ProblemSet) -> None:
        self._as_named = folder
        self.root = folder.resolve()
        self.problem_set = problem_set
        self.answer_file = f"solve/{problem_set.id}.toml"
        self._entries: dict[str, Entry] = {}
        self._warnings: list[str] = []

    def read_answer_file(self) -> None:
        """For one who will write to the file, which must then be TOML as a whole."""
        parse_answer_file(self._read_entries().removeprefix(BOM), self.answer_file)

    def _read_entries(self) -> str:
        name, set_id = self.answer_file, self.problem_set.id
        if (text := self._read(name)) is None:
            raise NotStarted(
                f"{set_id} is not started in {self._as_named}: there is no {name}. "
                f"Run `proofcheck start {set_id}`."
            )
        self._entries, self._warnings = read_entries(text, name, self.problem_set)
        return text

    def entry(self, question: Question) -> Entry:
        return self._entries.get(question.id, Entry())

    def usual_files(self, question: Question) -> list[str]:
        """Where `start` puts the proof, on either track or on paper."""
        names = [*(sheet.student_file for sheet in question.lean.values()), f"{question.id}.md"]
        return [f"solve/{self.problem_set.id}/{name}" for name in names]

    def proof_file(self, question: Question) -> str:
        """Relative to the work folder. An entry that names none means the usual place."""
        if named := self.entry(question).text:
            return os.path.normpath(Path("solve", named.replace("\\", "/")))
        usual = self.usual_files(question)
        return next((name for name in usual if (self.root / name).exists()), usual[0])

    def submission(self, questions: Sequence[Question]) -> Submission:
        self._read_entries()
        files: dict[str, ProofFile] = {}
        proofs = {}
        for question in (question for question in questions if not question.key):
            entry, name = self.entry(question), self.proof_file(question)
            try:
                if entry.fault:
                    raise BadFile(entry.fault, self.answer_file)
                if name not in files:
                    text = self._read(name)
                    files[name] = ProofFile(name, text, is_own=ownership.is_own(self.root / name))
                proofs[question.id] = files[name]
            except BadFile as fault:
                if fault.file == self.answer_file:
                    fault.line = entry.line
                proofs[question.id] = ProofFile(name, None, fault)
        return Submission(self.answer_file, self._entries, proofs, tuple(self._warnings))

    def _read(self, name: str) -> str | None:
        """The text of a file in the work folder, or None if there is no such file."""
        if "\0" in name:
            raise BadFile(f"{name} is not a file name", self.answer_file)
        path = Path(os.path.realpath(self.root / name))
        if not path.is_relative_to(self.root):
            raise BadFile(
                f"{name} leads out of the work folder. Keep the file itself under solve/.",
                self.answer_file,
            )
        try:
            if not path.exists():
                return None
        except OSError as error:
            raise BadFile(f"cannot read {name}: {error.strerror}", name) from None
        if not path.is_file():
            raise BadFile(f"{name} is not an ordinary file", name)
        return read_student_text(path, name)


def lone_proof(problem_set: ProblemSet, question: Question, path: Path) -> Submission:
    """One Lean file, anywhere on disk, as the proof of `question`."""
    if not question.lean:
        raise ToolError(f"{question.id} of {problem_set.id} has no Lean statement")
    if not path.is_file():
        raise ToolError(f"there is no file {path}. Name the Lean file that proves {question.id}.")
    name = str(path)
    try:
        if path.suffix.lower() != ".lean":
            raise BadFile(f"{name} is not a Lean file: its name must end in .lean", name)
        proof = ProofFile(name, read_student_text(path, name), is_own=ownership.is_own(path))
    except BadFile as fault:
        proof = ProofFile(name, None, fault)
    return Submission(proofs={question.id: proof})
