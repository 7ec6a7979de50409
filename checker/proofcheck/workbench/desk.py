"""One started set: what its files hold now, and the verdicts on exactly that."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from threading import Event, Lock, RLock

from proofcheck.basics.errors import Cancelled, ProofcheckError, as_fault
from proofcheck.basics.files import BOM, versions_of
from proofcheck.course.problems import ProblemSet
from proofcheck.engine.engine import Engine
from proofcheck.work.answer_file import Entry
from proofcheck.work.folder import WorkFolder
from proofcheck.work.submission import Submission
from proofcheck.workbench import views
from proofcheck.workbench.pages import Json, Pages
from proofcheck.workbench.setting_up import SetUp

_PROOFS_AT_ONCE = 4


class Judging:
    """Typed answers have a thread of their own, so that they never wait for Lean."""

    def __init__(self, engine: Engine, set_up: SetUp) -> None:
        self.engine, self.set_up = engine, set_up
        self.quick, self.slow = ThreadPoolExecutor(1), ThreadPoolExecutor(_PROOFS_AT_ONCE)

    def close(self) -> None:
        for threads in (self.quick, self.slow):
            threads.shutdown(cancel_futures=True)


@dataclass
class _Piece:
    """What is saved and judged as one: a typed answer, or a file with all of its questions."""

    kind: str
    file: str
    qids: list[str]
    text: str
    fault: str
    is_own: bool = True
    # None until the judge has spoken on this very text.
    judged: Json | None = field(default=None, compare=False)
    is_submitted: bool = field(default=False, compare=False)
    overtaken: Event = field(default_factory=Event, compare=False)
    # The versions of one piece share it, and so are judged one at a time.
    turn: Lock = field(default_factory=Lock, compare=False)

    def overtake(self, newer: "_Piece | None") -> None:
        self.overtaken.set()
        if newer:
            newer.turn = self.turn

    def view(self) -> Json:
        known = ("kind", "file", "qids", "text", "fault", "judged")
        return {name: getattr(self, name) for name in known}


def _pieces_in(problem_set: ProblemSet, submission: Submission) -> dict[object, _Piece]:
    pieces: dict[object, _Piece] = {}
    for question in problem_set.questions:
        if question.key:
            entry = submission.answers.get(question.id, Entry())
            file = submission.answer_file
            pieces[question.id] = _Piece("typed", file, [question.id], entry.text, entry.fault)
            continue
        proof = submission.proofs[question.id]
        kind = "lean" if question.lean and proof.name.lower().endswith(".lean") else "paper"
        text, fault = (
            (proof.text or "").removeprefix(BOM),
            proof.fault.message if proof.fault else "",
        )
        piece = _Piece(kind, proof.name, [], text, fault, proof.is_own)
        pieces.setdefault((kind, proof.name), piece).qids.append(question.id)
    return pieces


class Desk:
    def __init__(
        self, folder: Path, problem_set: ProblemSet, judging: Judging, pages: Pages
    ) -> None:
        self.problem_set = problem_set
        self._folder, self._judging, self._pages = folder, judging, pages
        # Held from reading or writing a file until the pages are told, so none hears old text last.
        self._lock = RLock()
        self._pieces: dict[object, _Piece] = {}
        self._stamps: object = None
        self._fault = ""
        self._warnings: tuple[str, ...] = ()

    def close(self) -> None:
        for piece in self._pieces.values():
            piece.overtaken.set()

    @property
    def work(self) -> WorkFolder:
        return WorkFolder(self._folder, self.problem_set)

    def _current_stamps(self) -> object:
        names = {self.work.answer_file, *(piece.file for piece in self._pieces.values())}
        return versions_of(self._folder / name for name in sorted(names))

    def look(self, problem_set: ProblemSet, *, tell_all: bool) -> None:
        with self._lock:
            if problem_set is not self.problem_set:
                self.close()
                self.problem_set, self._pieces, self._stamps = problem_set, {}, None
            if self._current_stamps() != self._stamps:
                self.read()
            if tell_all:
                self._publish(self._pieces.values())

    @contextmanager
    def writing(self) -> Iterator[WorkFolder]:
        with self._lock:
            yield self.work
            self.read()

    def read(self, again: str = "") -> None:
        """Has each piece that changed judged, and the one with the question `again`."""
        with self._lock:
            self._stamps = self._current_stamps()
            try:
                submission = self.work.submission(self.problem_set.questions)
                found = _pieces_in(self.problem_set, submission)
                self._fault, self._warnings = "", submission.warnings
            except (ProofcheckError, OSError) as error:
                found, self._fault = {}, as_fault(error).message
            before, self._pieces = self._pieces, found
            for name, old in before.items():
                if old == found.get(name) and again not in old.qids:
                    found[name] = old
                else:
                    old.overtake(found.get(name))
            self._publish(piece for name, piece in found.items() if piece is not before.get(name))
            for name, piece in found.items():
                is_lean = piece.kind == "lean"
                if not piece.is_submitted and (self._judging.set_up.is_done or not is_lean):
                    piece.is_submitted = True
                    threads = self._judging.slow if is_lean else self._judging.quick
                    is_edit = name in before and piece is not before[name]
                    threads.submit(self._judge, self.problem_set, submission, piece, is_edit)

    def _judge(
        self, problem_set: ProblemSet, submission: Submission, piece: _Piece, is_edit: bool
    ) -> None:
        engine = self._judging.engine
        proofs = {qid: proof for qid, proof in submission.proofs.items() if qid in piece.qids}
        submission = replace(submission, proofs=proofs, warnings=())
        try:
            with piece.turn:
                if piece.overtaken.is_set():
                    return
                result = engine.check(
                    problem_set, submission, piece.qids, starter_goals=False, cancel=piece.overtaken
                )
        except Cancelled:
            return
        except Exception as error:
            result = engine.result(problem_set, error=as_fault(error))
        with self._lock:
            if piece.overtaken.is_set():
                return
            piece.judged = views.of_result(result)
            self._publish([piece])
        if is_edit and piece.kind == "lean":
            engine.warm(problem_set, submission)

    def _publish(self, pieces: Iterable[_Piece]) -> None:
        details = {"fault": self._fault, "warnings": self._warnings}
        changed = [piece.view() for piece in pieces]
        self._pages.tell("work", {"set": self.problem_set.id, "pieces": changed, **details})
