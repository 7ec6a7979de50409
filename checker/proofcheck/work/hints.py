"""A question's hints, and how many of them a student has been given."""

from contextlib import suppress
from functools import cached_property
from pathlib import Path

from proofcheck.basics import paths
from proofcheck.basics.errors import ProofcheckError
from proofcheck.basics.files import BOM, digest, write_whole
from proofcheck.course.header import scan_imports
from proofcheck.course.keyfile import blaming
from proofcheck.course.problems import ProblemSet, Question, track_for
from proofcheck.course.solutions import skeleton_of
from proofcheck.toolchain import mathlib
from proofcheck.toolchain.track import Track
from proofcheck.work.folder import WorkFolder

_SKELETON = "Put this skeleton in place of what it restates, and fill in each `sorry`."


class Hints:
    """Of one question in one work folder. Each is Markdown, and a skeleton is a fenced block in
    the last. The student's track is read once, so make a new one to see a change."""

    def __init__(self, folder: Path, problem_set: ProblemSet, question: Question) -> None:
        self._work = WorkFolder(folder, problem_set)
        self._question = question
        name = digest(str(self._work.root), problem_set.id, question.id)
        # It holds one mark for each hint that has been given.
        self._record = paths.home() / "hints" / name

    @cached_property
    def all(self) -> tuple[str, ...]:
        question = self._question
        if not (track := self._track()):
            return question.hints
        with blaming(self._work.problem_set.key_file, question.id):
            skeleton = skeleton_of(question, track)
        last = [f"{_SKELETON}\n\n```lean\n{skeleton}\n```"] if skeleton else []
        return (*question.hints, *question.guides[track].hints, *last)

    @property
    def given(self) -> tuple[str, ...]:
        return self.all[: self._record.stat().st_size if self._record.exists() else 0]

    def one_more(self) -> tuple[str, ...]:
        """Those that were given before, and the next if there is one."""
        if (count := len(self.given)) < len(self.all):
            write_whole(self._record, "|" * (count + 1))
        return self.given

    def _track(self) -> Track | None:
        """None for a typed answer or a proof on paper."""
        question, sheets = self._question, self._question.lean
        if not sheets:
            return None
        imports: tuple[str, ...] = ()
        with suppress(ProofcheckError):  # A folder that cannot be checked still gets hints.
            proof = self._work.submission([question]).proofs[question.id]
            if not proof.name.lower().endswith(".lean"):
                return None
            imports = scan_imports((proof.text or "").removeprefix(BOM))
        usual = Track.MATHLIB if mathlib.is_wanted() else Track.CORE
        track = track_for(sheets, imports) if imports else usual
        return track if track in sheets else next(iter(sheets))
