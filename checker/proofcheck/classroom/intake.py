"""Choosing, among all that one student sent, the answer file, the Lean files and the papers."""

import posixpath
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from proofcheck.basics.errors import BadFile
from proofcheck.classroom.excerpts import declares
from proofcheck.classroom.naming import Names, kind_of, lean_names, stem_of
from proofcheck.classroom.sent import Sent, SentFile, newest
from proofcheck.course.problems import Question
from proofcheck.work import ownership, selfgrade
from proofcheck.work.answer_file import Entry, read_entries
from proofcheck.work.submission import ProofFile, Submission

_OTHER_SET = re.compile(r"# Your answers to (\S+)\. ")
_MOST_SETS = 100


class _Unclear(Exception):
    """A person has to look at `files`."""

    def __init__(self, cause: str, files: Sequence[SentFile]) -> None:
        self.cause, self.files = cause, list(files)


class Intake:
    def __init__(self, sent: Sent, names: Names) -> None:
        self._sent, self._names, self._set = sent, names, names.problem_set
        # What the student and the instructor should know of the choices made.
        self.notes: dict[str, None] = {}
        # By question: why it cannot be graded, and the files that a person would have to read.
        self.obstacles: dict[str, str] = {}
        self.papers: dict[str, list[SentFile]] = {}
        self._answer_file: SentFile | None = None
        self._entries: dict[str, Entry] = {}
        self._read: dict[SentFile, tuple[dict[str, Entry], list[str]]] = {}
        self._files = self._of_this_set()
        self.notes |= {f"{folder.remark}.": None for folder in sent.closed[:5]}
        warnings = self._read_answers()
        proofs = {q.id: self._proof(q) for q in self._set.questions if not q.key}
        self._find_papers()
        self.is_empty = not (self.obstacles or any(file.is_used for file in sent.files))
        name = self._answer_file.path if self._answer_file else f"{self._set.id}.toml"
        self.submission = Submission(name, self._entries, proofs, (*self.notes, *warnings))

    def _of_this_set(self) -> list[SentFile]:
        """A work folder also has other sets, the course's library and perhaps the handout."""
        tomls = [file for file in self._sent.files if kind_of(file.name) == "toml"]
        has_own = any(self._names.names_set(file.name) for file in tomls)

        def is_anothers(file: SentFile) -> bool:
            if self._names.names_set(file.name):
                return False
            if heading := _OTHER_SET.search(file.text[:100]):
                return heading[1] != self._set.id
            folder = f"{file.folder}{stem_of(file.name)}/"
            has_folder = any(other.path.startswith(folder) for other in self._sent.files)
            return (
                file.name == "key.toml"
                or file.folder.endswith("solve/")
                or (has_own and has_folder)
            )

        others = [file for file in tomls[:_MOST_SETS] if is_anothers(file)]
        prefixes = tuple(f"{file.folder}{stem_of(file.name)}/".lower() for file in others)

        def is_ours(file: SentFile) -> bool:
            path = file.path.lower()
            return not (
                file in others
                or path.startswith(prefixes)
                or file.name.lower().startswith("lakefile.")
                or re.search(r"(?:^|/)proofs/(?:core|mathlib)/", path)
            )

        return list(filter(is_ours, self._sent.files))

    def _choose(
        self, what: str, files: list[SentFile], is_blank: Callable[[SentFile], bool]
    ) -> SentFile | None:
        """The newest that has work in it."""
        written = [file for file in files if file.fault or not is_blank(file)]
        latest = max((file.order for file in written), default=-1)
        if hiding := [folder for folder in self._sent.closed if folder.order > latest]:
            raise _Unclear(hiding[0].remark, hiding)
        if not files:
            return None
        if (chosen := newest(written or files[:1])) is None:
            listed = ", ".join(file.node.shown for file in written[:6])
            raise _Unclear(f"it is unclear which version of {what} is meant: {listed}", written)
        if chosen.fault:
            raise _Unclear(chosen.fault, [chosen])
        for other in (file for file in files if file is not chosen and not file.is_used):
            if other.words == chosen.words or other not in written:
                other.remark = f"adds nothing to {chosen.node.shown}"
            else:
                other.remark = f"older than {chosen.node.shown}"
                note = f"Of several versions of {what}, the newest was graded: {chosen.node.shown}"
                self.notes[note] = None
        chosen.use("graded")
        return chosen

    def _hold(self, questions: Sequence[Question], unclear: _Unclear) -> None:
        for file in unclear.files:
            file.remark = unclear.cause
        for question in questions:
            self.notes.pop(f"{unclear.cause}.", None)
            self.obstacles[question.id] = unclear.cause
            self.papers[question.id] = list(unclear.files)

    def _entries_in(self, file: SentFile) -> tuple[dict[str, Entry], list[str]]:
        if file not in self._read:
            self._read[file] = read_entries(file.text, file.path, self._set)
        return self._read[file]

    def _has_answers(self, file: SentFile, *, or_fault: bool = False) -> bool:
        try:
            entries = self._entries_in(file)[0]
        except BadFile:
            return or_fault
        if file.fault:
            return or_fault
        typed = (entries.get(q.id, Entry()) for q in self._set.questions if q.key)
        return any(entry.text or (or_fault and entry.fault) for entry in typed)

    def _answer_files(self) -> list[SentFile]:
        texts = [f for f in self._files if f.name.lower().endswith((".toml", ".txt"))]
        named = [f for f in texts if kind_of(f.name) == "toml" and self._names.names_set(f.name)]
        # Beside the file that `check` reads, a copy is a copy.
        exact = {f.folder for f in named if f.path.endswith(f"solve/{self._set.id}.toml")}
        named = [f for f in named if f.folder not in exact or self._names.is_work(f.name)]
        if any(self._has_answers(file, or_fault=True) for file in named):
            return named
        others = (f for f in texts if f not in named)
        return named + [
            f for f in others if self._has_answers(f, or_fault=kind_of(f.name) == "toml")
        ]

    def _read_answers(self) -> list[str]:
        typed = [question for question in self._set.questions if question.key]

        def is_blank(file: SentFile) -> bool:
            return not self._has_answers(file, or_fault=True)

        try:
            self._answer_file = self._choose("the answer file", self._answer_files(), is_blank)
            if self._answer_file is None:
                if typed:
                    self.notes[f"There is no answer file, {self._set.id}.toml."] = None
                return []
            try:
                self._entries, warnings = self._entries_in(self._answer_file)
            except BadFile as fault:
                raise _Unclear(fault.message, [self._answer_file]) from None
            return warnings
        except _Unclear as unclear:
            self._hold(typed, unclear)
            return []

    def _named_by(self, question: Question) -> list[SentFile]:
        """What the answer file points at, or else what is in the usual place beside it."""
        if self._answer_file is None:
            return []
        named = self._entries.get(question.id, Entry()).text.replace("\\", "/")
        usual = (f"{self._set.id}/{sheet.student_file}" for sheet in question.lean.values())
        folder = self._answer_file.folder
        paths = {posixpath.normpath(folder + one) for one in ([named] if named else usual)}
        order = self._answer_file.order
        return [file for file in self._sent.files if file.path in paths and file.order == order]

    def _proof(self, question: Question) -> ProofFile:
        usual = lean_names(question)
        absent = ProofFile(usual[0] if usual else f"{question.id}.md", None)
        if not question.lean:
            return absent
        sheets = question.lean.values()
        blanks = [[], *(text.split() for one in sheets for text in (one.starter, one.cut.released))]

        def is_blank(file: SentFile) -> bool:
            return not file.fault and file.words in blanks

        lean = [file for file in self._files if kind_of(file.name) == "lean"]
        files = [file for file in lean if self._names.names_lean_file(file.name, question)]
        pointed = [file for file in self._named_by(question) if kind_of(file.name) == "lean"]
        if not all(map(is_blank, pointed)):
            # What the student's own `check` read counts, and not a copy beside it.
            place = (pointed[0].folder, pointed[0].order)
            files = pointed + [file for file in files if (file.folder, file.order) != place]
        if all(map(is_blank, files)):
            files += [file for file in lean if file not in files and declares(question, file.text)]
        try:
            chosen = self._choose(usual[0], files, is_blank)
        except _Unclear as unclear:
            self._hold([question], unclear)
            return absent
        if chosen is None:
            return absent
        name = re.sub(r"(?i)(?<=\.lean)(-\d+)?\.txt$", "", chosen.path)
        is_own = bool(chosen.node.path) and ownership.is_own(Path(chosen.node.path))
        return ProofFile(name, chosen.text, is_own=is_own)

    def _may_be_paper(self, file: SentFile) -> bool:
        kind = kind_of(file.name)
        return kind == "paper" or (not kind and bool(self._names.questions_in(file.name)))

    def _find_papers(self) -> None:
        """A paper that names no proof may hold any of them, or all the answers."""
        questions = self._set.questions
        has_answers = any(self._entries.get(q.id, Entry()).text for q in questions if q.key)
        open_ids = [q.id for q in questions if not (q.key and has_answers)]
        proof_ids = {question.id for question in questions if not question.key}
        pointers: dict[SentFile, list[str]] = {}
        for question in (question for question in questions if not question.key):
            named = posixpath.basename(self._entries.get(question.id, Entry()).text).lower()
            alike = [file for file in self._files if file.name.lower() == named]
            for file in self._named_by(question) or alike:
                if kind_of(file.name) != "lean":
                    pointers.setdefault(file, []).append(question.id)
        others = (file for file in self._files if not file.is_used and self._may_be_paper(file))
        for file in dict.fromkeys((*pointers, *others)):
            qids = [*pointers.get(file, ()), *self._names.questions_in(file.name)]
            qids += open_ids if proof_ids.isdisjoint(qids) else []
            if file.name.lower().endswith((".md", ".txt")) and _is_placeholder(file):
                file.remark = "nothing is written in it"
                continue
            file.use("on paper")
            for qid in dict.fromkeys(qids):
                self.papers.setdefault(qid, []).append(file)
        for question in questions:
            # With no Lean file to look for, nothing above has asked what these might hide.
            if not (question.key or question.lean or question.id in self.papers):
                for folder in self._sent.closed[:1]:
                    self._hold([question], _Unclear(folder.remark, self._sent.closed))


def _is_placeholder(file: SentFile) -> bool:
    def body(text: str) -> list[str]:
        return re.sub(r"(?m)^\ufeff?#.*", "", text).split()

    return not file.fault and body(file.text) in ([], body(selfgrade.placeholder("", "")))
